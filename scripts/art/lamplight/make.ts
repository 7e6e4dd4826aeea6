import { mkdirSync, writeFileSync } from 'node:fs';
import { lettering, logo } from '../showcase/lettering.js';
import { cast } from './cast.js';
import { graveyard } from './graveyard.js';
import { items } from './items.js';
import { sounds } from './sounds.js';

/** Writes Lamplight's pictures and sounds. */
export function makeLamplight(): void {
  const place = new URL('../../../stories/lamplight/assets/', import.meta.url);
  const pictures = { ...cast, ...graveyard, ...items, font: lettering.font, logo: logo('LAMPLIGHT') };
  mkdirSync(place, { recursive: true });
  for (const [name, bitmap] of Object.entries(pictures)) writeFileSync(new URL(`${name}.png`, place), bitmap.toPng());
  for (const [name, wav] of Object.entries(sounds)) writeFileSync(new URL(`${name}.wav`, place), wav);
}
