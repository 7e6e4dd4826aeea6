import { type GetTextTranslation, type GetTextTranslationRecord, type GetTextTranslations, po } from 'gettext-parser';
import type { Message } from '../ink/text/extract.js';
import { entriesOf, flagsOf } from '../vite/po.js';

/** The share of their pairs of letters that two lines must have in common for one to be a rewording of the other. */
const LEAST_LIKENESS = 0.6;

const keyOf = (context: string | undefined, source: string): string => `${context ?? ''}\n${source}`;
const isTranslated = ({ msgstr }: GetTextTranslation): boolean => msgstr[0] !== '';

function pairsOf(text: string): Set<string> {
  const letters = [...text.toLowerCase()];
  return new Set(letters.map((letter, index) => (letters[index - 1] ?? '') + letter));
}

/** Dice's coefficient. */
function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return (2 * shared) / (a.size + b.size);
}

/** Finds, for a message that is new, the translated entry that it was before it was reworded or changed speaker. */
function predecessors(gone: readonly GetTextTranslation[]): (message: Message) => GetTextTranslation | undefined {
  const candidates = gone.filter(isTranslated).map((entry) => ({ entry, pairs: pairsOf(entry.msgid) }));
  return ({ id, context, source }) => {
    const own = pairsOf(source);
    let best: { entry?: GetTextTranslation; score: number } = { score: LEAST_LIKENESS };
    for (const { entry, pairs } of candidates) {
      const sameId = entry.comments?.extracted === `id: ${id}`;
      const score = Number(sameId) + likeness(own, pairs) + ((entry.msgctxt ?? '') === context ? 0.01 : 0);
      if (score > best.score) best = { entry, score };
    }
    return best.entry;
  };
}

function recordOf(entries: readonly GetTextTranslation[]): GetTextTranslationRecord {
  const record: GetTextTranslationRecord = Object.create(null);
  for (const entry of entries) {
    record[entry.msgctxt ?? ''] ??= Object.create(null);
    record[entry.msgctxt ?? ''][entry.msgid] = entry;
  }
  return record;
}

/**
 * One entry for each message, with the translations and translators' comments of `old`. A reworded line keeps its
 * translation, marked fuzzy. A translation whose line is gone is kept as obsolete, and comes back with its line.
 */
export function mergeEntries(
  messages: readonly Message[],
  old: GetTextTranslations | undefined,
): { entries: GetTextTranslation[]; obsolete: GetTextTranslation[] } {
  const known = new Map<string, GetTextTranslation>();
  for (const entry of [...entriesOf(old?.obsolete), ...entriesOf(old?.translations)]) {
    const key = keyOf(entry.msgctxt, entry.msgid);
    if (isTranslated(entry) || !known.has(key)) known.set(key, entry);
  }
  const current = new Set(messages.map(({ context, source }) => keyOf(context, source)));
  const gone = [...known].filter(([key]) => !current.has(key)).map(([, entry]) => entry);
  const predecessorOf = predecessors(gone);
  const entries = messages.map((message): GetTextTranslation => {
    const same = known.get(keyOf(message.context, message.source));
    const from = same ?? predecessorOf(message);
    const comments = { ...from?.comments, extracted: `id: ${message.id}`, reference: message.places.join(' ') };
    if (from && !same) {
      comments.flag = [...new Set(['fuzzy', ...flagsOf(from)])].join(', ');
      const context = from.msgctxt ? `msgctxt ${JSON.stringify(from.msgctxt)}\n` : '';
      comments.previous = `${context}msgid ${JSON.stringify(from.msgid)}`;
    }
    return { msgctxt: message.context, msgid: message.source, msgstr: [from?.msgstr[0] ?? ''], comments };
  });
  const obsolete = gone
    .filter((entry) => isTranslated(entry) || entry.comments?.translator)
    .map((entry) => ({ ...entry, comments: { ...entry.comments, reference: '' } }));
  return { entries, obsolete };
}

/** The text of a PO file. It keeps the header of `old`. */
export function writePo(messages: readonly Message[], old: GetTextTranslations | undefined, language?: string): string {
  const { entries, obsolete } = mergeEntries(messages, old);
  const order = new Map([...entries, ...obsolete].map((entry, index) => [entry, index]));
  const header = old?.translations['']?.[''] ?? { msgid: '', msgstr: [''] };
  const headers = {
    ...old?.headers,
    Language: language ?? old?.headers?.Language ?? '',
    'MIME-Version': '1.0',
    'Content-Type': 'text/plain; charset=UTF-8',
    'Content-Transfer-Encoding': '8bit',
  };
  const table = {
    charset: 'utf-8',
    headers,
    translations: recordOf([header, ...entries]),
    obsolete: recordOf(obsolete),
  };
  return po.compile(table, { sort: (a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0) }).toString();
}
