import { splitEvent, WALL_PREFIXES } from '../actors/event-names.js';
import type { GameOptions } from '../api/game.js';
import { finite, notNegative, onlyKeys, positive, whole } from '../base/checks.js';
import { isPlainObject } from '../base/data.js';
import { suggest, TickstageError } from '../base/errors.js';
import { checkMask } from '../space/shapes.js';
import type { Features } from './features.js';

const OPTIONS = [
  ...['objects', 'plugins', 'rooms', 'sprites', 'sounds', 'timelines', 'paths', 'input', 'players', 'globals'],
  ...['seed', 'stepsPerSecond', 'width', 'height', 'version', 'migrate'],
];
const MAX_PLAYERS = 64;

export function checkOptions(options: GameOptions): GameOptions {
  onlyKeys(options ?? {}, OPTIONS, 'createGame');
  whole(options?.version ?? 1, "The game's version");
  const players = options?.players ?? 1;
  if (whole(Array.isArray(players) ? players.length : (players as number), 'The number of players', 1) > MAX_PLAYERS)
    throw new TickstageError(`A game can have at most ${MAX_PLAYERS} players.`);
  if (Array.isArray(players)) for (const player of players) onlyKeys(player, ['input'], 'A player');
  if (!isPlainObject(options?.globals ?? {})) throw new TickstageError('The globals must be a plain object.');
  return options ?? {};
}

export function screenSize({ width, height, rooms }: GameOptions): [width: number, height: number] {
  const first = rooms?.[0];
  return [
    positive(width ?? Math.min(first?.width ?? 640, 1920), "The game's width"),
    positive(height ?? Math.min(first?.height ?? 480, 1080), "The game's height"),
  ];
}

/** Refuses at start-up what would otherwise fail only when an object is first spawned. */
export function checkObjects({ runtime, assets, rooms, queries }: Features): void {
  const layers = rooms.plans.all().flatMap((plan) => plan.layers.map(({ definition }) => definition.name));
  for (const { name, defaults, mentions } of runtime.kinds.all) {
    const { sprite, mask, layer, depth = 0, blockedBy = [], separation } = defaults;
    if (sprite) assets.sprites.get(sprite, `Object "${name}"`);
    if (mask) defaults.mask = checkMask(mask, `object "${name}"`);
    finite(depth, `The depth of object "${name}"`);
    if (separation) {
      onlyKeys(separation, ['radius', 'group'], `The separation of object "${name}"`);
      positive(separation.radius, `The separation radius of object "${name}"`);
    }
    for (const blocker of blockedBy) queries.family(blocker, `"blockedBy" of object "${name}"`);
    notNegative(defaults.cornerNudge ?? 0, `The cornerNudge of object "${name}"`);
    if (notNegative(defaults.maxSlope ?? 0, `The maxSlope of object "${name}"`) >= 90)
      throw new TickstageError(`The maxSlope of object "${name}" must be below 90 degrees.`);
    for (const [prefix, wall = '*'] of [...mentions].map(splitEvent))
      if (WALL_PREFIXES.includes(prefix) && !wall.endsWith('*'))
        queries.family(wall, `"${prefix}.${wall}" of object "${name}"`);
    if (layer !== undefined && !layers.includes(layer)) {
      throw new TickstageError(
        `Object "${name}" uses the layer "${layer}", which no room has.${suggest(layer, layers)}`,
      );
    }
  }
}
