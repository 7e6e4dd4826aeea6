// The executable and the Vite plugin import this file, so it may not import inkjs.

/** `{gold}`, or `{gold|one:coin|other:coins}`, which picks a text by the value. */
export interface Placeholder {
  readonly name: string;
  readonly cases: readonly (readonly [key: string, text: string])[];
}

const TOKEN = /\{\{|\}\}|\{([^{}]*)\}|[^{}]+|[{}]/g;

/** Splits a message into text and placeholders. A doubled brace is a brace. Throws a sentence for the translator. */
export function parseMessage(message: string): (string | Placeholder)[] {
  return Array.from(message.matchAll(TOKEN), ([token, inside]) => {
    if (token === '{' || token === '}') throw new Error(`It has a lone "${token}". Double it to show it.`);
    if (inside === undefined) return token === '{{' || token === '}}' ? token[0] : token;
    const [name, ...options] = inside.split('|');
    const cases = options.map((option): [string, string] => {
      const colon = option.indexOf(':');
      if (colon < 0) throw new Error(`In ${token}, write each case as KEY:TEXT, such as "one:coin".`);
      return [option.slice(0, colon).trim(), option.slice(colon + 1)];
    });
    if (cases.length > 0 && !cases.some(([key]) => key === 'other')) throw new Error(`${token} needs a case "other".`);
    return { name: name.trim(), cases };
  });
}

/** Why a translation cannot stand for its source, if it cannot. It may leave a placeholder out. */
export function problemOf(source: string, translation: string): string | undefined {
  const names = (message: string): string[] =>
    parseMessage(message).flatMap((token) => (typeof token === 'string' ? [] : token.name));
  try {
    const known = names(source);
    const stray = names(translation).find((name) => !known.includes(name));
    if (stray === undefined) return undefined;
    return `It has {${stray}}, but the source has ${known.map((name) => `{${name}}`).join(', ') || 'no placeholder'}.`;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The case for this very value, or else for its plural category, or else `other`. */
export function caseFor({ cases }: Placeholder, value: string, plurals: Intl.PluralRules): string {
  const category = value.trim() !== '' && Number.isFinite(Number(value)) ? plurals.select(Number(value)) : 'other';
  const [text = ''] = [value, category, 'other'].flatMap((wanted) => cases.find(([key]) => key === wanted)?.[1] ?? []);
  return text;
}
