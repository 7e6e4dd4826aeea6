import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../src/base/errors.js';
import { asepriteSuite } from './samples-aseprite.js';
import { asepriteFileSuite } from './samples-aseprite-files.js';
import { inkSuite } from './samples-ink.js';
import { ldtkSuite } from './samples-ldtk.js';
import type { Suite } from './samples-suite.js';
import { tiledSuite } from './samples-tiled.js';

// Usage: npm run samples -- [folder]. Checks the loaders against files that other people made, and against the
// cases that each suite makes itself.

const SUITES: readonly (() => Promise<Suite>)[] = [tiledSuite, ldtkSuite, asepriteSuite, asepriteFileSuite, inkSuite];

const folder = process.argv[2] && resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
if (folder && !existsSync(folder)) throw new Error(`There is no folder ${folder}.`);
if (!folder) console.log('No folder of samples was given: only the generated cases are checked.');
const files = folder ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];

let failures = 0;
let found = 0;
for (const open of SUITES) {
  const suite = await open();
  const theirs = files.filter((name) => suite.takes(join(folder, name))).map((name) => [name, join(folder, name)]);
  found += theirs.length;
  for (const [origin, cases] of Object.entries({ samples: theirs, generated: suite.generated ?? [] })) {
    const tally = { ok: 0, exception: 0, FAILED: 0 };
    for (const [name, file] of cases) {
      const { verdict, note } = await suite.check(file).catch((error) => ({
        verdict: 'FAILED' as const,
        note: messageOf(error),
      }));
      tally[verdict]++;
      console.log(`${verdict.padEnd(10)}${name}: ${note}`);
    }
    failures += tally.FAILED;
    if (cases.length === 0) continue;
    console.log(`${suite.name}, ${origin}: ${tally.ok} ok, ${tally.exception} exceptions, ${tally.FAILED} failed\n`);
  }
  await suite.close?.();
}
if (folder && found === 0) throw new Error(`${folder} holds no sample.`);
process.exitCode = failures > 0 ? 1 : 0;
