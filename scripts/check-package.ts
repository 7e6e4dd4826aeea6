import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { checkPlays } from './check-plays.js';
import { checkPluginReloads } from './check-plugin.js';
import { pluginFiles, tutorialSteps, writeFiles } from './tutorial.js';

// Usage: npm run check:package. Installs the package as a newcomer does, so it needs the registry.

const MAX_GZIPPED_BYTES = 200_000;
const NEW_GAME = 'run new ../my-game';
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ENTRIES = Object.entries(manifest.exports)
  .filter(([, target]) => typeof target === 'object' && 'default' in target)
  .map(([path]) => manifest.name + path.slice(1));

// `npm run` puts this clone's tools on PATH, where they would stand in for any that the starter forgot.
const env = { ...process.env, PATH: process.env.PATH?.replace(/[^:;]*node_modules[\\/]\.bin[:;]/g, '') };

function run(cwd: string, command: string, ...args: string[]): void {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  assert(status === 0, `${command} ${args.join(' ')} failed in ${cwd}:\n${error ?? stdout + stderr}`);
}

/** Returns the built game's gzipped size. */
async function checkProject(name: string, folder: string): Promise<number> {
  for (const script of ['typecheck', 'test', 'build']) run(folder, 'npm', 'run', script);
  await checkPlays(folder);
  const bytes = readdirSync(join(folder, 'dist'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  console.log(`${name} type-checks, passes its tests, builds and plays: ${bytes} bytes gzipped.`);
  return bytes;
}

async function checkStarter(origin: string, folder: string): Promise<void> {
  const bytes = await checkProject(`The starter, from ${origin},`, folder);
  assert(bytes <= MAX_GZIPPED_BYTES, `The starter is over its budget of ${MAX_GZIPPED_BYTES} bytes.`);
}

/** The files that a bundle of all that an entry exports draws on. */
async function bundledFiles(folder: string, entry: string): Promise<string[]> {
  writeFileSync(join(folder, 'entry.js'), `export * from '${entry}';`);
  const options = { write: false, lib: { entry: 'entry.js', formats: ['es' as const] } };
  const results = await build({ root: folder, configFile: false, logLevel: 'error', build: options });
  return (results as Rolldown.RolldownOutput[])
    .flatMap(({ output }) => output)
    .flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []));
}

async function checkHeadless(folder: string): Promise<void> {
  const holdsThree = async (entry: string): Promise<boolean> =>
    (await bundledFiles(folder, entry)).some((file) => file.includes('/node_modules/three/'));
  assert(await holdsThree('tickstage/browser'), 'This check cannot see Three.js even where it is.');
  assert(!(await holdsThree('tickstage')), 'A bundle of the main entry holds Three.js.');
  console.log('A bundle of the main entry holds no Three.js.');
}

function checkEntries(folder: string): void {
  const peers = Object.keys(manifest.peerDependenciesMeta) as (keyof typeof manifest.peerDependencies)[];
  run(folder, 'npm', 'install', ...peers.map((name) => `${name}@${manifest.devDependencies[name]}`));
  for (const entry of ENTRIES) {
    const code = `if (Object.keys(await import('${entry}')).length === 0) throw new Error('It exports nothing.')`;
    run(folder, process.execPath, '--input-type=module', '--eval', code);
  }
  console.log(`These import in Node without a DOM: ${ENTRIES.join(', ')}.`);
}

/** The starter has no `@types/three`, and skips the check of libraries. A user's project may not skip it. */
function checkTypes(folder: string): void {
  // Colyseus's own declarations import the last two.
  const types = ['@types/node', '@types/react', '@types/react-dom', '@types/express', '@types/debug'] as const;
  run(folder, 'npm', 'install', ...types.map((name) => `${name}@${manifest.devDependencies[name]}`));
  assert(!existsSync(join(folder, 'node_modules/@types/three')), 'This check must run without @types/three.');
  writeFileSync(
    join(folder, 'entries.ts'),
    ENTRIES.map((entry, index) => `export * as entry${index} from '${entry}';\n`).join(''),
  );
  for (const [module, moduleResolution] of [
    ['ESNext', 'Bundler'],
    ['NodeNext', 'NodeNext'],
  ]) {
    const compilerOptions = { module, moduleResolution, skipLibCheck: false };
    const config = { extends: './tsconfig.json', compilerOptions, include: ['entries.ts'] };
    writeFileSync(join(folder, 'tsconfig.entries.json'), JSON.stringify(config));
    run(folder, 'npm', 'exec', '--', 'tsc', '--project', 'tsconfig.entries.json');
  }
  console.log('The types of every entry compile with skipLibCheck: false, and without @types/three.');
}

/** Commits the working tree elsewhere, so that it matters neither what HEAD is nor what is uncommitted. */
function commitCopy(repository: string): string {
  run(ROOT, 'git', 'init', '--bare', repository);
  const git = [
    '--git-dir',
    repository,
    '--work-tree',
    ROOT,
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@localhost',
  ];
  run(ROOT, 'git', ...git, 'add', '--all');
  run(ROOT, 'git', ...git, 'commit', '--no-gpg-sign', '--message', 'The working tree');
  return repository;
}

const scratch = mkdtempSync(join(tmpdir(), 'tickstage-package-'));
try {
  const [packed, cloned] = [join(scratch, 'my-game'), join(scratch, 'cloned')];
  const repository = commitCopy(join(scratch, 'tickstage.git'));
  const clone = join(scratch, 'tickstage');
  run(scratch, 'git', 'clone', repository, clone);
  for (const page of ['README.md', 'docs/tutorial.md']) {
    assert(readFileSync(join(ROOT, page), 'utf8').includes(`npm ${NEW_GAME}`), `${page} gives another command.`);
  }
  run(clone, 'npm', ...NEW_GAME.split(' '));
  rmSync(clone, { recursive: true });
  await checkStarter('a fresh clone', packed);
  await checkHeadless(packed);

  run(packed, 'npm', 'exec', '--', 'tickstage', 'new', cloned, '--no-install');
  run(cloned, 'npm', 'install', `git+${pathToFileURL(repository)}`);
  await checkStarter('the installed executable and a git URL', cloned);
  writeFiles(cloned, tutorialSteps().at(-1)?.files ?? assert.fail('The tutorial has no code.'));
  await checkProject("The tutorial's game", cloned);

  writeFiles(packed, pluginFiles());
  for (const script of ['typecheck', 'test']) run(packed, 'npm', 'run', script);
  await checkPluginReloads(packed);
  console.log("Against the packed build, the manual's plugin saves, replays, draws and reloads.");

  checkEntries(packed);
  checkTypes(packed);
  const tarball = join(packed, `${manifest.name}-${manifest.version}.tgz`);
  run(ROOT, 'npm', 'exec', '--', 'publint', 'run', tarball, '--strict');
  console.log('publint is clean.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
