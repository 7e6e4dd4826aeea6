import * as v from 'valibot';
import { Count, Integer, Positive } from './checking.js';
import { isPng } from './png.js';
import { type Source, withSlashes } from './source.js';

// What Aseprite's JSON has taken over from TexturePacker's.

export const Rectangle = v.object({ x: Integer, y: Integer, w: Count, h: Count });
export const Size = v.object({ w: Positive, h: Positive });

/** A hash of frames as the array that the other form of the format has. */
export function framesAsList(frames: unknown): unknown {
  if (typeof frames !== 'object' || frames === null || Array.isArray(frames)) return frames;
  return Object.entries(frames).map(([filename, frame]) =>
    typeof frame === 'object' ? { ...frame, filename } : frame,
  );
}

const ON_SOME_MACHINE = /^([a-z]:\/|\/\/?(Users|home|Volumes|mnt|media|tmp|var|private|root)\/)/i;

/**
 * A sheet that names no image has the PNG of its own name. Old versions of the tools wrote the path as it was typed:
 * from the root of the artist's disk, or from the folder that the command ran in. The image is then beside the sheet.
 */
export async function imageOf(source: Source, written: string): Promise<string> {
  if (written === '') return source.sibling(`${source.stem}.png`).address;
  const path = withSlashes(written);
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const ownFolder = `/${source.address.slice(0, source.address.lastIndexOf('/') + 1)}`;
  const stated = source.sibling(written);
  const isDoubtful = ON_SOME_MACHINE.test(path) || (folder !== '' && ownFolder.endsWith(`/${folder}`));
  const isThere = !isDoubtful || (await stated.bytes().then(isPng, () => false));
  return (isThere ? stated : source.sibling(path.slice(folder.length))).address;
}
