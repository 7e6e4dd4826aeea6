import { mkdirSync, writeFileSync } from 'node:fs';
import { lettering } from '../showcase/lettering.js';
import { line, song } from '../showcase/sounds.js';
import { synthesise } from '../synth.js';
import { paintFighters } from './fighters.js';
import { paintScenery } from './scenery.js';

/** In a scale of five notes on A. */
const MELODY = [
  [69, 0, 72, 0, 76, 77, 76, 0],
  [72, 0, 71, 69, 0, 65, 69, 0],
  [77, 0, 81, 0, 77, 76, 0, 72],
  [71, 0, 76, 0, 71, 0, 64, 0],
].flat();
const CHORDS = [45, 41, 50, 40].map((root) => [root, root === 41 ? 4 : 3]);

/** Writes the duel's pictures and sounds. */
export function makeDuel(): void {
  const place = new URL('../../../stories/duel/assets/', import.meta.url);
  const sounds = {
    swing: synthesise([{ wave: 'noise', pitch: 84, slideTo: 108, length: 0.11, volume: 0.14 }]),
    cut: synthesise([
      { wave: 'noise', pitch: 98, slideTo: 50, length: 0.16, volume: 0.35 },
      { wave: 'sine', pitch: 52, slideTo: 30, length: 0.2, volume: 0.6 },
    ]),
    clang: synthesise(
      [91, 97.4, 103.7].map((pitch, i) => ({ wave: 'triangle', pitch, length: 0.3 - i * 0.08, volume: 0.14 })),
    ),
    gale: synthesise([{ wave: 'noise', pitch: 60, slideTo: 100, length: 0.4, volume: 0.24 }]),
    thud: synthesise([{ wave: 'sine', pitch: 45, slideTo: 28, length: 0.16, volume: 0.5 }]),
    gong: synthesise(
      [45, 57.2, 64.5, 70].map((pitch, i) => ({ wave: 'sine', pitch, length: 1.3 - i * 0.2, volume: 0.18 })),
    ),
    won: synthesise(line('triangle', [69, 72, 76, 81], 0.1, 0.45, 0.3)),
    theme: song(MELODY, CHORDS, 0.17, true),
  };
  mkdirSync(place, { recursive: true });
  for (const [name, bitmap] of Object.entries({ ...paintFighters(), ...paintScenery(), font: lettering.font }))
    writeFileSync(new URL(`${name}.png`, place), bitmap.toPng());
  for (const [name, wav] of Object.entries(sounds)) writeFileSync(new URL(`${name}.wav`, place), wav);
}
