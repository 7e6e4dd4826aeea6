import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createGame } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { tickstage } from 'tickstage/vite';
import { createLogger, runnerImport } from 'vite';
import { expect, onTestFinished, test } from 'vitest';

/** Imports `tale.ink` from a folder with these files. */
async function imported(files, onWarning = (_message) => {}) {
  const root = mkdtempSync(join(tmpdir(), 'tickstage ínk-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries({ ...files, 'main.js': "export { default } from './tale.ink';" })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const customLogger = { ...createLogger('silent'), warn: onWarning };
  const { module } = await runnerImport(join(root, 'main.js'), { root, plugins: [tickstage()], customLogger });
  return module.default;
}

test('an .ink file is compiled with what it includes, however Windows has saved them', async () => {
  const source = await imported({
    'tale.ink': '\uFEFFINCLUDE parts\\the café.ink // the middle\r\n-> cafe\r\n',
    'parts/the café.ink': '\uFEFFINCLUDE parts/names.ink\r\n== cafe\r\nHé, {name}! # a tag\r\n-> END\r\n',
    'parts/names.ink': 'VAR name = "小明"',
  });
  const Tale = defineInkStory({ name: 'tale', source });
  const game = createGame({ objects: [Tale] });
  game.spawn(Tale);
  expect(storyOf(game, Tale)).toMatchObject({ line: 'Hé, 小明!', tags: ['a tag'] });
});

test('comments around an INCLUDE are no part of it', async () => {
  const files = { 'a.ink': 'One.', 'old.ink': Buffer.from('Café', 'latin1') };
  expect(await imported({ ...files, 'tale.ink': 'INCLUDE a.ink /* new */\n/*\nINCLUDE old.ink\n*/' })).toContain(
    'One.',
  );
});

test('a loose end is a warning with its file and line, and a TODO is none', async () => {
  const warnings: string[] = [];
  const files = { 'tale.ink': 'INCLUDE part.ink\nTODO: more\n-> hall', 'part.ink': '== hall\nOne.' };
  await imported(files, (message) => warnings.push(message));
  expect(warnings).toEqual([expect.stringMatching(/part\.ink, line 2: Apparent loose end/)]);
});

test('a whole float stays a float, also across a load', async () => {
  const Tale = defineInkStory({
    name: 'tale',
    source: await imported({ 'tale.ink': '~ temp f = 2.0\rOne.\r{5 / f} {5 / 2}' }),
  });
  const game = createGame({ objects: [Tale] });
  game.spawn(Tale);
  const loaded = createGame({ objects: [Tale] });
  loaded.load(game.save());
  storyOf(loaded, Tale).advance();
  expect(storyOf(loaded, Tale).line).toBe('2.5 2');
});

test.for([
  [{ 'tale.ink': 'One.\n-> nowhere' }, /tale\.ink, line 2: .*nowhere/],
  [
    { 'tale.ink': 'INCLUDE part.ink\n-> a', 'part.ink': '== a\nOne.\n{missing}\n-> END' },
    /part\.ink, line 3: .*missing/,
  ],
  [{ 'tale.ink': 'INCLUDE old.ink', 'old.ink': Buffer.from('Café', 'latin1') }, /old\.ink: it is not UTF-8/],
  [{ 'tale.ink': '\nINCLUDE lost.ink' }, /tale\.ink, line 2: .*lost\.ink/],
  [{ 'tale.ink': 'INCLUDE part.ink', 'part.ink': 'INCLUDE part.ink' }, /part\.ink, line 1: Recursive INCLUDE/],
])('an error names the file and the line (%#)', async ([files, message]) => {
  await expect(imported(files)).rejects.toThrow(message);
});
