import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import manifest from '../../package.json';
import { run } from '../../src/cli/run.js';

const TARBALL = `tickstage-${manifest.version}.tgz`;
let scratch: string;

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), 'tickstage-cli-'));
});

afterEach(() => {
  rmSync(scratch, { recursive: true });
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function tickstage(...args) {
  const [out, error] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReset().mockReturnValue());
  return { code: await run(args), out: out.mock.calls.join('\n'), error: error.mock.calls.join('\n') };
}

function write(path, text, options) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), text, options);
}

/** The real npm needs a registry: `npm run check:package` uses it. */
function fakeNpm(install) {
  const script = `#!/bin/sh\ncase $1 in pack) cp package.json ${TARBALL};; install) ${install};; *) exit 1;; esac`;
  write('bin/npm', script, { mode: 0o755 });
  vi.stubEnv('PATH', join(scratch, 'bin') + delimiter + process.env.PATH);
}

test('it prints its help and its version', async () => {
  for (const args of [[], ['--help'], ['help']]) expect((await tickstage(...args)).out).toMatch(/new +Makes a new/);
  for (const args of [
    ['new', '-h'],
    ['help', 'new'],
  ]) {
    expect(await tickstage(...args)).toMatchObject({ code: 0, out: expect.stringMatching(/new FOLDER.*--no-start/s) });
  }
  expect((await tickstage('--version')).out).toBe(manifest.version);
});

test.each([
  [['constructor'], 'no command "constructor"'],
  [['new'], 'FOLDER is missing'],
  [['new', ''], 'FOLDER is missing'],
  [['new', 'my', 'game'], '"game" is one argument too many'],
  [['new', 'game', '--force'], "'--force'"],
])('it refuses %j, with the usage', async (args, message) => {
  const { code, error } = await tickstage(...args);
  expect(code).toBe(2);
  expect(error).toContain(message);
  expect(error).toContain('Usage:');
});

test('new writes and installs the starter beside what a folder has, from where npm was called', async () => {
  fakeNpm('mkdir node_modules');
  write('My Game!/notes.txt', 'mine');
  vi.stubEnv('npm_lifecycle_event', 'new').stubEnv('INIT_CWD', scratch);
  expect((await tickstage('new', 'My Game!', '--no-start')).code).toBe(0);
  const read = (name) => readFileSync(join(scratch, 'My Game!', name), 'utf8');
  expect(JSON.parse(read('package.json'))).toMatchObject({
    name: 'my-game',
    dependencies: { tickstage: `file:${TARBALL}` },
  });
  for (const name of ['src/main.ts', '.gitignore']) expect(read(name)).toBe(readFileSync(`starter/${name}`, 'utf8'));
  expect(JSON.parse(read(TARBALL))).not.toHaveProperty('scripts');
  expect(read('notes.txt')).toBe('mine');
  expect(existsSync(join(scratch, 'My Game!/node_modules'))).toBe(true);
});

test.each(['index.html', 'src/mine.ts', 'dist/old.js', '.gitignore'])(
  'new leaves alone a folder with %s',
  async (path) => {
    write(`game/${path}`, 'mine');
    const [top] = path.split('/');
    expect(await tickstage('new', join(scratch, 'game'))).toMatchObject({
      code: 1,
      error: expect.stringContaining(top),
    });
    expect(readdirSync(join(scratch, 'game'))).toEqual([top]);
    expect(readFileSync(join(scratch, 'game', path), 'utf8')).toBe('mine');
  },
);

test('new names a file that is in its way', async () => {
  write('game', 'mine');
  expect((await tickstage('new', join(scratch, 'game'))).error).toContain('is a file');
  expect((await tickstage('new', join(scratch, 'game/inner'))).error).toContain('not a directory');
});

test('after a failed install the game is there, and the error says how to go on', async () => {
  fakeNpm('exit 1');
  const { code, error } = await tickstage('new', join(scratch, 'a/b'));
  expect([code, error]).toEqual([1, expect.stringContaining('Run it again in that folder')]);
  expect(readdirSync(join(scratch, 'a/b'))).toEqual(expect.arrayContaining(['package.json', 'src', TARBALL]));
});
