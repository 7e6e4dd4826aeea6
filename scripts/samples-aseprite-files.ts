import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import type { FrameDefinition } from 'tickstage';
import { loadAseprite } from 'tickstage/formats';
import { flattenFrames } from '../src/formats/aseprite/flatten.js';
import { parseAsepriteFile } from '../src/formats/aseprite/parse.js';
import { Source } from '../src/formats/source.js';
import type { Outcome, Suite } from './samples-suite.js';

const EXTENSION = /\.ase(prite)?$/;

/** The colour of a clear pixel does not count. */
function countDifferences(ours: Uint8Array, theirs: Uint8Array): number {
  assert.equal(ours.length, theirs.length, 'The sizes differ.');
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    if (ours[at + 3] + theirs[at + 3] > 0 && [0, 1, 2, 3].some((i) => ours[at + i] !== theirs[at + i])) count++;
  }
  return count;
}

function cut(image: string, { x, y, width, height }: FrameDefinition): Uint8Array {
  const part = new PNG({ width, height });
  PNG.bitblt(PNG.sync.read(Buffer.from(image.split(',')[1], 'base64')), part, x, y, width, height, 0, 0);
  return part.data;
}

/** Each frame must equal the PNG that Aseprite exported of it, and each sprite must show only frames of its tag. */
async function check(file: string): Promise<Outcome> {
  const sprites = await loadAseprite(file, { read: (path) => readFileSync(path) });
  // Frames outside all tags are in no sprite, so these come from the flattener itself.
  const source = Source.of(file, {});
  const document = parseAsepriteFile(source, readFileSync(file));
  const frames = flattenFrames(source, document);
  sprites.forEach(({ name, image, frames: listed }, index) => {
    const { from = 0, to = frames.length - 1 } = document.tags[index] ?? {};
    for (const frame of listed as FrameDefinition[]) {
      const shown = cut(frame.image ?? image, frame);
      const isOfTag = frames.slice(from, to + 1).some((each) => countDifferences(shown, each) === 0);
      assert.ok(isOfTag, `${name} shows a frame that is not in its tag.`);
    }
  });
  let compared = 0;
  frames.forEach((frame, index) => {
    const suffixes = [`_${String(index + 1).padStart(2, '0')}`, ...(index === 0 ? [''] : [])];
    const png = suffixes.map((suffix) => file.replace(EXTENSION, `${suffix}.png`)).find(existsSync);
    if (!png) return;
    const differences = countDifferences(frame, PNG.sync.read(readFileSync(png)).data);
    assert.equal(differences, 0, `Frame ${index + 1} differs from its PNG in ${differences} pixels.`);
    compared++;
  });
  const note =
    compared > 0 ? `${compared} of ${frames.length} frames have a PNG, and equal it` : 'loads; it has no PNG';
  return { verdict: 'ok', note };
}

export async function asepriteFileSuite(): Promise<Suite> {
  return { name: 'Aseprite files', takes: (file) => EXTENSION.test(file), check };
}
