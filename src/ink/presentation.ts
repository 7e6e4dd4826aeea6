// What only changes how a line looks or sounds. A save still knows a line that has gained some.
// Hot reload imports this file, so it may not import inkjs.
import type { Untyped } from '../index.js';
import type { Container } from './containers.js';

const TAG = /^\^\s*(scene|background|show|hide|voice|id)\s*[:：]/i;
const MARKUP = /<\/?(i|b|u|s|shake|wave|pulse|color|ruby|speed|pause)(=[^<>]+)?>/g;

const isText = (token: Untyped): token is string => typeof token === 'string' && token.startsWith('^');

export function withoutMarkup(token: Untyped): Untyped {
  return isText(token) ? token.replace(MARKUP, '') : token;
}

/** The tokens as the compiler would have written them without the tags of the stage, voices and ids. */
export function withoutTags(tokens: readonly Untyped[]): Untyped[] {
  const kept: Untyped[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (tokens[at] !== '#' || tokens[at + 2] !== '/#' || !TAG.test(tokens[at + 1])) kept.push(tokens[at]);
    else {
      at += 2;
      // The space before a line's last tag goes with it.
      const last = kept.length - (kept.at(-1) === '/#' ? 2 : 1);
      if (tokens[at + 1] === '\n' && isText(kept[last])) kept[last] = kept[last].trimEnd();
    }
  }
  return kept;
}

/** A whole story without those tags. Its diverts are not renumbered, so it can be compared, but not run. */
export function withoutPresentation(root: Container, keepsMarkup: boolean): Container {
  return JSON.parse(JSON.stringify(root), (_key, value) => {
    if (Array.isArray(value)) return withoutTags(value);
    return keepsMarkup ? value : withoutMarkup(value);
  });
}
