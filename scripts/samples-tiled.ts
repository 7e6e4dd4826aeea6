import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import type { RoomDefinition, TilesDefinition } from 'tickstage';
import { loadTiledMap } from 'tickstage/formats';
import { messageOf } from '../src/base/errors.js';
import { writeMaps } from './samples-maps.js';
import { openStudio } from './samples-studio.js';
import type { Outcome, Suite } from './samples-suite.js';

/** Maps that may differ, by at most so many levels of 255 in any channel. One that matches must leave the list. */
const EXCEPTIONS: Record<string, { levels: number; reason: string }> = {
  'opacity.tmx': { levels: 1, reason: 'Qt and WebGL round differently where they blend colours' },
};

/** Tiled keeps an infinite map in blocks of so many cells each way. */
const BLOCK_CELLS = 16;

function cornerOfBlock({ tileWidth, tileHeight, grid }: TilesDefinition, column: number, row: number): number[] {
  if (!grid) return [column * tileWidth, row * tileHeight];
  // It is not the block's left corner, but it is where tmxrasterizer 1.8.2 starts.
  if (grid.orientation === 'isometric') return [tileWidth, tileHeight].map((size) => ((column + row) * size) / 2);
  const cells = grid.layOut(tileWidth, tileHeight, 0);
  const [from, to] = [cells.pointAt(0, 0), cells.pointAt(column, row)];
  return [to.x - from.x, to.y - from.y];
}

/** The corner of tmxrasterizer's picture: that of the first block with a tile, less room for the layers' offsets. */
function cornerOf({ layers = [] }: RoomDefinition, infinite: boolean): { left: number; top: number } {
  const all = infinite ? layers.flatMap(({ tiles }) => tiles ?? []) : [];
  let [column, row] = [Infinity, Infinity];
  const block = (cell: number): number => Math.floor(cell / BLOCK_CELLS) * BLOCK_CELLS;
  for (const { cells, columns, start = [0, 0] } of all) {
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] === 0) continue;
      column = Math.min(column, block(start[0] + (i % columns)));
      row = Math.min(row, block(start[1] + Math.floor(i / columns)));
    }
  }
  const [left, top] = column === Infinity ? [0, 0] : cornerOfBlock(all[0], column, row);
  const margin = (axis: number): number => Math.floor(Math.min(0, ...layers.map(({ offset }) => offset?.[axis] ?? 0)));
  return { left: left + margin(0), top: top + margin(1) };
}

function rasterize(file: string, hidden: readonly string[], output: string): PNG {
  const hide = hidden.flatMap((name) => ['--hide-layer', name]);
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync('tmxrasterizer', ['--no-smoothing', ...hide, file, output], { env, stdio: 'pipe' });
  return PNG.sync.read(readFileSync(output));
}

/** Colours count as much as they show, so a clear pixel has none. */
function compare(ours: PNG, theirs: PNG): { pixels: number; levels: number; drawn: number } {
  if (ours.width !== theirs.width || ours.height !== theirs.height) throw new Error('The pictures differ in size.');
  const shown = ({ data }: PNG, at: number, channel: number): number =>
    channel === 3 ? data[at + 3] : Math.round((data[at + channel] * data[at + 3]) / 255);
  const found = { pixels: 0, levels: 0, drawn: 0 };
  for (let at = 0; at < ours.data.length; at += 4) {
    if (theirs.data[at + 3] > 0) found.drawn++;
    if (ours.data.readUInt32LE(at) === theirs.data.readUInt32LE(at)) continue;
    const apart = Math.max(
      ...[0, 1, 2, 3].map((channel) => Math.abs(shown(ours, at, channel) - shown(theirs, at, channel))),
    );
    if (apart > 0) found.pixels++;
    found.levels = Math.max(found.levels, apart);
  }
  return found;
}

function judge(file: string, { pixels, levels, drawn }: ReturnType<typeof compare>): Outcome {
  const allowed = EXCEPTIONS[basename(file)];
  if (pixels === 0 && allowed) return { verdict: 'FAILED', note: 'it matches: take it off the list of exceptions' };
  if (pixels === 0) return { verdict: 'ok', note: drawn ? `${drawn} drawn pixels match` : 'blank in both' };
  const note = `${pixels} pixels differ, by up to ${levels} of 255`;
  if (allowed && levels <= allowed.levels) return { verdict: 'exception', note: `${note}. ${allowed.reason}` };
  return { verdict: 'FAILED', note };
}

/** Compares what the engine draws of a map with what Tiled draws. */
export async function tiledSuite(): Promise<Suite> {
  const scratch = mkdtempSync(join(tmpdir(), 'tickstage-samples-'));
  const studio = await openStudio();

  async function check(file: string): Promise<Outcome> {
    const text = readFileSync(file, 'utf8');
    const orientation = /(?:<map[^>]* orientation=|"orientation":\s*)"(\w+)"/.exec(text)?.[1];
    const loading = loadTiledMap(file, { read: (path) => readFileSync(path) });
    if (orientation === 'oblique') {
      const note = await loading.then(() => 'it loaded', messageOf);
      if (!note.includes(`not "${orientation}"`)) return { verdict: 'FAILED', note };
      return { verdict: 'exception', note: `it is ${orientation}, and is refused by name` };
    }
    const { background: _, layers = [], instances, ...loaded } = await loading;
    // Tiled draws the outlines of shapes. The generated maps have only tile objects, so theirs are compared too.
    const withObjects = file.startsWith(scratch);
    const hidden = withObjects
      ? []
      : layers.flatMap(({ name, tiles, background }) => (tiles || background ? [] : name));
    const theirs = rasterize(file, hidden, join(scratch, 'expected.png'));
    // tmxrasterizer has no camera, so no parallax, and it leaves out the background colour.
    const still = layers.map(({ parallax: _, ...layer }) => layer);
    const room = { ...loaded, layers: still, instances: withObjects ? instances : [] };
    const corner = cornerOf(room, /infinite="1"|"infinite":\s*true/.test(text));
    const ours = await studio.photograph({ room, ...corner, width: theirs.width, height: theirs.height });
    return judge(file, compare(ours, theirs));
  }

  return {
    name: 'Tiled',
    generated: writeMaps(scratch).map((file) => [basename(file), file]),
    takes: (file) => /\.tm[xj]$/.test(file),
    check,
    async close() {
      await studio.close();
      rmSync(scratch, { recursive: true });
    },
  };
}
