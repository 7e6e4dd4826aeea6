import { imagesOf, loadFile, type Source } from '../browser/loading.js';
import { drawsAnything } from '../browser/screen.js';
import { sourcesOf, urlsOfRoom, urlsOfSprites } from '../browser/sources.js';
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

/** The sources of `next`. One that the edit has not touched stays the same object. */
function nextSources({ loader }: ViewMedia, next: World, changed?: string): Map<string, Source> {
  const sources = sourcesOf(next, loader.byRoom);
  for (const [url, source] of sources) {
    const old = loader.sources.get(url);
    if (isFile(url, changed)) {
      // A page keeps what it has loaded from a URL, whatever the server says.
      sources.set(url, { ...source, url: `${url}${url.includes('?') ? '&' : '?'}t=${Date.now()}` });
    } else if (old) {
      const isSame = old.colorKey === source.colorKey && old.streams === source.streams;
      sources.set(url, isSame ? old : { ...source, url: old.url });
    }
  }
  return sources;
}

/** What a view that loads by room should hold of `next`. An edited import has a new URL, so sprites go by name. */
function urlsWanted({ loader }: ViewMedia, world: World, next: World): string[] {
  const room = next.rooms.plans.find(world.rooms.current.name);
  const held = world.drawList.frames.filter(({ image }) => loader.files.has(image)).map(({ sprite }) => sprite);
  return [...loader.files.keys(), ...urlsOfSprites(next, held), ...(room ? urlsOfRoom(next, room) : [])];
}

async function prepareView(view: ViewMedia, world: World, next: World, changed?: string): Promise<() => void> {
  const { screen, loader } = view;
  if (!screen.renderer && drawsAnything(next)) throw new NeedsRestart('the game drew nothing until now');
  if (next.assets.sounds.all().length > 0) loader.host.audio();
  const sources = nextSources(view, next, changed);
  const wanted = new Set(loader.byRoom ? urlsWanted(view, world, next) : sources.keys());
  const files = await Promise.all(
    [...sources]
      .filter(([url]) => wanted.has(url))
      .map(async ([url, source]) => {
        const held = source === loader.sources.get(url) ? loader.files.get(url) : undefined;
        return [url, held ?? (await loadFile(source, loader.host.audio))] as const;
      }),
  );
  const images = imagesOf(files);
  const atlas = screen.renderer?.pack(images, next.drawing.list.frames);
  return () => {
    loader.files.clear();
    for (const [url, file] of files) loader.files.set(url, file);
    Object.assign(loader, { sources, images, room: undefined });
    if (atlas) screen.renderer?.use(atlas);
    // Edited materials would otherwise pile up.
    screen.renderer?.materials.dispose();
  };
}
