/** The values of the tags of one name, such as `show: ada`. */
export function tagValues(tags: readonly string[], name: string): string[] {
  const pattern = new RegExp(`^\\s*${name}\\s*[:：]`, 'i');
  return tags.filter((tag) => pattern.test(tag)).map((tag) => tag.replace(pattern, '').trim());
}

/** The value of a tag such as `speaker: Ada`. Of several, the last counts. */
export function tagValue(tags: readonly string[], name: string): string | undefined {
  return tagValues(tags, name).at(-1) || undefined;
}
