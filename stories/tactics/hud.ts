import { type Gfx, type InstanceOf, maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { coverAt, land } from './board.js';
import { type Aim, Cursor, isChoosing, orderAt, unitUnder } from './cursor.js';
import { span, write } from './drawing.js';
import { BANNER_STEPS, Referee } from './referee.js';
import { damageOf } from './rules.js';
import { defineObject, SCREEN } from './types.js';
import { Hero, Monster, type Unit } from './units.js';

const CARD = { width: 122, height: 40, top: 18 };

function drawCard(gfx: Gfx, unit: Unit | undefined, left: number): void {
  if (!unit?.exists) return;
  const { hp, maxHp, damage, move, range } = unit.vars;
  const { top, width, height } = CARD;
  const color = unit.is(Hero) ? palette.sky : palette.orange;
  gfx.nineSlice('panel', left, top, width, height);
  gfx.sprite(`${unit.object.name}/idle`, left + 15, top + 31, { imageIndex: unit.imageIndex });
  write(gfx, unit.object.name, left + 33, top + 5, { color });
  write(gfx, `${Math.max(hp, 0)}/${maxHp}`, left + width - 6, top + 5, { align: 'right' });
  write(gfx, `Hit ${span(damage)} at ${span(range)}`, left + 33, top + 16, { color: palette.mist });
  write(gfx, `Move ${move}`, left + 33, top + 26, { color: palette.mist });
}

function hintFor(cursor: Aim): string {
  const { game, vars } = cursor;
  const [order, other] = [orderAt(cursor), unitUnder(cursor)];
  const again = vars.usesTouch ? 'Tap again: ' : '';
  if (order?.target)
    return `${again}hit the ${order.target.object.name} for ${span(damageOf(order.unit, order.target))}`;
  if (order && coverAt(game, order.to) > 0) return `${again}take cover, for 1 less damage`;
  if (order) return `${again}${land(game).cost(order.to) > 1 ? 'wade in, at 2 moves' : 'move here'}`;
  if (other?.is(Monster)) return 'Out of reach. It can walk this far';
  if (other && other !== vars.hero) return other.vars.isDone ? 'Done for this turn' : `Pick the ${other.object.name}`;
  return vars.hero?.vars.hasMoved ? 'Pick a foe on red' : 'Pick a blue cell, or a foe on red';
}

function drawBanner(gfx: Gfx, referee: InstanceOf<typeof Referee>): void {
  const age = referee.game.stepCount - referee.vars.bannerStep;
  const isGood = referee.matches('heroes') || referee.matches('won');
  const isOver = referee.hasStateTag('over');
  const text = isOver ? (isGood ? 'The isle is yours' : 'The isle is lost') : isGood ? 'Your turn' : 'Their turn';
  const open = maths.clamp(Math.min(age, isOver ? age : BANNER_STEPS - age) / 8, 0, 1);
  const [middle, half] = [SCREEN.height / 2, 17 * open];
  gfx.rect(0, middle - half, SCREEN.width, 2 * half, { color: isGood ? palette.navy : palette.wine, alpha: 0.9 });
  for (const y of [middle - half - 1, middle + half])
    gfx.rect(0, y, SCREEN.width, 1, { color: palette.gold, alpha: open });
  if (open > 0.5)
    write(gfx, text, SCREEN.width / 2 + (1 - open) * (age < 8 ? -60 : 60), middle - 9, { scale: 2, align: 'center' });
}

function drawClouds(gfx: Gfx, sprite: string, drift: number, top: number): void {
  for (const copy of [0, 1]) gfx.sprite(sprite, copy * SCREEN.width - (drift % SCREEN.width), top);
}

export const Hud = defineObject({
  name: 'hud',
  vars: { notice: '' },
  on: {
    'tag.notice'(me, { args }) {
      me.vars.notice = args.text;
      me.setAlarm('notice', 120);
    },
    'pressed.save': (me) => me.game.broadcast('command', me, { name: 'save' }),
    'pressed.load': (me) => me.game.broadcast('command', me, { name: 'load' }),
    preDraw({ game }, gfx) {
      gfx.sprite('sky', 0, 0);
      drawClouds(gfx, 'farClouds', game.stepCount / 24, SCREEN.height - 112);
      drawClouds(gfx, 'nearClouds', game.stepCount / 10, SCREEN.height - 64);
    },
    drawGui(me, gfx) {
      const [referee, cursor] = [me.game.first(Referee), me.game.first(Cursor)];
      if (!referee || !cursor) return;
      gfx.rect(0, 0, SCREEN.width, 14, { color: palette.ink, alpha: 0.8 });
      write(gfx, `Round ${referee.vars.round}`, 4, 3, { color: palette.gold });
      const hint = isChoosing(cursor) ? hintFor(cursor) : '';
      write(gfx, me.getAlarm('notice') > 0 ? me.vars.notice : hint, SCREEN.width - 5, 3, { align: 'right' });

      const { order } = referee.vars;
      const shown = isChoosing(cursor) ? [unitUnder(cursor), cursor.vars.hero] : [order?.unit, order?.target];
      drawCard(
        gfx,
        shown.find((unit) => unit?.is(Hero)),
        4,
      );
      drawCard(
        gfx,
        shown.find((unit) => unit?.is(Monster)),
        SCREEN.width - CARD.width - 4,
      );
      if (referee.hasStateTag('banner')) drawBanner(gfx, referee);
    },
  },
});
