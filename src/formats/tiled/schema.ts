import * as v from 'valibot';
import { Count, Integer, listOf, oneOf, Positive, Real, Text } from '../checking.js';
import { MAX_MAP_MEASURE } from '../limits.js';
import { Colour, Properties, Tint } from './properties.js';

// Tiled's JSON format. XML files are first put into the same shape, so one reading serves both.

const Measure = v.pipe(
  Real,
  v.check((value) => Math.abs(value) <= MAX_MAP_MEASURE, `within the limit of ±${MAX_MAP_MEASURE}`),
);
const Flag = v.pipe(
  v.picklist([0, 1, '0', '1'], '0 or 1'),
  v.transform((value) => Number(value) === 1),
);
const Switch = v.union([v.boolean(), Flag], 'true or false');
const Points = v.optional(v.array(v.object({ x: Measure, y: Measure }), 'a list'));
const Gid = v.pipe(Count, v.maxValue(0xffffffff, 'a tile number of 32 bits'));
/** Tiled 1.9 wrote `class`; versions before and after it write `type`. */
const classFields = { class: v.optional(Text), type: v.optional(Text) };
const imageFields = {
  image: v.optional(Text),
  imagewidth: v.optional(Count),
  imageheight: v.optional(Count),
  transparentcolor: Colour,
};

/** Without defaults, since what an object leaves out comes from its template. */
const MapObject = v.object({
  ...classFields,
  id: v.optional(Count),
  name: v.optional(Text),
  template: v.optional(Text),
  gid: v.optional(Gid),
  x: v.optional(Measure),
  y: v.optional(Measure),
  width: v.optional(Measure),
  height: v.optional(Measure),
  rotation: v.optional(Measure),
  opacity: v.optional(Measure),
  visible: v.optional(Switch),
  point: v.optional(Switch),
  ellipse: v.optional(Switch),
  capsule: v.optional(Switch),
  polygon: Points,
  polyline: Points,
  text: v.optional(v.object({ text: v.optional(Text, '') })),
  properties: Properties,
});

const Tile = v.object({
  ...classFields,
  ...imageFields,
  id: Count,
  x: v.optional(Count, 0),
  y: v.optional(Count, 0),
  width: v.optional(Count),
  height: v.optional(Count),
  animation: listOf(v.object({ tileid: Count, duration: Count })),
  objectgroup: v.optional(v.object({ objects: listOf(MapObject), properties: Properties })),
  properties: Properties,
});

export const Tileset = v.object({
  ...imageFields,
  name: v.optional(Text, ''),
  tilewidth: Count,
  tileheight: Count,
  margin: v.optional(Count, 0),
  spacing: v.optional(Count, 0),
  tileoffset: v.optional(v.object({ x: v.optional(Measure, 0), y: v.optional(Measure, 0) }), {}),
  objectalignment: v.optional(
    oneOf(
      ...(['unspecified', 'topleft', 'top', 'topright', 'left', 'center', 'right'] as const),
      ...(['bottomleft', 'bottom', 'bottomright'] as const),
    ),
    'unspecified',
  ),
  tilerendersize: v.optional(oneOf('tile', 'grid')),
  fillmode: v.optional(oneOf('stretch', 'preserve-aspect-fit'), 'stretch'),
  tiles: listOf(Tile),
});
const ExternalTileset = v.object({ firstgid: Positive, source: Text });
const InlineTileset = v.object({ firstgid: Positive, ...Tileset.entries });
const TilesetEntry = v.lazy((input) => ('source' in Object(input) ? ExternalTileset : InlineTileset));

/** Its items are checked as they are copied, which is many times faster. */
const Data = v.optional(
  v.custom<string | unknown[]>((data) => typeof data === 'string' || Array.isArray(data), 'text or a list'),
);
const Chunk = v.object({ x: Integer, y: Integer, width: Positive, height: Positive, data: Data });

const LayerFields = v.object({
  ...imageFields,
  type: oneOf('tilelayer', 'objectgroup', 'imagelayer', 'group'),
  name: v.optional(Text, ''),
  class: v.optional(Text),
  /** Old files only: an image layer's offset, or a tile layer's first cell. */
  x: v.optional(Measure, 0),
  y: v.optional(Measure, 0),
  mode: v.optional(Text, 'normal'),
  offsetx: v.optional(Measure),
  offsety: v.optional(Measure),
  parallaxx: v.optional(Measure, 1),
  parallaxy: v.optional(Measure, 1),
  opacity: v.optional(Measure, 1),
  visible: v.optional(Switch, true),
  tintcolor: Tint,
  properties: Properties,
  width: v.optional(Count),
  height: v.optional(Count),
  encoding: v.optional(oneOf('csv', 'base64')),
  compression: v.optional(oneOf('zlib', 'gzip', 'zstd', '')),
  data: Data,
  chunks: listOf(Chunk),
  draworder: v.optional(oneOf('topdown', 'index')),
  objects: listOf(MapObject),
  repeatx: v.optional(Switch),
  repeaty: v.optional(Switch),
});
export type Layer = v.InferOutput<typeof LayerFields> & { layers: Layer[] };
const Layer: v.GenericSchema<unknown, Layer> = v.object({
  ...LayerFields.entries,
  layers: listOf(v.lazy(() => Layer)),
});

export const TiledMap = v.object({
  class: v.optional(Text),
  orientation: oneOf('orthogonal', 'isometric', 'staggered', 'hexagonal'),
  staggeraxis: v.optional(oneOf('x', 'y'), 'y'),
  staggerindex: v.optional(oneOf('odd', 'even'), 'odd'),
  hexsidelength: v.optional(Count, 0),
  renderorder: v.optional(oneOf('right-down', 'right-up', 'left-down', 'left-up'), 'right-down'),
  width: Count,
  height: Count,
  tilewidth: Positive,
  tileheight: Positive,
  infinite: v.optional(Switch, false),
  backgroundcolor: Colour,
  parallaxoriginx: v.optional(Measure, 0),
  parallaxoriginy: v.optional(Measure, 0),
  properties: Properties,
  tilesets: listOf(TilesetEntry),
  layers: v.array(Layer, 'a list'),
});

export const Template = v.object({ tileset: v.optional(ExternalTileset), object: MapObject });

export type TiledMap = v.InferOutput<typeof TiledMap>;
export type Tileset = v.InferOutput<typeof Tileset>;
export type Tile = v.InferOutput<typeof Tile>;
export type MapObject = v.InferOutput<typeof MapObject>;
export type Chunk = v.InferOutput<typeof Chunk>;
export type Template = v.InferOutput<typeof Template>;
