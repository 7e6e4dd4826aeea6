import { PNG } from 'pngjs';
import { createGame, defineObject } from 'tickstage';
import { loadAseprite, loadTiledMap } from 'tickstage/formats';

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];

export function png(width, height) {
  return PNG.sync.write(new PNG({ width, height }));
}

/** Reads from a table of files. Whatever is neither text nor bytes is written as JSON. */
export function reader(files) {
  return (file) => {
    const content = files[file];
    if (content === undefined) throw new Error('no such file');
    return typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content);
  };
}

export const TILES = `<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8">
  <image source="ground.png" width="32" height="16"/></tileset>`;

/** A map of 2×2 cells of 8 pixels, unless the attributes say otherwise. */
export function tmx(body, attributes = {}) {
  const all = { orientation: 'orthogonal', width: 2, height: 2, tilewidth: 8, tileheight: 8, ...attributes };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${written.join(' ')}>\n${body}\n</map>\n`;
}

export function tmj(layers, fields = {}) {
  const tilesets = [
    { firstgid: 1, name: 'ground', tilewidth: 8, tileheight: 8, image: 'ground.png', imagewidth: 32, imageheight: 16 },
  ];
  const size = { width: 2, height: 2, tilewidth: 8, tileheight: 8 };
  return { type: 'map', orientation: 'orthogonal', ...size, tilesets, layers, ...fields };
}

export function csvLayer(name, cells = '1,2,3,4', attributes = '', inner = '') {
  return `<layer name="${name}" ${attributes}>${inner}<data encoding="csv">\n${cells}\n</data></layer>`;
}

/** Each is a name, a value and perhaps a type. */
export function properties(...list) {
  const one = ([name, value, type = 'string']) => `<property name="${name}" type="${type}" value="${value}"/>`;
  return `<properties>${list.map(one).join('')}</properties>`;
}

export function loadMap(map, files = {}): Promise<any> {
  const name = typeof map === 'string' ? 'cave.tmx' : 'cave.tmj';
  return loadTiledMap(name, { read: reader({ [name]: map, ...files }) });
}

export function loadObjects(objects, files = {}, tiles = TILES) {
  return loadMap(tmx(`${tiles}<objectgroup name="things">${objects}</objectgroup>`), files);
}

export function cellsOf(room, layer = 0) {
  return [...room.layers[layer].tiles.cells];
}

/** A started game in that room, with objects that have these names or definitions. */
export function play(room, ...objects): any {
  const game = createGame({
    rooms: [room],
    objects: objects.map((object) => defineObject(typeof object === 'string' ? { name: object } : object)),
  });
  game.start();
  return game;
}

/** What Aseprite exports for a strip of 8×8 frames. */
export function sheet(durations, meta = {}): any {
  const frames = durations.map((duration, index) => ({
    filename: `hero ${index}.aseprite`,
    frame: { x: index * 8, y: 0, w: 8, h: 8 },
    rotated: false,
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w: 8, h: 8 },
    sourceSize: { w: 8, h: 8 },
    duration,
  }));
  return { frames, meta: { image: 'hero.png', size: { w: durations.length * 8, h: 8 }, ...meta } };
}

export function loadSheet(data): Promise<any[]> {
  return loadAseprite('art/hero.json', { read: reader({ 'art/hero.json': data }) });
}
