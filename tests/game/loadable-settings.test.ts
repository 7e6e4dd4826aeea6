import { type Game, TickstageError } from 'tickstage';
import { expect, it } from 'vitest';
import { BOX, makeGame, thing } from '../support/games.js';

const Thing = thing();
const sprites = [{ name: 'tiles', image: 'tiles.png', ...BOX, frames: 2 }];
const tiles = { tileWidth: 16, tileHeight: 16, columns: 2, cells: [0, 0], sets: [{ sprite: 'tiles' }] };
const make = () =>
  makeGame([Thing], {
    sprites,
    sounds: [{ name: 'hum', src: 'hum.ogg' }],
    input: { fire: 'Space' },
    rooms: [{ name: 'room', layers: [{ name: 'floor', tiles }, { name: 'things' }] }],
  });

const ODD = [NaN, Infinity, -Infinity, 1.7e308, 5e-324, -1, 0, 1, 0.5, 2 ** 32 + 1, '1', '', null, undefined, true];
const follow = (game, options) => game.camera.follow(game.spawn(Thing, { x: 1e308 }), { bounded: false, ...options });
const hum = (game, options) => game.audio.play('hum', { loop: true, ...options });
const each = (keys: string[], name: string, set) =>
  keys.map((key) => [`${name} ${key}`, (game, value) => set(game, { [key]: value })]);

it.for([
  ...each(['x', 'y', 'zoom', 'angle', 'viewport'], 'camera', (game, field) => Object.assign(game.camera, field)),
  ...each(['x', 'y', 'width', 'height'], 'viewport', (game, field) => {
    game.camera.viewport = { ...game.camera.viewport, ...field };
  }),
  ...each(['lerp', 'deadZone', 'offset', 'bounded'], 'follow', follow),
  ...each(['volume', 'pitch', 'loop', 'at'], 'sound', hum),
  ['target', (game, value) => game.camera.follow(value)],
  ['dead zone', (game, value) => follow(game, { deadZone: [value, 1] })],
  ['dead zone as a size', (game, value) => follow(game, { deadZone: { width: 1, height: value } })],
  ['offset', (game, value) => follow(game, { offset: [value, 1] })],
  ['teleport', (game, value) => game.camera.teleport(1, value)],
  ['place of a sound', (game, value) => hum(game, { at: { x: value, y: 1 } })],
  ['music', (game, value) => game.audio.music(value)],
  ['code', (game, value) => game.input.press(value)],
  ['value of a press', (game, value) => game.input.press('Space', value)],
  ['pointer', (game, value) => game.input.movePointer(value, 1)],
  ['tile', (game, value) => game.room.tiles('floor').set(0, 0, value, { x: true })],
  ['column', (game, value) => game.room.tiles('floor').set(value, 0, 1)],
] as [string, (game: Game, value: unknown) => void][])('an odd %s is refused, or saves and loads', ([, set]) => {
  for (const value of [...ODD, [], {}, make().spawn(Thing)]) {
    const game = make();
    try {
      set(game, value);
    } catch (error) {
      expect(error, String(value)).toBeInstanceOf(TickstageError);
    }
    for (const steps of [0, 2]) {
      game.step(steps);
      const loaded = make();
      loaded.load(game.save());
      expect(loaded.hash(), String(value)).toBe(game.hash());
    }
  }
});
