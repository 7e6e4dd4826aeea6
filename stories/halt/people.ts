import type { Instance, Point } from 'tickstage';
import { palette } from '../assets/palette.js';
import { PLATFORM } from './marks.js';
import { defineObject } from './types.js';

export const WALKING_SPEED = 1.2;

/** Whatever Nell can go up to. Its mask is what a finger can hit. */
export const Subject = defineObject({
  name: 'subject',
  mask: { x: -14, y: -38, width: 28, height: 44 },
  vars: { label: '', height: 36 },
});

export function face(me: Instance, x: number): void {
  me.xScale = Math.sign(x - me.x) || me.xScale;
}

export function setOff(me: Instance, { x, y }: Point): void {
  face(me, x);
  me.moveTo(x, y, WALKING_SPEED);
}

/** Anybody with the sprites `NAME` and `NAME-walk`. The picture follows from the motion, whoever caused that. */
export const Person = defineObject({
  name: 'person',
  parent: Subject,
  on: {
    endStep(me) {
      const isWalking = me.x !== me.xPrevious || me.y !== me.yPrevious;
      me.sprite = isWalking ? `${me.name}-walk` : `${me.name}`;
    },
    drawBegin(me, gfx) {
      if (me.y > PLATFORM.top - 4) gfx.circle(me.x, me.y - 1, 8, { yScale: 0.3, color: palette.ink, alpha: 0.35 });
    },
  },
});

export const Heron = defineObject({
  name: 'heron',
  parent: Person,
  on: {
    endStep: (me) => (me.sprite = me.y < PLATFORM.top - 8 ? 'grey-fly' : 'grey'),
  },
});
