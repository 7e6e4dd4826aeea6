import type { SoundDefinition } from '../api/audio.js';
import { messageOf, TickstageError } from '../base/errors.js';
import type { Frame } from '../draw/frames.js';
import type { Pixels } from '../render/atlas.js';

const MAX_SHOWN_URL_CHARS = 200;

async function naming<T>(what: string, url: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    const shown = String(url).slice(0, MAX_SHOWN_URL_CHARS);
    throw new TickstageError(`${what} could not be loaded from "${shown}": ${messageOf(cause)}`, { cause });
  }
}

function clearColour(pixels: Pixels, colour: number | undefined): Pixels {
  if (colour === undefined) return pixels;
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colour) data[at + 3] = 0;
  }
  return pixels;
}

async function decodeImage(url: string): Promise<Pixels> {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = url;
  await image.decode().catch(() => {
    throw new Error('there is no such file, it is no image, or its server does not allow this page to use it.');
  });
  // A colour profile in the file must not change the colours that the artist picked.
  const bitmap = await createImageBitmap(image, { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return (context as OffscreenCanvasRenderingContext2D).getImageData(0, 0, width, height);
}

async function decodeSound(url: string, context: BaseAudioContext): Promise<AudioBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return context.decodeAudioData(await response.arrayBuffer());
}

export interface Loaded {
  /** By URL. */
  readonly images: Map<string, Pixels>;
  /** By name. */
  readonly sounds: Map<string, AudioBuffer>;
}

export async function loadAssets(
  frames: readonly Frame[],
  sounds: readonly SoundDefinition[],
  audio: BaseAudioContext | undefined,
  onProgress: (done: number) => void,
): Promise<Loaded> {
  const users = new Map(frames.map(({ image, sprite }) => [image, sprite]));
  const keys = new Map(frames.flatMap(({ image, colorKey }) => (colorKey === undefined ? [] : [[image, colorKey]])));
  const total = users.size + sounds.length;
  let done = 0;
  const counted = async <T>(key: string, loading: Promise<T>): Promise<[string, T]> => {
    const result = await loading;
    onProgress(++done / total);
    return [key, result];
  };
  onProgress(total === 0 ? 1 : 0);
  const [images, buffers] = await Promise.all([
    Promise.all(
      [...users].map(([url, sprite]) =>
        counted(
          url,
          naming(`The image of sprite "${sprite}"`, url, async () =>
            clearColour(await decodeImage(url), keys.get(url)),
          ),
        ),
      ),
    ),
    Promise.all(
      sounds.map(({ name, src }) =>
        counted(
          name,
          naming(`Sound "${name}"`, src, () => decodeSound(src, audio as BaseAudioContext)),
        ),
      ),
    ),
  ]);
  return { images: new Map(images), sounds: new Map(buffers) };
}
