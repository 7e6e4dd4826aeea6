import type { Frame } from '../draw/frames.js';
import type { RoomPlan } from '../features/rooms/index.js';
import type { World } from '../game/world.js';
import { framesIn } from '../render/atlas.js';
import type { Source } from './loading.js';

/** All of a game's images and sounds, by URL. */
export function sourcesOf({ drawList, assets }: World, byRoom: boolean): Map<string, Source> {
  const sources = new Map<string, Source>();
  for (const { image: url, sprite, colorKey = sources.get(url)?.colorKey } of drawList.frames) {
    sources.set(url, { url, user: `The image of sprite "${sprite}"`, colorKey });
  }
  for (const { src: url, name, stream = byRoom && ('ifLong' as const) } of assets.sounds.all()) {
    sources.set(url, { url, user: `Sound "${name}"`, streams: stream });
  }
  return sources;
}

/** The images of all frames of these sprites, so that no animation stops halfway to load. */
export function urlsOfSprites({ drawList, assets }: World, names: Iterable<string | null | undefined>): string[] {
  return [...new Set(names)].flatMap((name) => {
    const { firstFrame = 0, frameCount = 0 } = assets.sprites.find(name as string) ?? {};
    return drawList.frames.slice(firstFrame, firstFrame + frameCount).map(({ image }) => image);
  });
}

/** The images of these frames, and of the rest of their sprites. */
export function urlsOfFrames(world: World, frames: readonly Frame[]): string[] {
  return [
    ...frames.map(({ image }) => image),
    ...urlsOfSprites(
      world,
      frames.map(({ sprite }) => sprite),
    ),
  ];
}

/** The images that instances wear and the picture shows. */
export function urlsInUse(world: World): string[] {
  const worn = world.runtime.population.everyone.items.map(({ sprite }) => sprite);
  return [...urlsOfSprites(world, worn), ...urlsOfFrames(world, framesIn(world.drawing.refresh()))];
}

/** The files that a room's definition names. */
export function urlsOfRoom(world: World, { definition }: RoomPlan): string[] {
  const { sprites = [], sounds = [], layers = [], instances = [] } = definition;
  const tileSets = layers.flatMap(({ tiles }) => tiles?.sets ?? []);
  const users = [
    ...layers.flatMap(({ background, scenery = [] }) => [background, ...scenery]),
    ...tileSets.flatMap((set) => [set, ...Object.values(set.tiles ?? {})]),
    ...instances.map((placed) => (placed.sprite ? placed : world.runtime.kinds.kind(placed.object).defaults)),
  ];
  const names = [...sprites.map(({ name }) => name), ...users.map((user) => user?.sprite)];
  return [...urlsOfSprites(world, names), ...sounds.map(({ src }) => src)];
}
