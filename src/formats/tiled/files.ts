import type * as v from 'valibot';
import { check, parseJson } from '../checking.js';
import type { Source } from '../source.js';
import { upgradeJson } from './old-json.js';
import { type FileKind, xmlAsJson } from './xml.js';

/** Tiled saves each kind of file as XML or JSON, under several extensions. */
export async function readTiledFile<Schema extends v.GenericSchema>(
  source: Source,
  kind: FileKind,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const text = await source.text();
  if (text.trim() === '') source.fail('', 'it is empty');
  const data = text.trimStart().startsWith('<') ? xmlAsJson(source, text, kind) : upgradeJson(parseJson(source, text));
  const { type = kind } = Object(data);
  if (type !== kind) source.fail('', `it holds a "${type}", not a Tiled ${kind}`);
  return check(source, schema, data);
}

interface ImageFields {
  readonly image?: string;
  readonly imagewidth?: number;
  readonly imageheight?: number;
  readonly transparentcolor?: { readonly rgb: number };
}

export interface Picture {
  readonly image: string;
  readonly width: number;
  readonly height: number;
  readonly colorKey?: number;
}

const MAX_SHOWN_CHARS = 300;
const PNG_SIGNATURE = 0x89504e47;
const PNG_HEADER_BYTES = 24;

function pngSize(bytes: Uint8Array): [width: number, height: number] | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isPng = bytes.length >= PNG_HEADER_BYTES && header.getUint32(0) === PNG_SIGNATURE;
  return isPng ? [header.getUint32(16), header.getUint32(20)] : undefined;
}

/**
 * Tiled goes by an image's real size, for the one in the file is stale once the image is edited, and most JSON maps
 * give none for image layers. A game can run without its images, so one that cannot be read is left to the view.
 */
export async function measure(source: Source, place: string, fields: ImageFields): Promise<Picture> {
  const { image, imagewidth, imageheight, transparentcolor } = fields;
  if (!image) source.fail(place, 'it names no image file');
  const file = source.sibling(image);
  const stated = imagewidth && imageheight ? [imagewidth, imageheight] : undefined;
  const embedded = /^data:[^,]*;base64,([A-Za-z\d+/]{32})/.exec(image)?.[1];
  const size = embedded
    ? pngSize(Uint8Array.from(atob(embedded), (letter) => letter.charCodeAt(0)))
    : await file.bytes().then(pngSize, (error) => (stated ? undefined : Promise.reject(error)));
  const [width, height] =
    size ??
    stated ??
    source.fail(
      place,
      `the size of "${image.slice(0, MAX_SHOWN_CHARS)}" is not given, and it is no PNG to read it from`,
    );
  return { image: file.address, width, height, ...(transparentcolor && { colorKey: transparentcolor.rgb }) };
}
