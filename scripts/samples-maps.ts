import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';

// Maps for what the samples of other people do not show.

/** No two pixels near each other are alike, so that any shift, flip or turn shows. */
function noise(width: number, height: number): Buffer {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const texel = [(x * 37 + y * 11) % 256, (y * 53 + x * 5) % 256, (x * y * 7 + width) % 256, i % 13 ? 255 : 0];
    png.data.set(i % 7 === 3 ? [255, 0, 255, 255] : texel, i * 4);
  }
  return PNG.sync.write(png);
}

const IMAGES = { 'sheet.png': [48, 48], 'tall.png': [10, 22], 'wide.png': [20, 6] } as const;
const image = (name: keyof typeof IMAGES, more = ''): string =>
  `<image source="${name}" width="${IMAGES[name][0]}" height="${IMAGES[name][1]}" ${more}/>`;

const set = (width = 8, height = 8, attributes = '', inner = image('sheet.png')): string =>
  `<tileset firstgid="1" name="set" tilewidth="${width}" tileheight="${height}" ${attributes}>${inner}</tileset>`;

/** Six by six cells, which go through all eight flips of so many tiles, with some gaps. */
function cells(tiles: number, gap = 5): number[] {
  return Array.from({ length: 36 }, (_, i) => (i % gap === 1 ? 0 : (i % 8) * 2 ** 29 + 1 + (i % tiles)));
}

const layer = (data: number[], attributes = ''): string =>
  `<layer name="tiles" width="6" height="6" ${attributes}><data encoding="csv">${data}</data></layer>`;

const map = (body: string, attributes = ''): string =>
  `<map version="1.8" orientation="orthogonal" width="6" height="6" tilewidth="8" tileheight="8" ${attributes}>${body}</map>`;

function chunk(x: number, y: number): string {
  const data = gzipSync(Uint32Array.from({ length: 256 }, (_, i) => cells(30)[i % 36])).toString('base64');
  return `<chunk x="${x}" y="${y}" width="16" height="16">${data}</chunk>`;
}

function tileObjects(alignment: string): string {
  const objects = Array.from({ length: 16 }, (_, i) => {
    const place = `x="${40 + (i % 4) * 56}" y="${40 + (i >> 2) * 56}" rotation="${(i >> 2) * 90}"`;
    const size = i % 3 ? 'width="8" height="12"' : 'width="16" height="24"';
    return `<object id="${i + 1}" type="thing" gid="${(i % 4) * 2 ** 30 + 2}" ${place} ${size}/>`;
  });
  const tiles = set(8, 12, `objectalignment="${alignment}"`, `<tileoffset x="2" y="-1"/>${image('sheet.png')}`);
  const body = `${tiles}<objectgroup name="things">${objects.join('')}</objectgroup>`;
  return map(body).replace('width="6" height="6"', 'width="32" height="32"');
}

const COLLECTION = `<tile id="0">${image('tall.png')}</tile><tile id="1">${image('wide.png')}</tile>`;
const MAPS: Record<string, string> = {
  'flips.tmx': map(set() + layer(cells(35))),
  'margin-spacing.tmx': map(set(8, 8, 'margin="3" spacing="1"') + layer(cells(25))),
  'tile-offset.tmx': map(set(8, 8, '', `<tileoffset x="3" y="-5"/>${image('sheet.png')}`) + layer(cells(7))),
  'small-tiles.tmx': map(set(4, 6) + layer(cells(7))),
  'collection.tmx': map(set(20, 22, 'columns="0"', COLLECTION) + layer(cells(2, 3))),
  'colour-key.tmx': map(set(8, 8, '', image('sheet.png', 'trans="ff00ff"')) + layer(cells(7))),
  'groups.tmx': map(
    `${set()}${layer(cells(3))}<group offsetx="-5" offsety="2"><group offsetx="1" offsety="7">
      ${layer(cells(5, 2), 'offsetx="-2" offsety="1"')}</group></group><group visible="0">${layer(cells(9))}</group>`,
  ),
  'image-layers.tmx': map(
    ['repeatx="1" offsetx="4" offsety="3"', 'repeaty="1" offsetx="7" offsety="2"', 'offsetx="20" offsety="25"']
      .map((attributes) => `<imagelayer name="picture" ${attributes}>${image('tall.png')}</imagelayer>`)
      .join(''),
  ),
  'infinite.tmx': map(
    `${set()}<layer name="tiles" width="6" height="6"><data encoding="base64" compression="gzip">
      ${chunk(-16, -32)}${chunk(16, 0)}</data></layer>`,
    'infinite="1"',
  ),
  'tint.tmx': map(`${set()}<group tintcolor="#ff80c0">${layer(cells(7), 'tintcolor="#40ffc0"')}</group>`),
  'opacity.tmx': map(`${set()}${layer(cells(3))}<group opacity="0.8">${layer(cells(7, 3), 'opacity="0.5"')}</group>`),
};
for (const order of ['right-down', 'right-up', 'left-down', 'left-up']) {
  MAPS[`oversize-${order}.tmx`] = map(set(12, 16) + layer(cells(11)), `renderorder="${order}"`);
}
for (const alignment of ['unspecified', 'topleft', 'center', 'bottom', 'right']) {
  MAPS[`objects-${alignment}.tmx`] = tileObjects(alignment);
}

/** The same map with other cells, of 16×8 unless told. */
function onGrid(text: string, orientation: string, attributes = '', size = 'tilewidth="16" tileheight="8"'): string {
  return text.replace('"orthogonal"', `"${orientation}" ${attributes}`).replace('tilewidth="8" tileheight="8"', size);
}

const unturned = (data: number[]): number[] => data.map((cell) => (cell & ~(2 ** 29)) >>> 0);
const OFFSET_SET = set(16, 12, '', `<tileoffset x="3" y="-2"/>${image('sheet.png')}`);
MAPS['isometric.tmx'] = onGrid(map(set(16, 16) + layer(cells(9))), 'isometric', 'renderorder="left-up"');
MAPS['isometric-oblong.tmx'] = onGrid(
  map(OFFSET_SET + layer(cells(11), 'offsetx="3" offsety="-4"')),
  'isometric',
).replaceAll('width="6" height="6"', 'width="9" height="4"');
MAPS['isometric-infinite.tmx'] = onGrid(MAPS['infinite.tmx'], 'isometric');
MAPS['isometric-objects.tmx'] = onGrid(tileObjects('unspecified'), 'isometric');
for (const axis of ['x', 'y']) {
  for (const index of ['odd', 'even']) {
    const stagger = `staggeraxis="${axis}" staggerindex="${index}"`;
    const hexagons = (text: string): string =>
      onGrid(text, 'hexagonal', `${stagger} hexsidelength="6"`, 'tilewidth="14" tileheight="12"');
    MAPS[`staggered-${axis}-${index}.tmx`] = onGrid(map(OFFSET_SET + layer(cells(11))), 'staggered', stagger);
    MAPS[`hexagonal-${axis}-${index}.tmx`] = hexagons(map(set(16, 16) + layer(unturned(cells(9)))));
  }
}
MAPS['staggered-odd-size.tmx'] = onGrid(MAPS['flips.tmx'], 'staggered', '', 'tilewidth="9" tileheight="7"');
MAPS['staggered-infinite.tmx'] = onGrid(MAPS['infinite.tmx'], 'staggered', 'staggeraxis="x"');
MAPS['hexagonal-odd-side.tmx'] = onGrid(map(set() + layer(unturned(cells(9)))), 'hexagonal', 'hexsidelength="3"');
MAPS['hexagonal-objects.tmx'] = onGrid(
  tileObjects('unspecified'),
  'hexagonal',
  'hexsidelength="4"',
  'tilewidth="8" tileheight="12"',
);
MAPS['hexagonal-turns.tmx'] = onGrid(
  map(set(12, 16) + layer(cells(9).map((cell, i) => cell && cell + (i % 3 ? 2 ** 28 : 0)))),
  'hexagonal',
  'hexsidelength="12"',
  'tilewidth="24" tileheight="24"',
);

/** Overlapping tile objects with all flips, many at one y. Every third has a class, and so is an instance. */
function crowd(attributes = '', place = (i: number) => [24 + ((i * 7) % 20), 24 + ((i * 5) % 4) * 6]): string {
  const objects = Array.from({ length: 24 }, (_, i) => {
    const [x, y] = place(i);
    const gid = (i % 8) * 2 ** 29 + 1 + (i % 7);
    const more = `${i % 3 === 1 ? 'type="thing"' : ''} ${i === 9 ? 'visible="0"' : ''}`;
    return `<object id="${i + 1}" gid="${gid}" x="${x}" y="${y}" width="8" height="12" ${more}/>`;
  });
  const body = `${set(8, 12)}<objectgroup name="things" ${attributes}>${objects.join('')}</objectgroup>`;
  return map(body).replace('width="6" height="6"', 'width="8" height="8"');
}

MAPS['scenery.tmx'] = tileObjects('center').replaceAll('type="thing"', '');
MAPS['scenery-diagonal.tmx'] = MAPS['objects-right.tmx'].replace(
  / gid="(\d+)"/g,
  (_, gid) => ` gid="${Number(gid) + 2 ** 29}"`,
);
MAPS['scenery-by-y.tmx'] = crowd('offsetx="3" offsety="-2" tintcolor="#ff00ff"');
MAPS['scenery-by-index.tmx'] = crowd('draworder="index"');
// tmxrasterizer 1.8.2 sorts by the map's y, and the editor by the screen's. Here they agree.
MAPS['scenery-isometric.tmx'] = onGrid(
  crowd('', (i) => [16 + (i % 5) * 4, 16 + (i % 5) * 2]),
  'isometric',
);
MAPS['old-positions.tmx'] = map(
  `${set()}${layer(cells(7).slice(0, 12), 'x="2" y="1"').replace('width="6" height="6"', 'width="4" height="3"')}
    <imagelayer name="picture" x="5" y="9">${image('tall.png')}</imagelayer>`,
);
MAPS['embedded-image.tmx'] = map(
  `<tileset firstgid="1" name="set" tilewidth="10" tileheight="22"><tile id="0"><image format="png">
    <data encoding="base64">${noise(10, 22).toString('base64')}</data></image></tile></tileset>${layer(cells(1))}`,
);

/** Writes the maps and their images into a folder, and gives the maps' paths. */
export function writeMaps(folder: string): string[] {
  for (const [name, [width, height]] of Object.entries(IMAGES)) writeFileSync(join(folder, name), noise(width, height));
  for (const [name, text] of Object.entries(MAPS)) writeFileSync(join(folder, name), text);
  return Object.keys(MAPS).map((name) => join(folder, name));
}
