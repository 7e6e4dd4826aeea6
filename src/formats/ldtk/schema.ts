import * as v from 'valibot';
import { Count, Integer, listOf, oneOf, Positive, Real, Text } from '../checking.js';
import { MAX_CANVAS_SIDE, MAX_INT_GRID_VALUE } from '../limits.js';

// The fields of LDtk's JSON that a game needs. Those that came after version 0.6 are optional.

/** Far enough for any level, and small enough that sums of places stay exact. */
const MAX_COORDINATE = 2 ** 30;
const IN_RANGE = `within ±${MAX_COORDINATE}`;
const Place = v.pipe(Real, v.minValue(-MAX_COORDINATE, IN_RANGE), v.maxValue(MAX_COORDINATE, IN_RANGE));
const Pair = v.tuple([Place, Place], 'two numbers');
const Side = v.pipe(Positive, v.maxValue(MAX_CANVAS_SIDE, `at most ${MAX_CANVAS_SIDE}`));
const Name = v.pipe(Text, v.nonEmpty('a name'));
const Flag = v.boolean('true or false');

export const Colour = v.pipe(
  Text,
  v.regex(/^#[\da-f]{6}$/i, 'a colour such as "#rrggbb"'),
  v.transform((text) => Number.parseInt(text.slice(1), 16)),
);
export const TileRect = v.object({ tilesetUid: Integer, x: Count, y: Count, w: Positive, h: Positive });
export const GridPoint = v.object({ cx: Place, cy: Place });
export const EntityRef = v.object({ entityIid: Text });

const Field = v.object({ __identifier: Name, __type: Text, __value: v.optional(v.unknown()) });

const Entity = v.object({
  __identifier: Name,
  __pivot: v.optional(Pair, [0, 0]),
  iid: v.optional(Name),
  defUid: v.optional(Integer),
  px: Pair,
  width: v.optional(Count),
  height: v.optional(Count),
  fieldInstances: listOf(Field),
});

const Tile = v.object({ px: Pair, src: Pair, f: v.optional(Count, 0), a: v.optional(Real, 1) });

const Layer = v.object({
  __identifier: Name,
  __type: oneOf('IntGrid', 'Entities', 'Tiles', 'AutoLayer'),
  __cWid: Positive,
  __cHei: Positive,
  __gridSize: Side,
  __opacity: v.optional(Real, 1),
  __pxTotalOffsetX: v.optional(Place, 0),
  __pxTotalOffsetY: v.optional(Place, 0),
  __tilesetDefUid: v.nullish(Integer),
  layerDefUid: v.optional(Integer),
  visible: v.optional(Flag, true),
  /** Its items are checked as they are copied, which is far quicker for a large grid. */
  intGridCsv: v.optional(v.custom<unknown[]>(Array.isArray, 'a list')),
  /** Before version 0.8. Its values count from 0. */
  intGrid: v.nullish(v.array(v.object({ coordId: Count, v: Integer }), 'a list'), []),
  autoLayerTiles: listOf(Tile),
  gridTiles: listOf(Tile),
  entityInstances: listOf(Entity),
});

const Identity = { identifier: Name, iid: v.optional(Text), uid: v.optional(Integer) };

export const Level = v.object({
  ...Identity,
  pxWid: Positive,
  pxHei: Positive,
  worldX: v.optional(Place, 0),
  worldY: v.optional(Place, 0),
  worldDepth: v.optional(Integer, 0),
  __bgColor: v.nullish(Colour),
  bgRelPath: v.nullish(Text),
  bgPos: v.nullish(Text),
  bgPivotX: v.optional(Place, 0.5),
  bgPivotY: v.optional(Place, 0.5),
  __bgPos: v.nullish(v.object({ topLeftPx: Pair, scale: Pair, cropRect: v.tuple([Place, Place, Place, Place]) })),
  __neighbours: listOf(v.object({ dir: Text, levelIid: v.optional(Text), levelUid: v.nullish(Integer) })),
  fieldInstances: listOf(Field),
  externalRelPath: v.nullish(Text),
  layerInstances: v.nullish(v.array(Layer, 'a list')),
});

const TileSet = v.object({
  uid: Integer,
  identifier: Name,
  relPath: v.nullish(Text),
  embedAtlas: v.nullish(Text),
  pxWid: Count,
  pxHei: Count,
  tileGridSize: Side,
  spacing: v.optional(Count, 0),
  padding: v.optional(Count, 0),
  customData: listOf(v.object({ tileId: Count, data: Text })),
  enumTags: listOf(v.object({ enumValueId: Text, tileIds: listOf(Count) })),
});

const IntGridValue = v.object({
  /** Before version 0.8, its place in the list. */
  value: v.optional(v.pipe(Positive, v.maxValue(MAX_INT_GRID_VALUE, `at most ${MAX_INT_GRID_VALUE}`))),
  identifier: v.nullish(Text),
  color: v.optional(Colour, '#000000'),
  groupUid: v.optional(Integer, 0),
  tile: v.nullish(TileRect),
});

const LayerDef = v.object({
  uid: Integer,
  intGridValues: listOf(IntGridValue),
  intGridValuesGroups: listOf(v.object({ uid: Integer, identifier: v.nullish(Text) })),
  parallaxFactorX: v.optional(Place, 0),
  parallaxFactorY: v.optional(Place, 0),
  parallaxScaling: v.optional(Flag, true),
  tilePivotX: v.optional(Place, 0),
  tilePivotY: v.optional(Place, 0),
});

const EntityDef = v.object({
  uid: Integer,
  width: v.optional(Count, 0),
  height: v.optional(Count, 0),
  resizableX: v.optional(Flag, false),
  resizableY: v.optional(Flag, false),
});

export const Project = v.object({
  defs: v.object({ layers: listOf(LayerDef), tilesets: listOf(TileSet), entities: listOf(EntityDef) }),
  defaultGridSize: v.optional(Side, 16),
  levels: listOf(Level),
  worlds: listOf(v.object({ identifier: Name, levels: listOf(Level) })),
});

const At = { x: v.optional(Place, 0), y: v.optional(Place, 0) };
const Length = v.pipe(Place, v.minValue(0, 'at least 0'));
const Shape = v.union(
  [
    v.object({ ...At, width: Length, height: Length }),
    v.object({ ...At, radius: Length }),
    v.object({ ...At, points: v.array(Pair) }),
  ],
  '{ x, y, width, height }, { x, y, radius } or { points }',
);

/** What a tile's custom data can tell the engine, if it is a JSON object. */
export const TileSettings = v.object({
  shapes: v.optional(v.array(Shape, 'a list')),
  oneWay: v.optional(Flag),
  animation: v.optional(v.pipe(v.array(v.object({ tile: Count, duration: Positive }), 'a list'), v.nonEmpty('filled'))),
});

export type Project = v.InferOutput<typeof Project>;
export type Level = v.InferOutput<typeof Level>;
export type Layer = v.InferOutput<typeof Layer>;
export type LayerDef = v.InferOutput<typeof LayerDef>;
export type TileSet = v.InferOutput<typeof TileSet>;
export type TileRect = v.InferOutput<typeof TileRect>;
export type Field = v.InferOutput<typeof Field>;

/** For a layer whose definition is lost. */
export const PLAIN_LAYER: LayerDef = /* @__PURE__ */ v.parse(LayerDef, { uid: 0 });
