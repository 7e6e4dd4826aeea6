import { type GetTextTranslation, type GetTextTranslationRecord, type GetTextTranslations, po } from 'gettext-parser';
import { TickstageError } from '../index.js';
import type { Translation } from '../ink/text/languages.js';
import { CONTEXTS } from '../ink/text/pieces.js';
import { problemOf } from '../ink/text/placeholders.js';
import { messageOf } from '../utils/index.js';
import { decodeUtf8 } from './utf8.js';

/** Parses a gettext file, or throws with its name and what is wrong. */
export function parsePo(file: string, bytes: Uint8Array): GetTextTranslations {
  const text = decodeUtf8(file, bytes);
  try {
    return po.parse(text, { validation: true });
  } catch (cause) {
    throw new TickstageError(`${file}: ${messageOf(cause)}`, { cause });
  }
}

/** All but the header. */
export function entriesOf(record: GetTextTranslationRecord = {}): GetTextTranslation[] {
  return Object.values(record)
    .flatMap(Object.values<GetTextTranslation>)
    .filter(({ msgid }) => msgid !== '');
}

export function flagsOf({ comments }: GetTextTranslation): string[] {
  return comments?.flag?.split(/[,\s]+/).filter(Boolean) ?? [];
}

/** Why an entry's translation is not shown, if it is not. */
export function whyUnused(entry: GetTextTranslation | undefined): string | undefined {
  if (!entry?.msgstr[0].trim()) return 'untranslated';
  if (flagsOf(entry).includes('fuzzy')) return 'fuzzy';
  return problemOf(entry.msgid, entry.msgstr[0]);
}

/** What gettext's modifiers stand for. Others, such as `@euro`, do not change the language. */
const SCRIPTS = new Map([
  ['latin', 'Latn'],
  ['cyrillic', 'Cyrl'],
]);

/** Turns gettext's `pt_BR` into `pt-BR`, and `sr@latin` into `sr-Latn`. Undefined if it is no language. */
export function languageTag(code: string): string | undefined {
  const [locale, modifier = ''] = code.trim().split('@');
  const tag = locale.replace(/\..*/, '').replaceAll('_', '-');
  try {
    return new Intl.Locale(tag, { script: SCRIPTS.get(modifier.toLowerCase()) }).toString();
  } catch {
    return undefined;
  }
}

/** Reads a `.po` file for `createLanguages`. */
export function loadTranslation(file: string, bytes: Uint8Array, warn: (message: string) => void): Translation {
  const { headers, translations, obsolete } = parsePo(file, bytes);
  const language = languageTag(headers?.Language ?? '');
  if (!language) throw new TickstageError(`${file}: its header must name its language, as in "Language: fr\\n".`);
  const messages = entriesOf(translations).map((entry) => {
    const reason = whyUnused(entry);
    if (reason && reason !== 'untranslated' && reason !== 'fuzzy')
      warn(`${file}: the translation of "${entry.msgid}" is not used. ${reason}`);
    return [entry.msgctxt ?? '', entry.msgid, reason ? '' : entry.msgstr[0]] as const;
  });
  // An old save shows lines and choices as they were then, and has them in its log.
  for (const entry of entriesOf(obsolete)) {
    const { msgctxt: context = '', msgid, msgstr } = entry;
    const isShown = context !== CONTEXTS.term && context !== CONTEXTS.label && !whyUnused(entry);
    if (isShown && !translations[context]?.[msgid]) messages.push([context, msgid, msgstr[0]]);
  }
  return { language, name: headers['X-Language-Name'] || undefined, messages };
}
