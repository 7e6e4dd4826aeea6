// LDtk projects for the tests: levels of 4×3 cells of 8 pixels, and a tile set of 4×2 tiles.

export const TILE_SET = { uid: 1, identifier: 'Ground', relPath: 'tiles.png', pxWid: 32, pxHei: 16, tileGridSize: 8 };

export function tile(x, y, id, fields = {}) {
  return { px: [x, y], src: [(id % 4) * 8, Math.floor(id / 4) * 8], f: 0, ...fields };
}

export function layer(__identifier, __type, fields) {
  return { __identifier, __type, __cWid: 4, __cHei: 3, __gridSize: 8, layerDefUid: 2, ...fields };
}

export const tileLayer = (name, gridTiles, fields = {}) =>
  layer(name, 'Tiles', { __tilesetDefUid: 1, gridTiles, ...fields });
export const intGrid = (name, digits, fields = {}) =>
  layer(name, 'IntGrid', { intGridCsv: [...digits].map(Number), ...fields });
export const entities = (name, entityInstances, fields = {}) => layer(name, 'Entities', { entityInstances, ...fields });

/** Each is a name, a type and a value. */
export const fields = (...list) => list.map(([__identifier, __type, __value]) => ({ __identifier, __type, __value }));

export function entity(__identifier, iid, x, y, ...list) {
  return { __identifier, iid, px: [x, y], width: 8, height: 8, fieldInstances: fields(...list) };
}

/** Its layers are listed from the top, as in the file. */
export function level(identifier, layerInstances, rest = {}) {
  return { identifier, iid: `iid-${identifier}`, pxWid: 32, pxHei: 24, __bgColor: '#000000', layerInstances, ...rest };
}

export function project(levels, { layerDef = {}, tileSet = {}, entityDefs = [] as object[], ...rest }: any = {}) {
  const defs = { tilesets: [{ ...TILE_SET, ...tileSet }], layers: [{ uid: 2, ...layerDef }], entities: entityDefs };
  return { defs, levels, ...rest };
}
