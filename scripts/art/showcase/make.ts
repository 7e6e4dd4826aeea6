import { mkdirSync, writeFileSync } from 'node:fs';
import { exportSheet } from './aseprite.js';
import { effects, hazes } from './effects.js';
import { hero } from './hero.js';
import { lettering } from './lettering.js';
import { monsters } from './monsters.js';
import { plans } from './plans.js';
import { props } from './props.js';
import { sounds } from './sounds.js';
import { exportMap, TileSet } from './tiled.js';
import { vistas } from './vistas.js';

function save(folder: string, files: Record<string, Buffer | string>): void {
  const place = new URL(`../../../stories/showcase/assets/${folder}/`, import.meta.url);
  mkdirSync(place, { recursive: true });
  for (const [file, content] of Object.entries(files)) writeFileSync(new URL(file, place), content);
}

/** Writes the showcase's sheets, pictures, maps and sounds, over any changes made to them in an editor. */
export function makeShowcase(): void {
  for (const [name, sheet] of Object.entries({ hero, props, ...monsters, ...effects }))
    save('sheets', exportSheet(name, sheet));
  for (const [name, bitmap] of Object.entries({ ...hazes, ...lettering, ...vistas }))
    save('pictures', { [`${name}.png`]: bitmap.toPng() });
  for (const [name, wav] of Object.entries(sounds)) save('sounds', { [`${name}.wav`]: wav });
  const set = new TileSet();
  for (const [name, plan] of Object.entries(plans)) save('maps', { [`${name}.tmx`]: exportMap(name, plan, set) });
  save('maps', set.files());
}
