import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { TickstageError } from '../base/errors.js';
import { type Command, defineCommand } from './command.js';
import { PACKAGE_ROOT, readManifest } from './own-package.js';

const STARTER = join(PACKAGE_ROOT, 'starter');
/** Git ignores these, and npm, Vite and the explorer later replace what is in them. */
const OUTPUT_FOLDERS = ['node_modules', 'dist', 'explore-report'];
const GENERATED = [...OUTPUT_FOLDERS, 'package-lock.json'];
/** These are written and not copied. npm leaves `.gitignore` out of a package. */
const WRITTEN = ['package.json', '.gitignore'];

/** Windows finds npm only through a shell, so no command holds a path. */
function succeeds(command: string, cwd: string): boolean {
  return spawnSync(command, { cwd, shell: true, stdio: 'inherit' }).status === 0;
}

function checkFree(folder: string, names: readonly string[]): void {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new TickstageError(`${folder} is a file. Give the name of a new folder.`);
  }
  const taken = names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  if (taken.length === 0) return;
  throw new TickstageError(`${folder} already has ${taken.join(', ')}. Nothing was changed. Give a new folder.`);
}

/** Packs a copy without scripts, because npm 10 runs `prepare` whatever it is told, and that deletes `dist`. */
function packInto(folder: string, tarball: string): void {
  const copy = mkdtempSync(join(tmpdir(), 'tickstage-'));
  try {
    const manifest = readManifest();
    for (const name of [...manifest.files, 'README.md', 'LICENSE']) {
      const source = join(PACKAGE_ROOT, name);
      if (existsSync(source)) cpSync(source, join(copy, name), { recursive: true });
    }
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    if (!succeeds('npm pack --loglevel=error', copy)) throw new TickstageError('npm pack failed. Nothing was changed.');
    mkdirSync(folder, { recursive: true });
    cpSync(join(copy, tarball), join(folder, tarball));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** The folder's name, as npm allows it. */
function packageName(folder: string): string {
  const words = basename(folder)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? 'my-game';
}

function writeProject(folder: string): void {
  const { name, version } = readManifest();
  const tarball = `${name}-${version}.tgz`;
  const copied = readdirSync(STARTER).filter((file) => ![...GENERATED, ...WRITTEN].includes(file));
  checkFree(folder, [...copied, ...WRITTEN, ...GENERATED, tarball]);
  packInto(folder, tarball);
  for (const file of copied) cpSync(join(STARTER, file), join(folder, file), { recursive: true });
  const starter = readManifest(STARTER);
  const dependencies = { ...starter.dependencies, [name]: `file:${tarball}` };
  const manifest = { ...starter, name: packageName(folder), dependencies };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(join(folder, '.gitignore'), `${OUTPUT_FOLDERS.join('\n')}\n`);
}

/** `tickstage new`: the starter, with a packed copy of this engine, so that the game does not depend on the clone. */
export const command: Command = defineCommand({
  positionals: ['FOLDER'],
  options: {
    'no-install': { help: 'Only writes the files' },
    'no-start': { help: 'Does not start the dev server. Outside a terminal it never does' },
  },
  async run([given], values) {
    // `npm run new` moves to the clone's root, but the path was typed where npm was called.
    const typedIn = process.env.npm_lifecycle_event === 'new' ? process.env.INIT_CWD : undefined;
    const folder = resolve(typedIn ?? '', given);
    writeProject(folder);
    const installs = !values['no-install'];
    if (installs && !succeeds('npm install', folder)) {
      throw new TickstageError(`The game is in ${folder}, but npm install failed there. Run it again in that folder.`);
    }
    console.log(`\nYour game is in ${folder}. To play it, run there: ${installs ? '' : 'npm install && '}npm start`);
    if (installs && !values['no-start'] && process.stdin.isTTY && process.stdout.isTTY) succeeds('npm start', folder);
    return 0;
  },
});
