// Rules may read where lines break, so this uses no `Intl` and no Unicode properties, which differ between browsers.

const SPACE = /[ \t\u200b\u3000]/;
const DASH = /[-\u2010\u2013\u2014]/;
/** Chinese and Japanese, which may break between any two characters. */
const UNSPACED = /[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\u{20000}-\u{3ffff}]/u;
const MAY_NOT_START_LINE = /[-)\]}.,;:!?%…”’»、。，．：；！？）］｝」』】〉》ー々\u00a0\u202f]/;
const MAY_NOT_END_LINE = /[([{“‘«（［｛「『【〈《\u00a0\u202f]/;

function mayBreakBefore(characters: readonly string[], at: number): boolean {
  const [before, after] = [characters[at - 1], characters[at]];
  if (SPACE.test(after)) return false;
  if (SPACE.test(before)) return true;
  if (MAY_NOT_START_LINE.test(after) || MAY_NOT_END_LINE.test(before)) return false;
  // A dash that starts a word is a minus sign.
  if (DASH.test(before)) return !SPACE.test(characters[at - 2] ?? ' ');
  return UNSPACED.test(before) || UNSPACED.test(after);
}

/** How far a character moves the pen, after the one before it on its line. */
export type Advance = (character: string, previous: string | undefined) => number;

/** Breaks a paragraph into lines that fit. A word too long for any line breaks between its characters. */
export function wrapParagraph(characters: readonly string[], width: number, advance: Advance): string[][] {
  const lines: string[][] = [];
  let start = 0;
  let pen = 0;
  let lastBreak = 0;
  let hasWord = false;
  for (let at = 0; at < characters.length; at++) {
    if (hasWord && mayBreakBefore(characters, at)) lastBreak = at;
    pen += advance(characters[at], at > start ? characters[at - 1] : undefined);
    if (SPACE.test(characters[at])) continue;
    hasWord = true;
    if (pen <= width || at === start) continue;
    const next = lastBreak > start ? lastBreak : at;
    let end = next;
    while (end > start && SPACE.test(characters[end - 1])) end--;
    if (end > start) lines.push(characters.slice(start, end));
    [start, at, pen, hasWord] = [next, next - 1, 0, false];
  }
  let end = characters.length;
  // Spaces at the end count only as far as they fit.
  for (; pen > width && end > start && SPACE.test(characters[end - 1]); end--) {
    pen -= advance(characters[end - 1], end - 1 > start ? characters[end - 2] : undefined);
  }
  return [...lines, characters.slice(start, end)];
}
