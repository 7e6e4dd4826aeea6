import type { SoundDefinition } from '../api/audio.js';
import type { GameOptions } from '../api/game.js';
import { Catalog } from '../base/catalog.js';
import { firstDifference } from '../base/data.js';
import type { Frame } from '../draw/frames.js';
import { Sprite } from '../draw/sprite.js';
import { Path } from '../space/path.js';

export interface Assets {
  readonly sprites: Catalog<Sprite>;
  readonly paths: Catalog<Path>;
  readonly sounds: Catalog<SoundDefinition>;
}

/** Rooms that share a tile set each bring its sprite. Namesakes that differ are kept, for the catalog to refuse. */
function withoutRepeats<T extends { name: string }>(definitions: readonly T[]): T[] {
  const seen = new Map<string, T>();
  return definitions.filter((definition) => {
    const earlier = seen.get(definition.name);
    seen.set(definition.name, definition);
    return !earlier || firstDifference(earlier, definition);
  });
}

export function gatherAssets(options: GameOptions, frames: Frame[], stepsPerSecond: number): Assets {
  const sources = [options, ...(options.rooms ?? [])];
  const sprites = withoutRepeats(sources.flatMap((source) => source.sprites ?? []));
  const paths = withoutRepeats(sources.flatMap((source) => source.paths ?? []));
  return {
    sprites: new Catalog(
      'sprite',
      sprites.map((sprite) => new Sprite(sprite, frames, stepsPerSecond)),
    ),
    paths: new Catalog(
      'path',
      paths.map((path) => new Path(path)),
    ),
    sounds: new Catalog(
      'sound',
      sources.flatMap((source) => source.sounds ?? []),
    ),
  };
}
