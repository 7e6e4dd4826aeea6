import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { createGame, defineObject, type RoomDefinition } from 'tickstage';
import { loadLdtk } from 'tickstage/formats';
import { openStudio, type Studio } from './samples-studio.js';
import type { Outcome, Suite } from './samples-suite.js';

interface Layer {
  __identifier: string;
  __type: string;
  __cWid: number;
  __opacity: number;
  __pxTotalOffsetX: number;
  __pxTotalOffsetY: number;
  __tilesetDefUid: number;
  visible: boolean;
  intGridCsv: number[];
  gridTiles: { px: number[]; src: number[]; f: number; a?: number }[];
  autoLayerTiles: Layer['gridTiles'];
  entityInstances: { __identifier: string; iid: string; px: number[] }[];
}
interface Level {
  identifier: string;
  pxWid: number;
  pxHei: number;
  __bgColor: string;
  externalRelPath: string | null;
  bgRelPath: string | null;
  __bgPos: { topLeftPx: number[]; scale: number[]; cropRect: number[] } | null;
  layerInstances: Layer[];
}
interface Project {
  levels: Level[];
  worlds?: { levels: Level[] }[];
  defs: { tilesets: { uid: number; relPath: string; tileGridSize: number }[] };
}

/** Each translucent tile on a pixel may round differently on a GPU. */
const ROUNDING = 2;

/** Paints the level's colour, and then each tile that the file lists, in order. */
function composite(level: Level, project: Project, folder: string): Uint8Array {
  const { pxWid: width, pxHei: height } = level;
  const colour = Buffer.from(`${level.__bgColor.slice(1)}ff`, 'hex');
  const canvas = Uint8Array.from({ length: width * height * 4 }, (_, at) => colour[at % 4]);
  for (const layer of level.layerInstances.toReversed()) {
    const set = project.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    if (!set || !layer.visible) continue;
    const image = PNG.sync.read(readFileSync(join(folder, set.relPath)));
    const size = set.tileGridSize;
    for (const { px, src, f, a = 1 } of [...layer.gridTiles, ...layer.autoLayerTiles]) {
      for (let pixel = 0; pixel < size * size; pixel++) {
        const [u, v] = [pixel % size, Math.floor(pixel / size)];
        const [x, y] = [px[0] + layer.__pxTotalOffsetX + u, px[1] + layer.__pxTotalOffsetY + v];
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        const from = ((src[1] + (f & 2 ? size - 1 - v : v)) * image.width + src[0] + (f & 1 ? size - 1 - u : u)) * 4;
        const alpha = (image.data[from + 3] / 255) * a * layer.__opacity;
        for (let channel = 0, to = (y * width + x) * 4; channel < 3; channel++, to++) {
          canvas[to] = Math.round(canvas[to] + (image.data[from + channel] - canvas[to]) * alpha);
        }
      }
    }
  }
  return canvas;
}

/** Each entity must be an instance at its place, and each IntGrid cell must have its value. */
function checkWorld(room: RoomDefinition, level: Level): void {
  const names = new Set(room.instances?.map(({ object }) => String(object)));
  const game = createGame({ objects: [...names].map((name) => defineObject({ name })), rooms: [room] });
  game.start();
  for (const layer of level.layerInstances) {
    for (const { __identifier, iid, px } of layer.entityInstances) {
      const me = game.named(iid);
      const wanted = [__identifier, px[0] + layer.__pxTotalOffsetX, px[1] + layer.__pxTotalOffsetY];
      assert.deepEqual([me?.object.name, me?.x, me?.y], wanted);
    }
    if (layer.__type !== 'IntGrid') continue;
    const tiles = game.room.tiles(layer.__identifier);
    const values = layer.intGridCsv.map((_, at) => tiles.get(at % layer.__cWid, Math.floor(at / layer.__cWid)));
    assert.deepEqual(values, layer.intGridCsv);
  }
}

async function check(file: string, studio: Studio): Promise<Outcome> {
  const json = (path: string) => JSON.parse(new TextDecoder().decode(readFileSync(path)));
  const project: Project = json(file);
  const rooms = await loadLdtk(file, { read: (path) => readFileSync(path) });
  const listed = [project, ...(project.worlds ?? [])].flatMap(({ levels }) => levels);
  assert.equal(rooms.length, listed.length);
  let worst = 0;
  for (const [index, whole] of rooms.entries()) {
    const path = listed[index].externalRelPath;
    const level: Level = path ? json(join(dirname(file), path)) : listed[index];
    checkWorld(whole, level);
    // A scaled background image has no one right set of pixels.
    const room = { ...whole, layers: whole.layers?.filter(({ name }) => name !== 'background') };
    const { data } = await studio.photograph({ room, left: 0, top: 0, width: level.pxWid, height: level.pxHei });
    const wanted = composite(level, project, dirname(file));
    const difference = wanted.reduce((most, value, at) => Math.max(most, Math.abs(value - data[at])), 0);
    assert.ok(difference <= ROUNDING, `Level "${level.identifier}" differs by up to ${difference} of 255.`);
    worst = Math.max(worst, difference);
  }
  const how = worst === 0 ? 'exactly' : `to ${worst} of 255`;
  return { verdict: 'ok', note: `${rooms.length} levels match a composite of their tiles ${how}` };
}

export async function ldtkSuite(): Promise<Suite> {
  let studio: Studio | undefined;
  return {
    name: 'LDtk',
    takes: (file) => file.endsWith('.ldtk'),
    async check(file) {
      studio ??= await openStudio();
      return check(file, studio);
    },
    close: async () => studio?.close(),
  };
}
