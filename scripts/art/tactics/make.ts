import { mkdirSync, writeFileSync } from 'node:fs';
import { exportSheet } from '../showcase/aseprite.js';
import { mapFiles } from './map.js';
import { pictures } from './pictures.js';
import { sounds } from './sounds.js';
import { units } from './units.js';

function save(folder: string, files: Record<string, Buffer | string>): void {
  const place = new URL(`../../../stories/tactics/assets/${folder}/`, import.meta.url);
  mkdirSync(place, { recursive: true });
  for (const [file, content] of Object.entries(files)) writeFileSync(new URL(file, place), content);
}

/** Writes the tactics game's map, sheets, pictures and sounds, over any changes made to them in an editor. */
export function makeTactics(): void {
  save('maps', mapFiles);
  for (const [name, sheet] of Object.entries(units)) save('sheets', exportSheet(name, sheet));
  for (const [name, bitmap] of Object.entries(pictures)) save('pictures', { [`${name}.png`]: bitmap.toPng() });
  for (const [name, wav] of Object.entries(sounds)) save('sounds', { [`${name}.wav`]: wav });
}
