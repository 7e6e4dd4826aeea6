/** The value of a tag such as `speaker: Ada`. Of several, the last counts. */
export function tagValue(tags: readonly string[], name: string): string | undefined {
  const pattern = new RegExp(`^\\s*${name}\\s*[:：]`, 'i');
  const tag = tags.findLast((each) => pattern.test(each));
  return tag?.replace(pattern, '').trim() || undefined;
}

/** The `lang` attribute that a line's tags ask for. */
export function languageOf(tags: readonly string[]): Record<string, string> {
  const lang = tagValue(tags, 'lang');
  return lang ? { lang } : {};
}
