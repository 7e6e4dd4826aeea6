import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGame } from 'tickstage';
import { createLanguages, defineInkStory, storyText } from 'tickstage/ink';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { run } from '../../src/cli/run.js';
import { compileInk } from '../../src/vite/compile-ink.js';
import { loadTranslation } from '../../src/vite/po.js';

const INK = `VAR gold = 1
-> market
== market
I have {gold} coins. # speaker: Ada
* [Say "no"] The ferry leaves at noon.
- Bye. # id: bye
-> END`;
let [scratch, ink, file] = ['', '', ''];

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), 'tickstage-lines-'));
  [ink, file] = ['tale.ink', 'pt_BR.po'].map((name) => join(scratch, name));
  writeFileSync(ink, INK);
});

afterEach(() => {
  rmSync(scratch, { recursive: true });
  vi.restoreAllMocks();
});

async function lines(...args) {
  const spies = [vi.spyOn(console, 'log'), vi.spyOn(process.stdout, 'write'), vi.spyOn(console, 'error')];
  const [log, write, error] = spies.map((spy: any) => spy.mockReset().mockReturnValue(true));
  const code = await run(['lines', ...args]);
  return { code, out: [...log.mock.calls, ...write.mock.calls].join('\n'), error: error.mock.calls.join('\n') };
}

const read = () => readFileSync(file, 'utf8');
const fill = (source, text, comment = '') =>
  writeFileSync(file, read().replace(`msgid "${source}"\nmsgstr ""`, `${comment}msgid "${source}"\nmsgstr "${text}"`));
const used = (bytes: Uint8Array = readFileSync(file), warn = vi.fn()) =>
  loadTranslation(file, bytes, warn).messages.flatMap(([, , text]) => text || []);

test('prints every line and choice in order, with its place, id, speaker and placeholders', async () => {
  const { code, out } = await lines(ink);
  expect(code).toBe(0);
  expect(out).toMatch(/#: market\n#\. id: \w{10}\nmsgctxt "Ada"\nmsgid "I have \{gold\} coins\."\nmsgstr ""/);
  const sources = Array.from(out.matchAll(/^msgid "(.+)"/gm), ([, source]) => source);
  expect(sources.slice(1, 6)).toEqual(['Say \\"no\\"', 'The ferry leaves at noon.', 'Bye.', 'Ada', 'Dialogue']);
  writeFileSync(ink, INK.replace('I have', 'A new line.\nI have'));
  expect((await lines(ink)).out).toContain(out.slice(out.indexOf('#: market')));
});

test('merges: keeps translations and comments, marks the reworded, and brings back the removed', async () => {
  await lines(ink, file);
  fill('I have {gold} coins.', 'Tenho {gold} moedas.');
  fill('The ferry leaves at noon.', 'A balsa sai ao meio-dia.', '# Or barca?\n');
  fill('Bye.', 'Tchau.');
  expect((await lines(ink, file)).out).toMatch(/3 of 13 translated/);
  const merged = read();
  await lines(ink, file);
  expect([read(), loadTranslation(file, readFileSync(file), vi.fn()).language]).toEqual([merged, 'pt-BR']);

  writeFileSync(
    ink,
    INK.replace('at noon', 'at nine')
      .replace('Bye.', 'So long.')
      .replace(/I have.*/, ''),
  );
  await lines(ink, file);
  expect(read()).toMatch(
    /# Or barca\?[^"]*#, fuzzy\n#\| msgid "The ferry leaves at noon\."\nmsgid ".*nine\."\nmsgstr "A balsa/,
  );
  expect(read()).toContain('msgid "So long."\nmsgstr "Tchau."');
  expect(read()).toContain('#~ msgstr "Tenho');
  // Only the old wordings are translated, for the saves that show them.
  const { messages } = loadTranslation(file, readFileSync(file), vi.fn());
  expect(messages.flatMap(([, source, text]) => (text ? source : [])).sort()).toEqual([
    'Bye.',
    'I have {gold} coins.',
    'The ferry leaves at noon.',
  ]);

  writeFileSync(ink, INK);
  await lines(ink, file);
  expect(used().sort()).toEqual(['A balsa sai ao meio-dia.', 'Tchau.', 'Tenho {gold} moedas.']);
});

test('--missing lists what falls back, and changes nothing', async () => {
  await lines(ink, file);
  fill('I have {gold} coins.', 'Tenho {ouro}.');
  fill('The ferry leaves at noon.', 'A balsa.');
  writeFileSync(ink, INK.replace('Bye.', 'New.\nBye.'));
  const before = read();
  const { code, out } = await lines(ink, file, '--missing');
  expect([code, read(), out.includes('ferry')]).toEqual([1, before, false]);
  expect(out).toContain('market, Ada: "I have {gold} coins.": It has {ouro}, but the source has {gold}.');
  expect(out).toContain('market: "New.": untranslated');
  const warn = vi.fn();
  expect([used(undefined, warn), warn.mock.calls]).toEqual([['A balsa.'], [[expect.stringContaining('{ouro}')]]]);
});

test('a file as Windows saves it loads, and a damaged one is refused and left alone', async () => {
  await lines(ink, file);
  fill('Bye.', 'Até já.');
  expect(used(Buffer.from(`\ufeff${read().replaceAll('\n', '\r\n')}`))).toEqual(['Até já.']);
  expect(() => used(Buffer.from(read(), 'latin1'))).toThrow(/not UTF-8/);
  expect(() => used(Buffer.from(read().replace('pt_BR', '')))).toThrow(/must name its language/);
  fill('Ada', 'A "da');
  const before = read();
  expect([await lines(ink, file), read()]).toMatchObject([
    { code: 1, error: expect.stringMatching(/pt_BR.po: .*line \d+/) },
    before,
  ]);
});

test("a merge keeps Windows's line ends, and tells who spoke a line before", async () => {
  await lines(ink, file);
  fill('I have {gold} coins.', 'Tenho {gold} moedas.');
  const saved = read().replaceAll('\n', '\r\n');
  writeFileSync(file, saved);
  await lines(ink, file);
  expect(read()).toBe(saved);
  writeFileSync(ink, INK.replace('Ada', 'Bo'));
  await lines(ink, file);
  expect(read()).toContain('#| msgctxt "Ada"\r\n#| msgid "I have {gold} coins."\r\nmsgctxt "Bo"');
});

test("gettext's modifier for a script is kept", async () => {
  file = join(scratch, 'sr@latin.po');
  await lines(ink, file);
  expect(loadTranslation(file, readFileSync(file), vi.fn()).language).toBe('sr-Latn');
});

test('a save from before an edit is still translated after the merge', async () => {
  const open = async () => {
    const Tale = defineInkStory({ name: 'tale', source: await compileInk(ink, async (path) => readFileSync(path)) });
    return { Tale, game: createGame({ objects: [Tale] }) };
  };
  await lines(ink, file);
  fill('I have {gold} coins.', 'Tenho {gold} moedas.');
  const before = await open();
  before.game.spawn(before.Tale);
  writeFileSync(ink, INK.replace('I have', 'I only have'));
  await lines(ink, file);
  const translations = [loadTranslation(file, readFileSync(file), vi.fn())];
  const languages = createLanguages({ original: 'en', translations, preferred: ['pt'] });
  const [loaded, fresh] = [await open(), await open()];
  loaded.game.load(before.game.save());
  fresh.game.spawn(fresh.Tale);
  expect([loaded, fresh].map(({ game, Tale }) => storyText(game, Tale, languages).line.text)).toEqual([
    'Tenho 1 moedas.',
    'I only have 1 coins.',
  ]);
});

test.for([
  ['Tenho <i>{gold}.', 'Its <i> lacks its partner'],
  ['Tenho {gold|one:<b>uma|other:<b>muitas</b>}.', 'Its <b> lacks its partner'],
  ['Tenho<pause=0,5> {gold}.', 'Its <pause=0,5> lacks its partner or has a wrong value'],
  ['Tenho {gold|one:uma|other:{ouro}}.', 'It has {ouro}'],
  ['Tenho {gold|one:uma}.', 'needs a case "other"'],
  ['Tenho {gold|uma|muitas}.', 'KEY:TEXT'],
  ['Tenho {gold|other:{gold}.', 'lone "{"'],
  ['Tenho gold}.', 'lone "}"'],
])('--missing refuses %j', async ([text, reason]) => {
  await lines(ink, file);
  fill('I have {gold} coins.', text);
  expect((await lines(ink, file, '--missing')).out.split('\n')[0]).toContain(reason);
});

test('wrong arguments are refused', async () => {
  expect((await lines(file, ink)).error).toMatch(/give a .po file, not .*tale.ink/);
  expect((await lines(ink, '--missing')).error).toMatch(/give a .po file/);
  expect((await lines(ink, file, '--missing')).error).toMatch(/no such file/);
  expect((await lines(ink, '--language', 'not one')).error).toMatch(/no language tag/);
  writeFileSync(ink, '-> nowhere');
  expect((await lines(ink)).error).toMatch(/tale.ink, line 1/);
});
