import { defineSound, type SoundDefinition } from 'tickstage';

/** Sounds that `scripts/art` makes. A view loads all that its game lists, so a story names those it plays. */
export function sounds(...names: string[]): SoundDefinition[] {
  return names.map((name) => defineSound({ name, src: new URL(`./${name}.wav`, import.meta.url).href }));
}
