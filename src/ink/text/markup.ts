// The executable and the Vite plugin import this file, so it may not import inkjs.

/** A stretch of a line. Only what an author or translator wrote is read for markup. */
export interface Run {
  readonly text: string;
  readonly isWritten: boolean;
}

/** The tags that take no value and enclose text. */
export type InkStyle = 'i' | 'b' | 'u' | 's' | 'shake' | 'wave' | 'pulse';

/** Text, or a tag with what it encloses. */
export type InkSpan =
  | string
  | { readonly tag: InkStyle; readonly children: readonly InkSpan[] }
  | { readonly tag: 'color' | 'ruby'; readonly value: string; readonly children: readonly InkSpan[] }
  | { readonly tag: 'speed'; readonly value: number; readonly children: readonly InkSpan[] }
  | { readonly tag: 'pause'; readonly value: number; readonly children: readonly [] };

const DEFAULT_PAUSE_SECONDS = 0.5;
const NUMBER = /^(\d{1,3}(\.\d+)?|\.\d+)$/;
const TAG = /(<\/?[a-z]+(?:=[^<>]+)?>)/;

/** The span that an opening tag stands for. Undefined if it is not in the set, or its value is wrong. */
function opened(tag: string, value: string | undefined): Exclude<InkSpan, string> | undefined {
  const children: [] = [];
  if (value === undefined) {
    if (tag === 'pause') return { tag, value: DEFAULT_PAUSE_SECONDS, children };
    return /^(i|b|u|s|shake|wave|pulse)$/.test(tag) ? { tag: tag as InkStyle, children } : undefined;
  }
  if (tag === 'ruby' || (tag === 'color' && /^(#?[\da-f]{3}|#?[\da-f]{6}|[a-z][a-z-]*)$/i.test(value)))
    return { tag, value, children };
  if (!NUMBER.test(value)) return undefined;
  if (tag === 'pause') return { tag, value: Number(value), children };
  return tag === 'speed' && Number(value) > 0 ? { tag, value: Number(value), children } : undefined;
}

function append(spans: InkSpan[], span: InkSpan): void {
  if (typeof span === 'string' && typeof spans.at(-1) === 'string') spans[spans.length - 1] += span;
  else if (span !== '') spans.push(span);
}

/** Joins neighbours of one kind, and leaves single spaces and none at the ends, as ink does. */
function tidied(runs: readonly Run[]): Run[] {
  const joined: { text: string; isWritten: boolean }[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    const spaced = run.text.replace(/[ \t]+/g, ' ');
    const text = !last || last.text.endsWith(' ') ? spaced.replace(/^ /, '') : spaced;
    if (last?.isWritten === run.isWritten) last.text += text;
    else if (text !== '') joined.push({ text, isWritten: run.isWritten });
  }
  const last = joined.at(-1);
  if (last) last.text = last.text.replace(/[ \n]+$/, '');
  return joined;
}

/** Reads the tags in what was written. One that is unknown, or lacks its partner, stays text. */
export function parseMarkup(runs: readonly Run[], hasMarkup: boolean): InkSpan[] {
  const line: InkSpan[] = [];
  const open: { written: string; span: Exclude<InkSpan, string>; children: InkSpan[] }[] = [];
  const add = (span: InkSpan): void => append(open.at(-1)?.children ?? line, span);
  const giveUpTo = (depth: number): void => {
    for (const { written, children } of open.splice(depth)) for (const span of [written, ...children]) add(span);
  };
  const addTag = (written: string): void => {
    const [, slash, tag, value] = /^<(\/?)([a-z]+)(?:=(.*))?>$/s.exec(written) as (string | undefined)[];
    const span = slash ? undefined : opened(tag as string, value);
    const depth = slash && value === undefined ? open.findLastIndex((each) => each.span.tag === tag) : -1;
    if (depth >= 0) {
      giveUpTo(depth + 1);
      const [closed] = open.splice(depth);
      add({ ...closed.span, children: closed.children } as InkSpan);
    } else if (!span) add(written === '<lt>' ? '<' : written);
    else if (span.tag === 'pause') add(span);
    else open.push({ written, span, children: [] });
  };
  for (const { text, isWritten } of tidied(runs)) {
    const tokens = hasMarkup && isWritten ? text.split(TAG) : [text];
    for (const [index, token] of tokens.entries()) (index % 2 ? addTag : add)(token);
  }
  giveUpTo(0);
  return line;
}

/** The words without their tags, and without the readings of ruby. */
export function plainText(spans: readonly InkSpan[]): string {
  return spans.map((span) => (typeof span === 'string' ? span : plainText(span.children))).join('');
}

/** The first tag of the set that would stay text. */
export function strayTag(text: string): string | undefined {
  const spans = parseMarkup([{ text: text.replaceAll('<lt>', ''), isWritten: true }], true);
  return /<\/?(i|b|u|s|shake|wave|pulse|color|ruby|speed|pause)(=[^<>]*)?>/.exec(plainText(spans))?.[0];
}
