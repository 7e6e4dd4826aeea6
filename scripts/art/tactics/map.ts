import { noise } from '../bitmap.js';
import { grid } from '../showcase/paint.js';
import { CLIFF, ground, TILE_HEIGHT, TILE_WIDTH } from './ground.js';
import { PROP_HEIGHT, props } from './props.js';

// Columns run down to the right, and rows down to the left.
const PLAN = [
  'PO.:h..PC',
  'O..o..i..',
  '."i:..".B',
  'I..:.B...',
  '~~~=~~,~~',
  '...:...""',
  'C".:k..B.',
  '..a:.....',
  'P..:m..".',
];
const GROUND: Record<string, keyof typeof ground> = {
  ':': 'road',
  o: 'road',
  '=': 'bridge',
  '"': 'brush',
  '~': 'water',
  ',': 'ford',
};
const PROPS: Record<string, keyof typeof props> = { O: 'oak', C: 'cherry', P: 'pine', B: 'boulder', I: 'pillar' };
const UNITS: Record<string, string> = { k: 'knight', a: 'archer', m: 'mage', i: 'imp', o: 'ogre', h: 'hexer' };
const PROPERTIES = { brush: { cost: 2, cover: 1 }, ford: { cost: 2 }, water: { cost: 99 } };

const groundTiles = Object.values(ground).flat();
const idOf = (kind: keyof typeof ground): number => groundTiles.indexOf(ground[kind][0]);

function tileSet(name: string, firstId: number, count: number, height: number, inner: string[]): string[] {
  const size = `tilewidth="${TILE_WIDTH}" tileheight="${height}"`;
  return [
    ` <tileset firstgid="${firstId}" name="${name}" ${size} tilecount="${count}" columns="${count}">`,
    `  <image source="${name}.png" width="${count * TILE_WIDTH}" height="${height}"/>`,
    ...inner.map((line) => `  ${line}`),
    ' </tileset>',
  ];
}

function specialTile([kind, properties]: [string, Record<string, number>]): string {
  const [id, { length }] = [idOf(kind as 'water'), ground[kind as 'water']];
  const fields = Object.entries(properties).map(
    ([name, value]) => `<property name="${name}" type="int" value="${value}"/>`,
  );
  const frames = Array.from({ length }, (_, frame) => `<frame tileid="${id + frame}" duration="160"/>`);
  const animation = length > 1 ? `<animation>${frames.join('')}</animation>` : '';
  return `<tile id="${id}"><properties>${fields.join('')}</properties>${animation}</tile>`;
}

function layer(
  id: number,
  name: string,
  cellOf: (mark: string, column: number, row: number) => number,
  inner: string[] = [],
): string[] {
  const rows = PLAN.map((line, row) => [...line].map((mark, column) => cellOf(mark, column, row)).join());
  return [
    ` <layer id="${id}" name="${name}" width="${PLAN.length}" height="${PLAN.length}">`,
    ...inner,
    `  <data encoding="csv">\n${rows.join(',\n')}\n</data>`,
    ' </layer>',
  ];
}

/** Light and dark grass alternate, so that cells are easy to count. */
function groundAt(mark: string, column: number, row: number): number {
  return 1 + (mark in GROUND ? idOf(GROUND[mark]) : ((column + row) % 2) + 2 * Math.floor(noise(column, row) * 4));
}

/** Tiled measures an isometric map's objects in tile heights, along both axes. */
const objects = Object.entries(UNITS)
  .flatMap(([letter, type]) =>
    PLAN.flatMap((line, row) => [...line].flatMap((mark, column) => (mark === letter ? [{ type, column, row }] : []))),
  )
  .map(({ type, column, row }, index) => {
    const place = `x="${(column + 0.5) * TILE_HEIGHT}" y="${(row + 0.5) * TILE_HEIGHT}"`;
    return `  <object id="${index + 1}" type="${type}" ${place}><point/></object>`;
  });

const firstProp = groundTiles.length + 1;
const map = [
  '<?xml version="1.0" encoding="UTF-8"?>',
  `<map version="1.10" orientation="isometric" renderorder="right-down" width="${PLAN.length}" height="${PLAN.length}" ` +
    `tilewidth="${TILE_WIDTH}" tileheight="${TILE_HEIGHT}" infinite="0" nextlayerid="4" nextobjectid="${objects.length + 1}">`,
  ...tileSet('ground', 1, groundTiles.length, TILE_HEIGHT + CLIFF, [
    `<tileoffset x="0" y="${CLIFF}"/>`,
    ...Object.entries(PROPERTIES).map(specialTile),
  ]),
  ...tileSet('props', firstProp, Object.keys(props).length, PROP_HEIGHT, []),
  ...layer(1, 'ground', groundAt),
  ...layer(2, 'props', (mark) => (mark in PROPS ? firstProp + Object.keys(props).indexOf(PROPS[mark]) : 0), [
    '  <properties><property name="sort" value="y"/></properties>',
  ]),
  ' <objectgroup id="3" name="instances">',
  ...objects,
  ' </objectgroup>',
  '</map>\n',
];

export const mapFiles = {
  'island.tmx': map.join('\n'),
  'ground.png': grid(groundTiles, groundTiles.length).toPng(),
  'props.png': grid(Object.values(props), Object.keys(props).length).toPng(),
};
