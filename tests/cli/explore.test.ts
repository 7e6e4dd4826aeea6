import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readReport } from 'tickstage/explore';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { run } from '../../src/cli/run.js';

const scratch = mkdtempSync(join(tmpdir(), 'tickstage-explore-test-'));
const at = (...names) => join(scratch, ...names);
afterAll(() => rmSync(scratch, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

// This project's own Vite config resolves the package's name.
writeFileSync(
  at('game.ts'),
  `import { createGame, defineObject } from 'tickstage';
const Till = defineObject({ name: 'till', on: { 'pressed.pay': (me): unknown => me.game.globals.gold-- } });
export const makeGame = () =>
  createGame({ objects: [Till], rooms: [{ name: 'shop', instances: [{ object: Till }] }], input: { pay: 'KeyP' }, globals: { gold: 3 } });
export const exploreOptions = { invariants: { solvent: (game) => game.globals.gold >= 0 } };`,
);

async function explore(...args) {
  const [log, error] = (['log', 'error'] as const).map((name) => vi.spyOn(console, name).mockReset().mockReturnValue());
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const code = await run(['explore', ...args]);
  return { code, out: log.mock.calls.join('\n'), error: error.mock.calls.join('\n') };
}

test('it explores in shards, fails on a finding, resumes, and merges to the same report', async () => {
  const args = [at('game.ts'), '--shards', '2', '--out', at('all')];
  expect(await explore(...args, '--steps', '500')).toMatchObject({
    code: 1,
    out: expect.stringContaining('The invariant "solvent" is broken'),
  });
  expect(readFileSync(at('all', 'report.html'), 'utf8')).toContain('Broken invariant: solvent');

  expect(
    (await explore('--merge', at('all', 'shard-1.json'), at('all', 'shard-2.json'), '--out', at('merged'))).code,
  ).toBe(1);
  const text = (folder) => readFileSync(at(folder, 'report.json'), 'utf8');
  expect(text('merged')).toBe(text('all'));

  await explore(...args, '--shard', '2', '--steps', '700', '--resume');
  const stepsOf = (name) => readReport(readFileSync(at('all', name), 'utf8')).steps;
  expect([stepsOf('shard-1.json'), stepsOf('shard-2.json')]).toEqual([500, 700]);
});

test.each([
  [[at('none.ts')], 'There is no file'],
  [[at('game.ts'), '--steps', 'many'], '--steps must be a whole number'],
  [[at('game.ts'), '--resume', '--out', at('empty')], 'to go on from'],
  [['--merge', at('game.ts')], 'game.ts: This is no report'],
])('%j is refused', async (args, message) => {
  expect(await explore(...args)).toMatchObject({ code: 1, error: expect.stringContaining(message) });
});
