// Makes the gallery's pictures and sounds: `npx tsx scripts/art/make.ts`. Commit what it writes.
import { writeFileSync } from 'node:fs';
import { characters } from './characters.js';
import { makeDuel } from './duel/make.js';
import { effects } from './effects.js';
import { fonts } from './fonts.js';
import { makeHalt } from './halt/make.js';
import { makeLamplight } from './lamplight/make.js';
import { landscape } from './landscape.js';
import { makeOverlay } from './overlay/make.js';
import { props } from './props.js';
import { makeShowcase } from './showcase/make.js';
import { sounds } from './sounds.js';
import { makeTactics } from './tactics/make.js';
import { terrain } from './terrain.js';

function save(file: string, bytes: Buffer): void {
  writeFileSync(new URL(`../../stories/assets/${file}`, import.meta.url), bytes);
}

for (const [name, bitmap] of Object.entries({ ...characters, ...props, ...effects, ...landscape, ...terrain })) {
  save(`${name}.png`, bitmap.toPng());
}
for (const [name, wav] of Object.entries(sounds)) save(`${name}.wav`, wav);
for (const [file, bytes] of Object.entries(fonts)) save(file, bytes);
makeShowcase();
makeOverlay();
makeHalt();
makeLamplight();
makeTactics();
makeDuel();
