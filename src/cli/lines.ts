import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { GetTextTranslations } from 'gettext-parser';
import { TickstageError } from '../base/errors.js';
import { extractMessages, type Message } from '../ink/text/extract.js';
import { compileInk } from '../vite/compile-ink.js';
import { entriesOf, languageTag, parsePo, whyUnused } from '../vite/po.js';
import { decodeUtf8 } from '../vite/utf8.js';
import { type Command, defineCommand } from './command.js';
import { mergeEntries, writePo } from './merge-po.js';
import { replaceFile } from './replace-file.js';

async function compile(story: string): Promise<string> {
  if (/\.json$/i.test(story)) return decodeUtf8(story, await readFile(story));
  if (!/\.ink$/i.test(story)) throw new TickstageError(`${story} is no story. Give an .ink file, or Inky's .json.`);
  return compileInk(resolve(story), readFile, console.warn).catch((error) => {
    if (error?.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new TickstageError('It needs inkjs. Run: npm install inkjs', { cause: error });
  });
}

async function messagesOf(story: string): Promise<Message[]> {
  const json = await compile(story);
  try {
    return extractMessages(JSON.parse(json).root);
  } catch (cause) {
    throw new TickstageError(`${story} is not compiled ink. Export it as JSON from Inky.`, { cause });
  }
}

function listMissing(messages: readonly Message[], file: string, old: GetTextTranslations): number {
  const { entries } = mergeEntries(messages, old);
  const rows = messages.flatMap(({ context, source, places }, index) => {
    const reason = whyUnused(entries[index]);
    return reason ? `${[places[0], context].filter(Boolean).join(', ')}: ${JSON.stringify(source)}: ${reason}` : [];
  });
  for (const row of rows) console.log(row);
  console.error(`${file}: ${messages.length - rows.length} of ${messages.length} translated.`);
  return rows.length > 0 ? 1 : 0;
}

/** The language that a file such as `fr.po` or `tale.pt_BR.po` is named after. */
function languageOfName(file: string): string | undefined {
  const code = /(?:^|\.)([a-z]{2,3}(?:[-_][A-Z]\w+)*(?:@[a-z]+)?)\.po$/.exec(basename(file))?.[1];
  const tag = code && languageTag(code);
  return tag && new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(tag) ? code : undefined;
}

/** `tickstage lines`: a story's lines and choices as a gettext file. */
export const command: Command = defineCommand({
  positionals: ['STORY', '[FILE.po]'],
  options: {
    language: { value: 'TAG', help: "The language of the file, such as fr. By default its header's, or its name" },
    missing: { help: 'Only lists what the file has not translated, and fails if there is any' },
  },
  async run([story, file], { language, missing }) {
    if (language !== undefined && !languageTag(language))
      throw new TickstageError(`"${language}" is no language tag. Give one such as fr or pt-BR.`);
    if (file === undefined ? missing : !/\.pot?$/i.test(file))
      throw new TickstageError(`After the story, give a .po file${file ? `, not ${file}` : ''}.`);
    const messages = await messagesOf(story);
    if (file === undefined) {
      process.stdout.write(writePo(messages, undefined, language));
      return 0;
    }
    const bytes = missing || existsSync(file) ? await readFile(file) : undefined;
    const old = bytes && parsePo(file, bytes);
    if (missing && old) return listMissing(messages, file, old);
    const text = writePo(messages, old, language ?? (old?.headers?.Language || languageOfName(file)));
    const left = entriesOf(parsePo(file, Buffer.from(text)).translations).filter(whyUnused).length;
    await replaceFile(file, bytes?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
    console.log(`${file}: ${messages.length - left} of ${messages.length} translated.`);
    return 0;
  },
});
