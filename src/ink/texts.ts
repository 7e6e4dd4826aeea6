// Inspection imports this file, so it may not import inkjs.
import { type Container, join, knotOf, namedIn, pathOfChild } from './containers.js';

/** A run of words in a script, or a choice. A line with alternatives is several runs. */
export interface ScriptText {
  readonly path: string;
  readonly knot: string;
  readonly text: string;
  readonly isChoice: boolean;
}

/** The flag of a choice that ink takes by itself when no other is left. */
const FALLBACK = 8;
/** The container with the words that a choice shares with its first line. */
const CHOICE_START = 's';

const wordsOf = (token: unknown): string => (typeof token === 'string' && token[0] === '^' ? token.slice(1) : '');

/** The words of a container's own tokens, without those of its tags. */
function untagged(container: Container): string[] {
  let inTag = false;
  return container.map((token) => {
    if (token === '#' || token === '/#') inTag = token === '#';
    return inTag ? '' : wordsOf(token);
  });
}

/** All that a compiled story can show, knot by knot. A choice is followed by what it leads to. */
export function textsOf(root: Container): ScriptText[] {
  const texts: ScriptText[] = [];
  const visit = (container: Container, path: string): void => {
    const named = new Map(namedIn(container));
    const words = untagged(container);
    let [inString, string] = [false, ''];
    for (const [index, token] of container.slice(0, -1).entries()) {
      const at = pathOfChild(path, container, index);
      const place = { path: at, knot: knotOf(at) };
      if (Array.isArray(token)) {
        if (!inString) visit(token, at);
      } else if (token === 'ev') string = inString ? string : '';
      else if (token === 'str' || token === '/str') inString = token === 'str';
      else if (inString) string += words[index];
      else if (token?.['*'] !== undefined && !(token.flg & FALLBACK)) {
        const start = untagged(named.get(CHOICE_START) ?? []).join('');
        waiting.push([token['*'].split('.').at(-1), { ...place, text: (start + string).trim(), isChoice: true }]);
      } else if (/[\p{L}\p{N}]/u.test(words[index]))
        texts.push({ ...place, text: words[index].trim(), isChoice: false });
    }
    for (const [name, inner] of named) {
      if (name === CHOICE_START || name === 'global decl') continue;
      const choice = waiting.findLastIndex(([target]) => target === name);
      if (choice >= 0) texts.push(waiting.splice(choice, 1)[0][1]);
      visit(inner, join(path, name));
    }
  };
  /** Choices whose bodies have not come yet, by the name of the body. */
  const waiting: [target: string, choice: ScriptText][] = [];
  visit(root, '');
  return [...texts, ...waiting.map(([, choice]) => choice)];
}
