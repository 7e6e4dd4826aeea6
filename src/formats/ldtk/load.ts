import type { LayerDefinition, PlacedInstance, RoomDefinition } from '../../index.js';
import { check, parseJson } from '../checking.js';
import { type LoadOptions, Source } from '../source.js';
import { Names } from '../tiled/names.js';
import { type FieldOwner, fieldsOf } from './fields.js';
import { IntGrids } from './int-grid.js';
import { readLevels, type WholeLevel } from './levels.js';
import { Library, type Refuse } from './library.js';
import { type Layer, Project } from './schema.js';
import { backgroundLayer, tileLayers } from './tile-layers.js';

/** `room.properties.ldtk`: where a level is among the others. */
export interface LdtkDetails {
  readonly iid?: string;
  /** In a project with several worlds. */
  readonly world?: string;
  /** Of its top left corner. LDtk gives −1 in a linear layout. */
  readonly worldX: number;
  readonly worldY: number;
  readonly worldDepth: number;
  readonly neighbours: readonly {
    readonly room: string;
    /** `n`, `e`, `s`, `w`, a corner such as `ne`, `o` for an overlap, or `<` and `>` for another depth. */
    readonly direction: string;
    /** Of its top left corner, in this room's coordinates. */
    readonly x: number;
    readonly y: number;
  }[];
  /** For each entity that a field in this level refers to, the room that it is in. */
  readonly roomOf: Readonly<Record<string, string>>;
}

const DEPTH_BETWEEN_LAYERS = 100;
/** Where `spawn` puts an instance, in a room that has a layer of this name. */
const SPAWN_LAYER = 'instances';

class RoomMaker {
  private readonly intGrids: IntGrids;
  private readonly entityDefs: Map<number | undefined, Project['defs']['entities'][number]>;
  /** By iid, and by the uid that files before version 1.0 use. */
  private readonly levelsById = new Map<unknown, WholeLevel>();
  private readonly entityRooms = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly library: Library,
    levels: readonly WholeLevel[],
  ) {
    this.intGrids = new IntGrids(library);
    this.entityDefs = new Map(project.defs.entities.map((def) => [def.uid, def]));
    for (const level of levels) {
      for (const id of [level.data.iid, level.data.uid]) if (id !== undefined) this.levelsById.set(id, level);
      for (const { iid } of level.layers.flatMap(({ entityInstances }) => entityInstances)) {
        if (iid) this.entityRooms.set(iid, level.name);
      }
    }
  }

  room(level: WholeLevel): RoomDefinition {
    const { library } = this;
    const { name, source, data } = level;
    const roomOf = new Map<string, string>();
    const owner: FieldOwner = {
      source,
      library,
      place: `level "${data.identifier}"`,
      grid: { size: this.project.defaultGridSize, x: 0, y: 0 },
      refer: (iid) => {
        const room = this.entityRooms.get(iid);
        if (room !== undefined) roomOf.set(iid, room);
        return room === undefined ? null : iid;
      },
    };
    library.used = new Set();
    const { layers, instances } = this.contentOf(level, owner);
    const fields = fieldsOf(data.fieldInstances, owner);
    return {
      name,
      width: data.pxWid,
      height: data.pxHei,
      ...(typeof data.__bgColor === 'number' && { background: data.__bgColor }),
      layers,
      instances,
      sprites: [...library.used],
      properties: { ldtk: this.detailsOf(level, Object.fromEntries(roomOf)), ...fields },
    };
  }

  private contentOf(level: WholeLevel, owner: FieldOwner): { layers: LayerDefinition[]; instances: PlacedInstance[] } {
    const refuseAt =
      (place: string): Refuse =>
      (problem) =>
        level.source.fail(place, problem);
    // LDtk's own names go first, so that no added layer takes one.
    const names = new Names();
    const ownNames = level.layers.map(({ __identifier }) => names.claim(__identifier));
    const background = backgroundLayer(level.data, this.library, refuseAt(owner.place));
    const layers: LayerDefinition[] = [];
    if (background) {
      layers.push({
        name: names.claim('background'),
        depth: level.layers.length * DEPTH_BETWEEN_LAYERS,
        ...background,
      });
    }
    let lowestOpen: LayerDefinition | undefined;
    const instances = level.layers.flatMap((layer, index) => {
      const [name, depth] = [ownNames[index], (level.layers.length - 1 - index) * DEPTH_BETWEEN_LAYERS];
      const place = `${owner.place}, layer "${name}"`;
      if (layer.__type === 'Entities') {
        layers.push({ name, depth });
        lowestOpen ??= layers.at(-1);
        return this.instancesOf(layer, name, { ...owner, place });
      }
      const isIntGrid = layer.__type === 'IntGrid';
      if (isIntGrid) {
        const tiles = this.intGrids.tilesOf(layer, refuseAt(place));
        const offset = [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY] as const;
        layers.push({ name, depth, tiles, offset, alpha: layer.__opacity, visible: false });
      }
      tileLayers(layer, level.data, this.library, refuseAt(place)).forEach((look, plane) => {
        const planeName = isIntGrid ? names.claim(`${name}/tiles`) : plane > 0 ? names.claim(name) : name;
        layers.push({ name: planeName, depth, ...look });
      });
      return [];
    });
    // Otherwise the engine would spawn into the lowest layer without tiles, which may be one of scenery.
    const isOpen = ({ tiles, background }: LayerDefinition): boolean => !tiles && !background;
    if (!ownNames.includes(SPAWN_LAYER) && (!lowestOpen || layers.find(isOpen) !== lowestOpen)) {
      layers.push({ name: SPAWN_LAYER, depth: lowestOpen?.depth ?? -DEPTH_BETWEEN_LAYERS });
    }
    return { layers, instances };
  }

  private instancesOf(layer: Layer, name: string, owner: FieldOwner): PlacedInstance[] {
    const grid = { size: layer.__gridSize, x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY };
    return layer.entityInstances.map((entity) => {
      const { __identifier: object, __pivot: pivot, iid, px } = entity;
      const def = this.entityDefs.get(entity.defUid);
      const { width = def?.width ?? 0, height = def?.height ?? 0 } = entity;
      const place = `${owner.place}, entity "${object}" at (${px.join(', ')})`;
      const fields = fieldsOf(entity.fieldInstances, { ...owner, grid, place });
      return {
        object,
        ...(iid && { id: iid, name: iid }),
        layer: name,
        x: grid.x + px[0],
        y: grid.y + px[1],
        vars: { width, height, ...((def?.resizableX || def?.resizableY) && { pivot }), ...fields },
      };
    });
  }

  private detailsOf({ data, world }: WholeLevel, roomOf: LdtkDetails['roomOf']): LdtkDetails {
    const { iid, worldX, worldY, worldDepth } = data;
    const neighbours = data.__neighbours.flatMap(({ dir: direction, levelIid, levelUid }) => {
      const other = this.levelsById.get(levelIid ?? levelUid);
      return other ? { room: other.name, direction, x: other.data.worldX - worldX, y: other.data.worldY - worldY } : [];
    });
    return { ...(iid && { iid }), ...(world && { world }), worldX, worldY, worldDepth, neighbours, roomOf };
  }
}

/**
 * Reads an LDtk project, with its separate level files. Gives a room for each level, named as the level, which brings
 * its own sprites: list them in `createGame({ rooms })`. `name` is the first part of those sprites' names.
 */
export async function loadLdtk<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<RoomDefinition[]> {
  const source = Source.of(url, options);
  const data = parseJson(source, await source.text());
  if (Object(data).layerInstances) source.fail('', "it is one level's file. Load the project's .ldtk file");
  const project = check(source, Project, data);
  const levels = await readLevels(source, project);
  const library = new Library(source, options.name ?? source.stem, project);
  const paths = [...project.defs.tilesets.map(({ relPath }) => relPath), ...levels.map(({ data }) => data.bgRelPath)];
  for (const path of paths) if (path) await library.prepareImage(path);
  const maker = new RoomMaker(project, library, levels);
  return levels.map((level) => maker.room(level));
}
