import type { ObjectDefinition, RoomDefinition } from 'tickstage';
import { palette } from '../assets/palette.js';
import court from './assets/maps/court.tmx';
import crypt from './assets/maps/crypt.tmx';
import sanctum from './assets/maps/sanctum.tmx';
import { Director } from './director.js';
import { Ending } from './ending.js';
import { Hero } from './hero.js';
import { Hud } from './hud.js';
import { Motes } from './motes.js';
import { Title } from './title.js';
import { defineRoom } from './types.js';

function depthOfAir({ layers }: RoomDefinition): number {
  return layers?.find(({ name }) => name === 'air')?.depth ?? 0;
}

/** A Tiled map is a room already. This adds what every level has, so that the maps hold only the level itself. */
function level(map: RoomDefinition, moteColor: number, ambient: number) {
  return defineRoom({
    ...map,
    // Just behind the air, where motes and sparks fly.
    layers: [...(map.layers ?? []), { name: 'dark', depth: depthOfAir(map) + 1, light: { ambient, resolution: 1 } }],
    cameras: [{ follow: Hero, lerp: 0.12, offset: [0, -20] }],
    create(game) {
      for (const object of [Director, Hud]) game.spawn(object);
      game.spawn(Motes, { vars: { color: moteColor } });
      game.audio.music('wander', { fade: 1 });
    },
  });
}

function screen(name: string, object: ObjectDefinition, music: string) {
  return defineRoom({
    name,
    instances: [{ object }, { object: Motes }, { object: Director }],
    create: (game) => game.audio.music(music, { fade: 1 }),
  });
}

export const rooms = [
  screen('title', Title, 'wander'),
  level(court, palette.lime, 0x8488b8),
  level(crypt, palette.sky, 0x686ca0),
  level(sanctum, palette.orange, 0x8c74a4),
  screen('dawn', Ending, 'sunrise'),
];
