import type { InstanceOf } from 'tickstage';
import { palette } from '../assets/palette.js';
import { drawPips } from './drawing.js';
import { defineObject } from './types.js';

export const Unit = defineObject({
  name: 'unit',
  // Its feet. The whole sprite would block the cells around it too.
  mask: { radius: 4 },
  vars: {
    ...{ hp: 1, maxHp: 1, move: 3, range: [1, 1], damage: [1, 1] },
    /** The sprite and tint of what it shoots. */
    missile: null as { sprite: string; tint: number } | null,
    hasMoved: false,
    isDone: false,
    /** Pixels by which it is drawn off its place, so that a lunge never leaves its cell. */
    lungeX: 0,
    lungeY: 0,
  },
  on: {
    create(me) {
      me.vars.hp = me.vars.maxHp;
      me.sprite = `${me.object.name}/idle`;
      me.imageIndex = me.id % 2;
    },
    endStep(me) {
      if (me.x !== me.xPrevious) me.xScale = Math.sign(me.x - me.xPrevious);
    },
    draw(me, gfx) {
      const { lungeX, lungeY, isDone } = me.vars;
      const [x, y] = [me.x + lungeX, me.y + lungeY];
      const tint = isDone && me.is(Hero) ? palette.stone : undefined;
      gfx.circle(x, y + 1, 9, { color: palette.ink, alpha: 0.3, yScale: 0.5 });
      gfx.sprite(me.sprite as string, x, y + 1, { imageIndex: me.imageIndex, xScale: me.xScale, tint });
    },
    drawEnd(me, gfx) {
      const { hp, maxHp } = me.vars;
      gfx.rect(me.x - maxHp - 1, me.y + 4, 2 * maxHp + 2, 4, { color: palette.ink });
      drawPips(gfx, me, hp, maxHp, palette.dusk);
      drawPips(gfx, me, 0, hp, me.is(Hero) ? palette.sky : palette.red);
    },
  },
});
export type Unit = InstanceOf<typeof Unit>;

export const Hero = defineObject({ name: 'hero', parent: Unit });
export const Monster = defineObject({
  name: 'monster',
  parent: Unit,
  on: {
    create(me) {
      me.inherited();
      me.xScale = -1;
    },
  },
});

const ARROW = { sprite: 'arrow', tint: 0xffffff };
const [FROST, FIRE] = [palette.ice, palette.orange].map((tint) => ({ sprite: 'orb', tint }));

/** The map places them by these names. */
export const units = [
  defineObject({ name: 'knight', parent: Hero, vars: { maxHp: 12, move: 4, damage: [3, 5] } }),
  defineObject({
    name: 'archer',
    parent: Hero,
    vars: { maxHp: 7, move: 3, range: [2, 4], damage: [2, 4], missile: ARROW },
  }),
  defineObject({
    name: 'mage',
    parent: Hero,
    vars: { maxHp: 6, move: 3, range: [1, 2], damage: [3, 5], missile: FROST },
  }),
  defineObject({ name: 'imp', parent: Monster, vars: { maxHp: 5, move: 4, damage: [2, 3] } }),
  defineObject({
    name: 'hexer',
    parent: Monster,
    vars: { maxHp: 6, move: 3, range: [2, 3], damage: [2, 3], missile: FIRE },
  }),
  defineObject({ name: 'ogre', parent: Monster, vars: { maxHp: 13, move: 3, damage: [3, 5] } }),
];
