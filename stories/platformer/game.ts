import { createGame, type Game, type RoomDefinition } from 'tickstage';
import { sounds } from '../assets/sounds.js';
import { sprites } from '../assets/sprites.js';
import { pause } from '../shared/pause-menu.js';
import { horizon, Puff } from '../shared/scenery.js';
import { arrows } from '../shared/walking.js';
import { Player } from './player.js';
import { Afterimage, Bush, Checkpoint, Coin, Flag, Hint, Lift, Score, Spikes, Tree } from './things.js';

/** Adds what LDtk does not hold: the sky, the camera and the score. */
function dressed(level: RoomDefinition): RoomDefinition {
  // Without a layer of its own, each thing keeps its object's depth.
  const placed = (level.instances ?? []).map(({ layer: _, ...rest }) => rest);
  return {
    ...level,
    layers: [...horizon, ...(level.layers ?? [])],
    cameras: [{ follow: Player, lerp: 0.14, deadZone: [16, 48], offset: [24, 0] }],
    instances: [...placed, { object: Score }],
  };
}

/** Makes the game for a level of `world.ldtk`. */
export function createPlatformer(level: RoomDefinition): Game {
  return createGame({
    width: 320,
    height: 180,
    sprites,
    sounds: sounds('jump', 'swish', 'hit', 'coin', 'fanfare'),
    objects: [Player, Coin, Spikes, Checkpoint, Flag, Lift, Hint, Afterimage, Score, Tree, Bush, Puff],
    rooms: [dressed(level)],
    globals: { coins: 0, won: false },
    input: {
      left: [...arrows.left, 'StickLeft'],
      right: [...arrows.right, 'StickRight'],
      down: [...arrows.down, 'StickDown'],
      pause,
      jump: ['Space', 'KeyZ', 'ArrowUp', 'KeyW', 'PadA', 'TouchJump'],
      dash: ['KeyX', 'ShiftLeft', 'ShiftRight', 'PadX', 'TouchDash'],
    },
  });
}
