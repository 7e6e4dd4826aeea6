import { type Instance, maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { defineObject } from './types.js';

/** Shows on the floor where a blow will land, and fills up until it does. With a `length` it is a lane. */
export const Mark = defineObject({
  name: 'mark',
  layer: 'marks',
  vars: { by: 0, radius: 0, length: 0, steps: 0, filled: 0 },
  on: {
    create: (me) => me.tween({ vars: { filled: 1 } }, me.vars.steps, 'steps', { id: 'fill' }),
    'tweenEnd.fill': (me) => me.destroy(),
    draw({ x, y, direction, vars: { radius, length, filled } }, gfx) {
      const [area, fill] = [
        { color: palette.red, alpha: 0.28 },
        { color: palette.orange, alpha: 0.45 },
      ];
      if (length === 0) {
        gfx.circle(x, y, radius, area);
        gfx.circle(x, y, radius * filled, fill);
        gfx.circle(x, y, radius, { color: palette.orange, outline: 1 });
        return;
      }
      const [dx, dy] = [maths.cos(direction) * length, -maths.sin(direction) * length];
      gfx.line(x, y, x + dx, y + dy, { ...area, width: radius * 2 });
      gfx.line(x, y, x + dx * filled, y + dy * filled, { ...fill, width: radius * 2 });
    },
  },
});

/** Marks a circle, this far ahead of a monster. */
export function markSpot(by: Instance, distance: number, radius: number, steps: number): void {
  const [x, y] = [by.x + maths.cos(by.direction) * distance, by.y - maths.sin(by.direction) * distance];
  by.game.spawn(Mark, { x, y, owner: by, vars: { by: by.id, radius, steps } });
}

/** Marks the way ahead of a monster, as far as the next wall. */
export function markLane(by: Instance, reach: number, radius: number, steps: number, direction = by.direction): void {
  const { x, y, game } = by;
  const wall = game.raycast(x, y - 1, x + maths.cos(direction) * reach, y - maths.sin(direction) * reach, 'walls');
  const length = wall ? Math.max(1, by.distanceTo(wall)) : reach;
  game.spawn(Mark, { x, y: y - 3, direction, owner: by, vars: { by: by.id, radius, length, steps } });
}

export function wipeMarks(by: Instance): void {
  for (const mark of by.game.all(Mark)) if (mark.vars.by === by.id) mark.destroy();
}
