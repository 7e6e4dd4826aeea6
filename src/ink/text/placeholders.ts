// The executable and the Vite plugin import this file, so it may not import inkjs.
import { strayTag } from './markup.js';

export type Token = string | Placeholder;

/** `{gold}`, or `{gold|one:a coin|other:{gold} coins}`, which picks a text by the value. */
export interface Placeholder {
  readonly name: string;
  readonly cases: readonly (readonly [key: string, tokens: readonly Token[]])[];
}

const lone = (brace: string): Error => new Error(`It has a lone "${brace}". Double it to show it.`);

/** Splits a message into text and placeholders. A doubled brace is a brace. Throws a sentence for the translator. */
export function parseMessage(message: string): Token[] {
  let rest = message;
  const take = (pattern: RegExp): string => {
    const [taken] = pattern.exec(rest) ?? [''];
    rest = rest.slice(taken.length);
    return taken;
  };
  const placeholder = (): Placeholder => {
    const name = take(/^\{[^{}|]*/)
      .slice(1)
      .trim();
    const cases: [string, Token[]][] = [];
    while (take(/^\|/)) {
      const key = take(/^[^{}|:]*:/);
      if (!key) throw new Error(`In {${name}|…}, write each case as KEY:TEXT, such as "one:coin".`);
      const tokens: Token[] = [];
      while (/^[^}|]/.test(rest)) tokens.push(take(/^[^{}|]+/) || placeholder());
      cases.push([key.slice(0, -1).trim(), tokens]);
    }
    if (!take(/^\}/)) throw lone('{');
    if (cases.length > 0 && !cases.some(([key]) => key === 'other'))
      throw new Error(`{${name}|…} needs a case "other".`);
    return { name, cases };
  };
  const tokens: Token[] = [];
  while (rest) {
    const text = take(/^(\{\{|\}\})/)[0] ?? take(/^[^{}]+/);
    if (!text && rest[0] === '}') throw lone('}');
    tokens.push(text || placeholder());
  }
  return tokens;
}

function namesIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token) =>
    typeof token === 'string' ? [] : [token.name, ...token.cases.flatMap(([, inner]) => namesIn(inner))],
  );
}

/** The text, with the case `key` wherever there is one, and `other` elsewhere. */
function textWith(tokens: readonly Token[], key: string): string {
  return tokens.map((token) => (typeof token === 'string' ? token : textWith(firstCase(token, [key]), key))).join('');
}

function keysIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token) =>
    typeof token === 'string' ? [] : token.cases.flatMap(([key, inner]) => [key, ...keysIn(inner)]),
  );
}

function strayTagIn(tokens: readonly Token[]): string | undefined {
  return ['other', ...keysIn(tokens)].map((key) => strayTag(textWith(tokens, key))).find(Boolean);
}

/** Why a translation cannot stand for its source, if it cannot. It may leave a placeholder out. */
export function problemOf(source: string, translation: string): string | undefined {
  try {
    const [original, tokens] = [parseMessage(source), parseMessage(translation)];
    const known = namesIn(original);
    const stray = namesIn(tokens).find((name) => !known.includes(name));
    if (stray !== undefined)
      return `It has {${stray}}, but the source has ${known.map((name) => `{${name}}`).join(', ') || 'no placeholder'}.`;
    // In a part of a glued line, a tag's partner may be in another part.
    const tag = strayTagIn(original) ? undefined : strayTagIn(tokens);
    return tag && `Its ${tag} lacks its partner or has a wrong value, and would show as text.`;
  } catch (error) {
    return (error as Error).message;
  }
}

function firstCase({ cases }: Placeholder, keys: readonly string[]): readonly Token[] {
  return [...keys, 'other'].map((wanted) => cases.find(([key]) => key === wanted)).find(Boolean)?.[1] ?? [];
}

/** The case for this very value, or else for its plural category, or else `other`. */
export function caseFor(placeholder: Placeholder, value: string, plurals: Intl.PluralRules): readonly Token[] {
  const isNumber = value.trim() !== '' && Number.isFinite(Number(value));
  return firstCase(placeholder, isNumber ? [value, plurals.select(Number(value))] : [value]);
}
