import { messageOf, TickstageError } from '../base/errors.js';
import type { Pixels } from '../render/atlas.js';
import { openStream, type Stream } from './stream.js';

const MAX_SHOWN_URL_CHARS = 200;
/** Decoded, a stereo sound of this length takes 11 MB. */
const MAX_DECODED_SECONDS = 30;
/** A smaller file is decoded without asking how long it is, which would take two more requests. */
const SMALL_SOUND_BYTES = 100_000;

/** Where an image or sound comes from, and how to read it. */
export interface Source {
  readonly url: string;
  /** For errors, as in `Sound "hit"`. */
  readonly user: string;
  /** The colour of an image that is clear. */
  readonly colorKey?: number;
  /** Only for a sound. */
  readonly streams?: boolean | 'ifLong';
}

/** A sound that is ready to play. */
export type Clip = AudioBuffer | Stream;

/** A file that has loaded. */
export type Loaded = Pixels | Clip;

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

async function loadSound(url: string, context: BaseAudioContext, streams: Source['streams']): Promise<Clip> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  const isSmall = Number(response.headers.get('content-length') ?? Infinity) < SMALL_SOUND_BYTES;
  // An offline context cannot play a media element.
  if (!(streams === true || (streams && !isSmall)) || !(context instanceof AudioContext)) {
    return context.decodeAudioData(await response.arrayBuffer());
  }
  await response.body?.cancel();
  const stream = await openStream(url);
  return streams === true || stream.duration > MAX_DECODED_SECONDS ? stream : loadSound(url, context, false);
}

/** Downloads and decodes one file. Its error names the file and its user. */
export async function loadFile(
  { url, user, colorKey, streams }: Source,
  audio: () => BaseAudioContext,
): Promise<Loaded> {
  try {
    return streams === undefined
      ? clearColour(await decodeImage(url), colorKey)
      : await loadSound(url, audio(), streams);
  } catch (cause) {
    const shown = String(url).slice(0, MAX_SHOWN_URL_CHARS);
    throw new TickstageError(`${user} could not be loaded from "${shown}": ${messageOf(cause)}`, { cause });
  }
}

/** The images among some files. */
export function imagesOf(files: Iterable<readonly [url: string, file: Loaded]>): Map<string, Pixels> {
  return new Map([...files].filter((entry): entry is [string, Pixels] => 'data' in entry[1]));
}
