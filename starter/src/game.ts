import { createGame, defineRoom, type Game } from 'tickstage';
import { Player } from './player';

const arena = defineRoom({
  name: 'arena',
  width: 640,
  height: 360,
  background: 0x141a33,
  instances: [{ object: Player, x: 320, y: 180 }],
});

/** A fresh game. It needs no browser, so tests use it too. */
export function makeGame(): Game {
  return createGame({
    objects: [Player],
    rooms: [arena],
    input: {
      left: ['ArrowLeft', 'KeyA', 'PadLeftStickLeft'],
      right: ['ArrowRight', 'KeyD', 'PadLeftStickRight'],
      up: ['ArrowUp', 'KeyW', 'PadLeftStickUp'],
      down: ['ArrowDown', 'KeyS', 'PadLeftStickDown'],
      dash: ['Space', 'PadA'],
    },
  });
}
