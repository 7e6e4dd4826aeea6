import { writeFileSync } from 'node:fs';
import { synthesise } from '../synth.js';
import { ducks, portrait } from './ducks.js';
import { scenery } from './pond.js';

function save(file: string, bytes: Buffer): void {
  writeFileSync(new URL(`../../../stories/overlay/assets/${file}`, import.meta.url), bytes);
}

export function makeOverlay(): void {
  for (const [name, bitmap] of Object.entries({ ducks, portrait, ...scenery })) save(`${name}.png`, bitmap.toPng());
  const quack = [0, 0.14].flatMap((start) =>
    [62, 81].map((pitch) => ({
      wave: 'square' as const,
      pitch,
      slideTo: pitch - 6,
      start,
      length: 0.15,
      volume: 0.18,
    })),
  );
  save('quack.wav', synthesise(quack));
}
