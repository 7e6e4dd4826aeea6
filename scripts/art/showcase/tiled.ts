import { type Bitmap, noise } from '../bitmap.js';
import { grid, times } from './paint.js';
import { type Plan, THINGS } from './plans.js';
import * as tiles from './tiles.js';

const { TILE } = tiles;
const COLUMNS = 16;
const GROUNDS = '#.,=~';
const HEADER = '<?xml version="1.0" encoding="UTF-8"?>';
const AROUND: tiles.Edges = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy] as const));

type Properties = Record<string, string | number | undefined>;

/** Gathers the tiles that the maps ask for, each once. */
export class TileSet {
  private readonly bitmaps: Bitmap[] = [];
  private readonly ids = new Map<string, number>();
  private readonly animations: string[] = [];

  /** The number by which a map refers to this tile, or to this animation. */
  add(...frames: Bitmap[]): number {
    const key = frames[0].toPng().toString('base64');
    const id = this.ids.get(key) ?? this.bitmaps.length;
    if (!this.ids.has(key)) {
      this.ids.set(key, id);
      this.bitmaps.push(...frames);
      const steps = frames.map((_, i) => `<frame tileid="${id + i}" duration="260"/>`).join('');
      if (frames.length > 1) this.animations.push(` <tile id="${id}"><animation>${steps}</animation></tile>`);
    }
    return id + 1;
  }

  /** Tiled calls a tileset `.tsx` by default, which TypeScript would try to compile. It reads `.xml` just the same. */
  files(): Record<string, Buffer | string> {
    const image = grid(this.bitmaps, COLUMNS);
    const count = (image.height / TILE) * COLUMNS;
    const lines = [
      HEADER,
      `<tileset version="1.10" name="ruins" tilewidth="${TILE}" tileheight="${TILE}" tilecount="${count}" columns="${COLUMNS}">`,
      ` <image source="ruins.png" width="${image.width}" height="${image.height}"/>`,
      ...this.animations,
      '</tileset>\n',
    ];
    return { 'ruins.png': image.toPng(), 'ruins.xml': lines.join('\n') };
  }
}

function propertiesXml(properties: Properties): string {
  const each = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) => `<property name="${name}"${typeof value === 'number' ? ' type="int"' : ''} value="${value}"/>`,
    );
  return each.length > 0 ? `<properties>${each.join('')}</properties>` : '';
}

/** For each tile layer, from the back: the tile of a cell, or 0. */
function tileLayers(rows: readonly string[], set: TileSet): Record<string, (x: number, y: number) => number> {
  const ground = (x: number, y: number): string => {
    const letter = rows[y]?.[x] ?? '#';
    return GROUNDS.includes(letter) ? letter : ground(x - 1, y);
  };
  const isWall = (x: number, y: number): boolean => ground(x, y) === '#';
  const isTop = (x: number, y: number): boolean => isWall(x, y) && isWall(x, y + 1) && isWall(x, y + 2);
  const edges = (x: number, y: number, differs: (x: number, y: number) => boolean): tiles.Edges =>
    AROUND.filter(([dx, dy]) => differs(x + dx, y + dy));
  const shore = (x: number, y: number, same: string): tiles.Edges =>
    edges(x, y, (a, b) => !same.includes(ground(a, b)));
  const variant = (x: number, y: number, count: number): number => Math.floor(noise(x, y) * count);
  return {
    floor: (x, y) => (isWall(x, y) ? 0 : set.add(tiles.paving(variant(x, y, 8)))),
    cover(x, y) {
      if (ground(x, y) === ',') return set.add(tiles.grass(shore(x, y, ',#~'), variant(x, y, 3)));
      return ground(x, y) === '=' ? set.add(tiles.carpet(shore(x, y, '=#'))) : 0;
    },
    litter(x, y) {
      const isLawn = ground(x, y) === ',' && shore(x, y, ',#~').length === 0;
      if (isLawn && noise(y, x) < 0.4) return set.add(tiles.litter.grass[variant(x + 7, y, 5)]);
      return ground(x, y) === '.' && noise(y, x) < 0.09 ? set.add(tiles.litter.paving[variant(x + 7, y, 4)]) : 0;
    },
    water: (x, y) => (ground(x, y) === '~' ? set.add(...times(4, (frame) => tiles.water(shore(x, y, '~'), frame))) : 0),
    shadows(x, y) {
      const walls = edges(x, y, isWall);
      return isWall(x, y) || walls.length === 0 ? 0 : set.add(tiles.shadow(walls));
    },
    walls(x, y) {
      if (isTop(x, y)) return set.add(tiles.wallTop(edges(x, y, (a, b) => !isTop(a, b))));
      return isWall(x, y) ? set.add(tiles.wallFace(isWall(x, y + 1) ? 0 : 1, variant(x, y, 3))) : 0;
    },
    hangings(x, y) {
      const storey = [rows[y + 1]?.[x], rows[y][x]].findIndex((letter) => letter === 'b' || letter === 'v');
      if (storey < 0) return 0;
      return set.add(rows[y + 1 - storey][x] === 'b' ? tiles.banner(storey) : tiles.ivy(storey));
    },
  };
}

function objects(name: string, rows: readonly string[], next: string | undefined): string[] {
  const things = rows.flatMap((row, y) => [...row].flatMap((letter, x) => (THINGS[letter] ? [{ letter, x, y }] : [])));
  const pillars = things.filter(({ letter }) => letter === 'P');
  return things.map(({ letter, x, y }, index) => {
    const [type, given] = THINGS[letter];
    const properties: Properties = { ...given };
    const distances = pillars.map((pillar) => Math.hypot(pillar.x - x, pillar.y - y));
    // A monster belongs to the ward of the nearest pillar.
    if ('sfhP'.includes(letter)) properties.ward = `${name}-${distances.indexOf(Math.min(...distances)) + 1}`;
    if (letter === 'G') Object.assign(properties, { to: next, locks: pillars.length });
    const label = '@CGW'.includes(letter) ? ` name="${type}"` : '';
    const place = `x="${(x + 0.5) * TILE}" y="${y * TILE + ('Gt'.includes(letter) ? TILE : 12)}"`;
    return `  <object id="${index + 1}"${label} type="${type}" ${place}>${propertiesXml(properties)}<point/></object>`;
  });
}

/** A plan as a TMX file. */
export function exportMap(name: string, { rows: drawing, tint, next, ...properties }: Plan, set: TileSet): string {
  const rows = drawing.trim().split(/\s+/);
  const ragged = rows.findIndex((row) => row.length !== rows[0].length);
  if (ragged >= 0) throw new Error(`Row ${ragged} of plan "${name}" is not as long as the first.`);
  const size = `width="${rows[0].length}" height="${rows.length}"`;
  const layers = Object.entries(tileLayers(rows, set)).map(([layer, tileAt], index) => {
    const csv = rows.map((row, y) => times(row.length, (x) => tileAt(x, y)).join(',')).join(',\n');
    // Tiled washes out translucent tiles when it tints them.
    const colour = layer === 'shadows' ? '' : ` tintcolor="${tint}"`;
    return ` <layer id="${index + 1}" name="${layer}" ${size}${colour}>\n  <data encoding="csv">\n${csv}\n</data>\n </layer>`;
  });
  const placed = objects(name, rows, next);
  return [
    HEADER,
    `<map version="1.10" orientation="orthogonal" renderorder="right-down" ${size} tilewidth="${TILE}" tileheight="${TILE}" infinite="0" backgroundcolor="#1d1830" nextlayerid="${layers.length + 4}" nextobjectid="${placed.length + 1}">`,
    ` ${propertiesXml(properties)}`,
    ' <tileset firstgid="1" source="ruins.xml"/>',
    ...layers,
    ` <objectgroup id="${layers.length + 1}" name="marks"/>`,
    ` <objectgroup id="${layers.length + 2}" name="instances">`,
    ...placed,
    ' </objectgroup>',
    ` <objectgroup id="${layers.length + 3}" name="air"/>`,
    '</map>\n',
  ].join('\n');
}
