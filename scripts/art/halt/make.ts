import { mkdirSync, writeFileSync } from 'node:fs';
import { hazes } from '../showcase/effects.js';
import { cast } from './cast.js';
import { figures } from './figures.js';
import { portraits } from './portraits.js';
import { railway } from './railway.js';
import { sounds } from './sounds.js';
import { vistas } from './vistas.js';

function save(folder: string, file: string, bytes: Buffer): void {
  const place = new URL(`../../../stories/halt/assets/${folder}/`, import.meta.url);
  mkdirSync(place, { recursive: true });
  writeFileSync(new URL(file, place), bytes);
}

/** Writes the pictures and sounds of "Forty Seconds". */
export function makeHalt(): void {
  for (const [name, bitmap] of Object.entries({
    ...cast,
    ...figures,
    ...portraits,
    ...railway,
    ...vistas,
    light: hazes.light,
  }))
    save('pictures', `${name}.png`, bitmap.toPng());
  for (const [name, wav] of Object.entries(sounds)) save('sounds', `${name}.wav`, wav);
}
