import { type AnyInstance, type InstanceOf, maths } from 'tickstage';
import { particles } from 'tickstage/particles';
import { palette } from '../assets/palette.js';
import type { Clip } from './clips.js';
import { choosePlan, type Plan } from './computer.js';
import type { Action } from './controls.js';
import { dust, ring, sparks } from './effects.js';
import { fighterChart } from './fighter-chart.js';
import { GALE_COST, MOVES, type MoveName } from './moves.js';
import { type Blow, defineObject, FLOOR, FULL_HEALTH, FULL_SPIRIT } from './types.js';

export const SIDES = [
  { name: 'fox', color: palette.gold },
  { name: 'hare', color: palette.sky },
] as const;

const GRAVITY = 0.36;
/** A press counts for this many steps. For a cancel it must outlast a hit-stop. */
const BUFFER = 6;
const CANCEL_BUFFER = 18;

// A fighter whose player has not joined follows the computer's plan.
const holds = (me: AnyInstance, action: Action): boolean =>
  me.input.joined ? me.input.held(action) : me.vars.plan.actions.includes(action);
const wants = (me: AnyInstance, action: Action, steps = BUFFER): boolean =>
  me.input.joined ? me.input.pressed(action, steps) : holds(me, action);
const cancels = (me: AnyInstance, action: Action): boolean =>
  me.hasStateTag('cancellable') && wants(me, action, CANCEL_BUFFER);
const heading = (me: AnyInstance): number => Number(holds(me, 'right')) - Number(holds(me, 'left'));
const inMilliseconds = (me: AnyInstance, steps: number): number => (steps * 1000) / me.game.stepsPerSecond;
const opponentOf = (me: AnyInstance): AnyInstance =>
  me.game.all(me.object).find((other) => other.id !== me.id) as AnyInstance;

function show(me: AnyInstance, clip: Clip): void {
  me.sprite = `${SIDES[me.player ?? 0].name}-${clip}`;
}

function face(me: AnyInstance): void {
  me.xScale = Math.sign(opponentOf(me).x - me.x) || me.xScale;
}

function gainSpirit({ vars }: AnyInstance, amount: number): void {
  vars.spirit = Math.min(FULL_SPIRIT, vars.spirit + amount);
}

/** What a hit and a block have in common. */
function recoil(me: AnyInstance, { move, way }: Blow, color: number, hitStop: number): void {
  const { heights, push } = MOVES[move];
  const at = { x: me.x - way * 9, y: me.y - maths.clamp((heights[0] + heights[1]) / 2, 8, 34) };
  me.xScale = -way;
  me.hSpeed = way * push;
  me.game.plugin(particles).burst(sparks, at, { color, direction: way > 0 ? 10 : 170 });
  me.game.plugin(particles).burst(ring, at, { color });
  me.game.broadcast('onImpact', me, { steps: hitStop });
}

export const Fighter = defineObject({
  name: 'fighter',
  vars: {
    health: FULL_HEALTH,
    /** The health before the present combo, which the bar shows in red. */
    trail: FULL_HEALTH,
    spirit: GALE_COST,
    move: 'thrust' as MoveName,
    /** Whether the present move has touched. It does so only once. */
    isSpent: false,
    stun: 0,
    /** How many blows in a row it has taken. */
    combo: 0,
    isRoundOver: false,
    hasWon: false,
    plan: { actions: [], steps: 0 } as Plan,
  },
  machine: fighterChart,
  guards: {
    wantsThrust: (me) => wants(me, 'light'),
    wantsSweep: (me) => wants(me, 'light') && holds(me, 'down'),
    wantsCleave: (me) => wants(me, 'heavy'),
    wantsGale: (me) => wants(me, 'special') && me.vars.spirit >= GALE_COST,
    wantsDive: (me) => wants(me, 'light') || wants(me, 'heavy'),
    cancelsToSweep: (me) => cancels(me, 'light') && holds(me, 'down'),
    cancelsToCleave: (me) => cancels(me, 'heavy'),
    cancelsToGale: (me) => cancels(me, 'special') && me.vars.spirit >= GALE_COST,
    holdsUp: (me) => holds(me, 'up'),
    holdsDown: (me) => holds(me, 'down'),
    standsUp: (me) => !holds(me, 'down'),
    blocks(me, { move, way }) {
      const stance = holds(me, 'down') ? 'crouching' : 'standing';
      return heading(me) === way && (MOVES[move].blockedBy ?? stance) === stance;
    },
    hasLanded: (me) => me.y >= FLOOR && me.vSpeed >= 0,
    isSweptOff: (me) => me.vars.stun === 0 || me.vars.health === 0 || me.y < FLOOR,
    hasHealth: (me) => me.vars.health > 0,
    isRoundOver: (me) => me.vars.isRoundOver,
  },
  delays: {
    windUp: (me) => inMilliseconds(me, MOVES[me.vars.move].windUp),
    strike: (me) => inMilliseconds(me, MOVES[me.vars.move].strike),
    recovery: (me) => inMilliseconds(me, MOVES[me.vars.move].recovery),
    stun: (me) => inMilliseconds(me, me.vars.stun),
  },
  actions: {
    show: (me, _, clip) => show(me, clip),
    leap: (me) => Object.assign(me, { hSpeed: heading(me) * 2.4, vSpeed: -7, gravity: GRAVITY }),
    fly(me) {
      show(me, 'thrown');
      Object.assign(me, { hSpeed: -me.xScale * 2.2, vSpeed: -4.6, gravity: GRAVITY });
    },
    land(me) {
      Object.assign(me, { y: FLOOR, vSpeed: 0, gravity: 0 });
      me.game.plugin(particles).burst(dust, me);
      me.game.audio.play('thud', { at: me });
    },
    begin(me, _, move: MoveName) {
      me.input.consume(move === 'gale' ? 'special' : move === 'cleave' ? 'heavy' : 'light');
      if (move === 'dive') me.input.consume('heavy');
      Object.assign(me.vars, { move, isSpent: false });
      show(me, move);
      me.imageIndex = 0;
    },
    spendSpirit(me) {
      me.vars.spirit -= GALE_COST;
      me.flash(SIDES[me.player ?? 0].color, 4);
    },
    strike(me) {
      const { move } = me.vars;
      me.imageIndex = 1;
      me.hSpeed += me.xScale * MOVES[move].lunge;
      me.game.audio.play(move === 'gale' ? 'gale' : 'swing', { at: me, pitch: move === 'cleave' ? 0.7 : 1 });
      if (move !== 'gale') return;
      const { player = 0, xScale } = me;
      me.game.spawn(Wave, { x: me.x + xScale * 26, y: me.y, player, xScale, tint: SIDES[player].color }).hSpeed =
        xScale * 5;
    },
    recover: (me) => (me.imageIndex = 2),
    block(me, event) {
      const blow = event as Blow;
      me.vars.stun = MOVES[blow.move].blockStun;
      gainSpirit(me, 5);
      show(me, holds(me, 'down') ? 'lowGuard' : 'guard');
      recoil(me, blow, palette.ice, 4);
      me.game.audio.play('clang', { at: me });
    },
    takeBlow(me, event) {
      const blow = event as Blow;
      const { vars, game } = me;
      const { damage, stun = 0, hitStop } = MOVES[blow.move];
      // Each blow of a combo does less than the one before.
      vars.health = Math.max(0, vars.health - Math.round(damage * Math.max(0.5, 1 - vars.combo++ * 0.12)));
      vars.stun = stun;
      gainSpirit(me, 3);
      show(me, 'hurt');
      me.flash(palette.cream, 1);
      recoil(me, blow, palette.gold, vars.health > 0 ? hitStop : 36);
      game.camera.shake(damage / 4, hitStop + 6);
      game.audio.play('cut', { at: me, pitch: 1.3 - damage / 30 });
    },
    steady: (me) => (me.vars.combo = 0),
    rest: (me) => show(me, me.vars.hasWon ? 'bow' : 'idle'),
  },
  on: {
    beginStep(me) {
      if (!me.input.joined && --me.vars.plan.steps <= 0) me.vars.plan = choosePlan(me, opponentOf(me));
    },
    step(me) {
      if (me.gravity === 0) me.hSpeed = Math.abs(me.hSpeed) < 0.1 ? 0 : me.hSpeed * 0.82;
      if (me.vars.combo === 0) me.vars.trail = Math.max(me.vars.health, me.vars.trail - 0.6);
    },
    connected(me) {
      me.vars.isSpent = true;
      gainSpirit(me, 6);
    },
    'tag.onRoundOver': (me, { args }) =>
      Object.assign(me.vars, { isRoundOver: true, hasWon: args.winner === me.player }),
    draw(me, gfx) {
      const radius = 17 - (FLOOR - me.y) / 9;
      gfx.circle(me.x, FLOOR - 1, radius, { yScale: 0.22, color: palette.ink, alpha: 0.4 });
      gfx.self();
    },
  },
  during: {
    ready: { beginStep: face },
    'ready.standing': {
      step(me) {
        const way = heading(me);
        show(me, way === 0 ? 'idle' : 'walk');
        if (way !== 0) me.hSpeed = way * (way === me.xScale ? 1.8 : 1.3);
      },
    },
    'jumping.flying': { step: (me) => show(me, me.vSpeed < 0 ? 'rise' : 'fall') },
  },
});

export type FighterInstance = InstanceOf<typeof Fighter>;

/** What a gale sends along the ground. It has its fighter's `player`. */
export const Wave = defineObject({
  name: 'wave',
  sprite: 'wave',
  depth: -1,
  on: { outsideRoom: (me) => me.destroy() },
});
