import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import type { RoomDefinition, TilesDefinition } from 'tickstage';
import { loadTiledMap, type TiledDetails } from 'tickstage/formats';
import { messageOf } from '../src/base/errors.js';
import { writeMaps } from './samples-maps.js';
import { openStudio } from './samples-studio.js';
import type { Outcome, Suite } from './samples-suite.js';

const ROUNDING_LEVELS = 2;
const BLENDING = 'Qt and WebGL round differently where they blend colours';
const SAMPLING = 'Qt and WebGL take different texels where a turned or stretched tile falls between two';

/**
 * Maps that may differ, by at most so many levels of 255 in any channel, save for a number of `strays`, which may
 * differ by more than rounding. One that matches must leave the list.
 */
const EXCEPTIONS: Record<string, { levels: number; strays?: number; reason: string } | null> = {
  'opacity.tmx': { levels: 1, reason: BLENDING },
  'isometric_grass_and_water.tmx': { levels: 2, reason: BLENDING },
  'isometric_staggered_grass_and_water.tmx': { levels: 1, reason: BLENDING },
  'sewers.tmx': { levels: 1, reason: BLENDING },
  // Its namesake matches.
  'sewer_automap/sewers.tmx': null,
  'rule_006.tmx': { levels: 1, reason: BLENDING },
  'sandbox2.tmx': { levels: 2, reason: BLENDING },
  'sandbox.tmx': { levels: 2, strays: 700, reason: SAMPLING },
  'test_hexagonal_tile_60x60x30.tmx': { levels: 2, strays: 150, reason: SAMPLING },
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

function rasterize(file: string, hidden: readonly string[], scratch: string): PNG {
  const output = join(scratch, 'expected.png');
  const hide = hidden.flatMap((name) => ['--hide-layer', name]);
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  // tmxrasterizer 1.8.2 cannot read templates, but the editor can write a map without them.
  const map = /template(="|":)/.test(readFileSync(file, 'utf8')) ? join(scratch, 'detached.tmx') : file;
  if (map !== file) execFileSync('tiled', ['--export-map', '--detach-templates', file, map], { env, stdio: 'pipe' });
  execFileSync('tmxrasterizer', ['--no-smoothing', ...hide, map, output], { env, stdio: 'pipe' });
  return PNG.sync.read(readFileSync(output));
}

/** Colours count as much as they show, so a clear pixel has none. */
function compare(ours: PNG, theirs: PNG): { pixels: number; levels: number; beyondRounding: number; drawn: number } {
  if (ours.width !== theirs.width || ours.height !== theirs.height) throw new Error('The pictures differ in size.');
  const shown = ({ data }: PNG, at: number, channel: number): number =>
    channel === 3 ? data[at + 3] : Math.round((data[at + channel] * data[at + 3]) / 255);
  const found = { pixels: 0, levels: 0, beyondRounding: 0, drawn: 0 };
  for (let at = 0; at < ours.data.length; at += 4) {
    if (theirs.data[at + 3] > 0) found.drawn++;
    if (ours.data.readUInt32LE(at) === theirs.data.readUInt32LE(at)) continue;
    const apart = Math.max(
      ...[0, 1, 2, 3].map((channel) => Math.abs(shown(ours, at, channel) - shown(theirs, at, channel))),
    );
    if (apart > 0) found.pixels++;
    if (apart > ROUNDING_LEVELS) found.beyondRounding++;
    found.levels = Math.max(found.levels, apart);
  }
  return found;
}

function judge(file: string, { pixels, levels, beyondRounding, drawn }: ReturnType<typeof compare>): Outcome {
  const inFolder = `${basename(dirname(file))}/${basename(file)}`;
  const allowed = EXCEPTIONS[inFolder in EXCEPTIONS ? inFolder : basename(file)];
  if (pixels === 0 && allowed) return { verdict: 'FAILED', note: 'it matches: take it off the list of exceptions' };
  if (pixels === 0) return { verdict: 'ok', note: drawn ? `${drawn} drawn pixels match` : 'blank in both' };
  const note = `${pixels} of ${drawn} pixels differ, by up to ${levels} of 255, and ${beyondRounding} by more than ${ROUNDING_LEVELS}`;
  if (allowed && (allowed.strays ? beyondRounding <= allowed.strays : levels <= allowed.levels))
    return { verdict: 'exception', note: `${note}. ${allowed.reason}` };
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
    const { background: _, layers = [], instances = [], ...loaded } = await loading;
    // Tiled draws the outlines of shapes, so only the object layers that hold nothing but tiles are compared.
    const { objects }: TiledDetails = Object(loaded.properties).tiled;
    const hidden = new Set([...instances, ...objects].flatMap(({ sprite, layer }) => (sprite ? [] : (layer ?? []))));
    const theirs = rasterize(file, [...hidden], scratch);
    // tmxrasterizer has no camera, so no parallax, and it leaves out the background colour.
    const still = layers.map(({ parallax: _, ...layer }) =>
      hidden.has(layer.name) ? { ...layer, visible: false } : layer,
    );
    const room = { ...loaded, layers: still, instances: instances.filter(({ layer = '' }) => !hidden.has(layer)) };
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
