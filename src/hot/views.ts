import { loadAssets } from '../browser/loading.js';
import { drawsAnything } from '../browser/screen.js';
import type { ViewMedia } from '../browser/view-media.js';
import type { World } from '../game/world.js';
import { NeedsRestart } from './reload.js';

function isFile(url: string, name: string | undefined): boolean {
  const path = url.replace(/[?#].*/, '');
  return name !== undefined && [name, encodeURI(name)].some((each) => `/${path}`.endsWith(`/${each}`));
}

export function usesFile({ drawList, assets }: World, name: string): boolean {
  const urls = [...drawList.frames.map(({ image }) => image), ...assets.sounds.all().map(({ src }) => src)];
  return urls.some((url) => isFile(url, name));
}

/**
 * Loads the images and sounds of `next` that the world's views lack, and those of the file `changed`. The result
 * hands them over, and cannot fail.
 */
export async function prepareViews(world: World, next: World, changed?: string): Promise<() => void> {
  const views = [...world.views] as ViewMedia[];
  const handOvers = await Promise.all(views.map((view) => prepareView(view, world, next, changed)));
  return () => {
    for (const [index, handOver] of handOvers.entries()) if (world.views.has(views[index])) handOver();
  };
}

async function prepareView(view: ViewMedia, world: World, next: World, changed?: string): Promise<() => void> {
  const { screen, loaded } = view;
  const { frames } = next.drawing.list;
  if (!screen.renderer && drawsAnything(next)) throw new NeedsRestart('the game drew nothing until now');
  // A page keeps what it has loaded from a URL, whatever the server says.
  const write = `t=${Date.now()}`;
  const uncached = (url: string): string =>
    isFile(url, changed) ? `${url}${url.includes('?') ? '&' : '?'}${write}` : url;
  const keys = new Map(world.drawing.list.frames.map(({ image, colorKey }) => [image, colorKey]));
  const newFrames = frames.filter(
    ({ image, colorKey }) => !loaded.images.has(image) || keys.get(image) !== colorKey || isFile(image, changed),
  );
  const newSounds = next.assets.sounds
    .all()
    .filter(({ name, src }) => world.assets.sounds.find(name)?.src !== src || isFile(src, changed));
  const fetched = await loadAssets(
    newFrames.map((frame) => ({ ...frame, image: uncached(frame.image) })),
    newSounds.map((sound) => ({ ...sound, src: uncached(sound.src) })),
    newSounds.length > 0 ? view.startAudio() : undefined,
    () => {},
  );
  const images = new Map(
    frames.flatMap(({ image }) => {
      const pixels = fetched.images.get(uncached(image)) ?? loaded.images.get(image);
      return pixels ? [[image, pixels] as const] : [];
    }),
  );
  const atlas = screen.renderer?.pack(images, frames);
  return () => {
    loaded.images.clear();
    for (const [url, pixels] of images) loaded.images.set(url, pixels);
    for (const [name, buffer] of fetched.sounds) loaded.sounds.set(name, buffer);
    if (atlas) screen.renderer?.use(atlas);
  };
}
