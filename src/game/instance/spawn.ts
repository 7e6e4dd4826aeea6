import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Entity } from '../../actors/entity.js';
import type { SpawnOptions } from '../../api/room.js';
import { label, onlyKeys } from '../../base/checks.js';
import { cloneData } from '../../base/data.js';
import { START_FIELDS } from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import { GameInstance } from './instance.js';

const SPAWN_OPTIONS = [...START_FIELDS, 'owner'];

export function spawn(
  world: Features<GameInstance>,
  kind: CompiledObject,
  options: SpawnOptions,
  placedAs?: string,
): GameInstance {
  onlyKeys(options, SPAWN_OPTIONS, 'spawn');
  const { population, life } = world.runtime;
  life.checkCanBegin(kind);
  const room = world.rooms.current;
  const layer = options.layer ?? kind.defaults.layer;
  const home = layer === undefined ? room.defaultLayer : room.layer(layer);
  const me = world.handles.handleFor(new GameInstance(world, kind, population.nextId, home));
  me.placedAs = placedAs;
  me.name = label(options.name, 'The name of an instance');
  if (options.player !== undefined) me.player = options.player;
  me.teleport(options.x ?? 0, options.y ?? 0);
  if (options.z !== undefined) me.z = options.z;
  if (options.layer !== undefined) me.ownDepth = null;
  if (options.depth !== undefined) me.depth = options.depth;
  if (options.sprite !== undefined) me.sprite = options.sprite;
  if (options.imageIndex !== undefined) me.imageIndex = options.imageIndex;
  if (options.xScale !== undefined) me.xScale = options.xScale;
  if (options.yScale !== undefined) me.yScale = options.yScale;
  if (options.angle !== undefined) me.angle = options.angle;
  if (options.alpha !== undefined) me.alpha = options.alpha;
  if (options.tint !== undefined) me.tint = options.tint;
  if (options.blend !== undefined) me.blend = options.blend;
  if (options.visible !== undefined) me.visible = options.visible;
  if (options.direction !== undefined) me.direction = options.direction;
  if (options.speed !== undefined) me.speed = options.speed;
  if (options.vars !== undefined) me.ownVars = { ...me.ownVars, ...ownCopy(world, options.vars) };
  if (options.owner !== undefined) life.adopt(options.owner as unknown as Entity, me);
  population.nextId++;
  life.add(me);
  world.hooks.emit('create', me);
  life.start(me, true);
  // Wherever `create` has put it is where it appears, without a glide.
  me.setPrevious(me.x, me.y);
  return me;
}

/** The game's globals are a handle, like an instance, though they look like plain data. */
function ownCopy({ globals }: Features<GameInstance>, vars: object): object {
  const isFlat = Object.values(vars ?? {}).every((value) => typeof value !== 'object');
  return isFlat ? vars : cloneData({ ...vars }, new Map([[globals, globals]]));
}
