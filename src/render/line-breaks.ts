/** Scripts that are written without spaces, and may break between any two words. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Extended_Pictographic}、。，！？]/u;
const MAY_NOT_START_LINE = /^[\s\p{Pe}\p{Pf}.,;:!?%…、。，．：；！？ー々]/u;
const MAY_NOT_END_LINE = /[\p{Ps}\p{Pi}\u00a0\u202f]$/u;

/** The pieces between which a line may break. */
function unbreakablePieces(paragraph: string): string[] {
  const pieces: string[] = [];
  let last = '';
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(paragraph)) {
    const mayBreak = /[\s\u200b\p{Pd}]$/u.test(last) || UNSPACED.test(last) || UNSPACED.test(segment);
    if (last === '' || (mayBreak && !MAY_NOT_START_LINE.test(segment) && !MAY_NOT_END_LINE.test(last)))
      pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
    last = segment;
  }
  return pieces;
}

/** Breaks a paragraph into lines that fit. A word too long for any line breaks between graphemes. */
export function breakLines(paragraph: string, width: number, measure: (text: string) => number): string[] {
  const fits = (text: string): boolean => measure(text.trimEnd()) <= width;
  if (fits(paragraph)) return [paragraph];
  const graphemes = (piece: string): string[] =>
    Array.from(new Intl.Segmenter().segment(piece), ({ segment }) => segment);
  const lines = [''];
  for (const piece of unbreakablePieces(paragraph).flatMap((each) => (fits(each) ? each : graphemes(each)))) {
    const line = lines[lines.length - 1];
    if (line === '' || fits(line + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

export function directionOf(paragraph: string): 'ltr' | 'rtl' {
  return RIGHT_TO_LEFT.test(/\p{L}/u.exec(paragraph)?.[0] ?? '') ? 'rtl' : 'ltr';
}
