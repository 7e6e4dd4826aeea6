import { fromSequence } from 'tickstage/sequences';
import { createMachine } from 'xstate';
import { shoot, showHit } from './effects.js';
import { chooseOrder } from './opponent.js';
import { attacksOf, type Order, strike } from './rules.js';
import { showOf } from './show.js';
import { defineObject } from './types.js';
import { Hero, Monster, Unit } from './units.js';

export const BANNER_STEPS = 56;

const acting = {
  invoke: { src: fromSequence((me) => showOf(me.vars.order)), onDone: { target: 'next', actions: 'finishOrder' } },
};

const turns = createMachine({
  id: 'turns',
  initial: 'heroes',
  states: {
    heroes: {
      initial: 'announcing',
      states: {
        announcing: {
          tags: 'banner',
          entry: ['beginRound', 'beginTurn'],
          after: { [`${BANNER_STEPS} steps`]: 'choosing' },
        },
        choosing: { on: { order: { target: 'decided', actions: 'takeOrder' } } },
        // One step in which nothing happens yet. The page marks it, and an undo returns to it and retracts.
        decided: {
          entry: 'tellDecided',
          after: { '1 steps': [{ guard: 'hasOrder', target: 'acting' }, { target: '#turns.monsters' }] },
          on: { retract: 'choosing' },
        },
        acting,
        next: {
          always: [
            { guard: 'haveWon', target: '#turns.won' },
            { guard: 'heroesAreDone', target: '#turns.monsters' },
            { target: 'choosing' },
          ],
        },
      },
    },
    monsters: {
      initial: 'announcing',
      states: {
        announcing: { tags: 'banner', entry: 'beginTurn', after: { [`${BANNER_STEPS} steps`]: 'thinking' } },
        thinking: { on: { order: { target: 'acting', actions: 'takeOrder' } } },
        acting,
        next: {
          always: [
            { guard: 'haveLost', target: '#turns.lost' },
            { guard: 'monstersAreDone', target: '#turns.heroes' },
            { target: 'thinking' },
          ],
        },
      },
    },
    won: { tags: ['banner', 'over'], entry: { type: 'end', params: 'won' } },
    lost: { tags: ['banner', 'over'], entry: { type: 'end', params: 'lost' } },
  },
});

/** Keeps the turns, and carries out orders. An `order` event without an order ends the player's turn. */
export const Referee = defineObject({
  name: 'referee',
  vars: { round: 0, order: undefined as Order | undefined, bannerStep: 0 },
  machine: turns,
  guards: {
    hasOrder: (me) => me.vars.order !== undefined,
    haveWon: (me) => me.game.count(Monster) === 0,
    haveLost: (me) => me.game.count(Hero) === 0,
    heroesAreDone: (me) => me.game.all(Hero).every(({ vars }) => vars.isDone),
    monstersAreDone: (me) => me.game.all(Monster).every(({ vars }) => vars.isDone),
  },
  actions: {
    beginRound: (me) => me.vars.round++,
    beginTurn(me) {
      for (const { vars } of me.game.all(Unit)) Object.assign(vars, { hasMoved: false, isDone: false });
      me.vars.bannerStep = me.game.stepCount;
      me.game.audio.play('turn');
    },
    takeOrder(me, { order }) {
      me.vars.order = order;
    },
    tellDecided: (me) => me.game.broadcast('decided', me),
    finishOrder(me) {
      const { unit, target } = me.vars.order as Order;
      Object.assign(unit.vars, { hasMoved: true, isDone: target !== undefined || unit.is(Monster) });
      // A hero who has moved is done too once nobody is left in range.
      for (const hero of me.game.all(Hero)) hero.vars.isDone ||= hero.vars.hasMoved && attacksOf(hero).length === 0;
      me.vars.order = undefined;
    },
    end(me, _, sound) {
      me.vars.bannerStep = me.game.stepCount;
      me.game.audio.play(sound);
    },
  },
  on: {
    shoot(me) {
      const { unit, target } = me.vars.order as Required<Order>;
      shoot(unit, target);
    },
    hit(me) {
      const { unit, target } = me.vars.order as Required<Order>;
      showHit(unit, target, strike(unit, target));
    },
  },
  during: {
    'monsters.thinking': {
      step(me) {
        const [monster] = me.game.all(Monster).filter(({ vars }) => !vars.isDone);
        me.game.afterStep(() => me.send({ type: 'order', order: chooseOrder(monster) }));
      },
    },
  },
});
