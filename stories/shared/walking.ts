import { defineObject, type Instance, maths } from 'tickstage';
import { drawWithShadow } from './drawing.js';

export const arrows = {
  left: ['ArrowLeft', 'KeyA', 'PadLeft', 'PadLeftStickLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight', 'PadLeftStickRight'],
  up: ['ArrowUp', 'KeyW', 'PadUp', 'PadLeftStickUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown', 'PadLeftStickDown'],
};

/** The `arrows`, and the stick of the touch controls. */
export const arrowsAndStick = {
  left: [...arrows.left, 'StickLeft'],
  right: [...arrows.right, 'StickRight'],
  up: [...arrows.up, 'StickUp'],
  down: [...arrows.down, 'StickDown'],
};

/** Steers by the four `arrows`, no faster on a diagonal. */
export function walk(me: Instance, speed = 1.5): void {
  const { input } = me.game;
  const [dx, dy] = [input.axis('left', 'right'), input.axis('up', 'down')];
  me.speed = speed * Math.min(1, maths.length(dx, dy));
  if (me.speed > 0) me.direction = maths.direction(dx, dy);
  if (dx !== 0) me.xScale = Math.sign(dx);
  me.sprite = me.speed > 0 ? 'hero-run' : 'hero-idle';
}

export function stayInRoom(me: Instance): void {
  me.x = maths.clamp(me.x, 8, me.game.room.width - 8);
  me.y = maths.clamp(me.y, 18, me.game.room.height - 2);
}

/** A hero who walks around props. */
export const Walker = defineObject({
  name: 'walker',
  sprite: 'hero-idle',
  mask: { x: -4, y: -5, width: 8, height: 5 },
  blockedBy: ['prop'],
  on: { step: (me) => walk(me), endStep: stayInRoom, draw: drawWithShadow },
});
