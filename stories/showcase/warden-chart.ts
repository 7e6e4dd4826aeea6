import { createMachine, not, raise } from 'xstate';

export const WIND_UP_STEPS = 42;
export const LEAP_STEPS = 30;
export const CHARGE_STEPS = 38;

const show = (tag: string) => ({ type: 'show', params: tag });

/** In the fight three things go on at once: what its body does, how angry it is, and the furnace in its chest. */
export const wardenChart = createMachine({
  initial: 'asleep',
  states: {
    asleep: { on: { step: { guard: 'isDisturbed', target: 'waking' } } },
    waking: { entry: [show('warn'), 'roar', 'beginBattle'], after: { 1400: 'fighting' } },
    fighting: {
      type: 'parallel',
      on: { hit: { guard: not('isInTheAir'), actions: 'wound' } },
      always: { guard: 'isSpent', target: 'crumbling' },
      states: {
        body: {
          initial: 'stalking',
          states: {
            stalking: {
              entry: show('move'),
              after: { patience: [{ guard: 'hasLeapt', target: 'bracing' }, { target: 'crouching' }] },
            },
            crouching: { entry: ['warn', 'aimLeap'], after: { [`${WIND_UP_STEPS} steps`]: 'leaping' } },
            leaping: { entry: 'leap', after: { [`${LEAP_STEPS} steps`]: { target: 'winded', actions: 'slam' } } },
            bracing: { entry: ['warn', 'aimCharge'], after: { [`${WIND_UP_STEPS} steps`]: 'charging' } },
            charging: { entry: [show('strike'), 'charge'], after: { [`${CHARGE_STEPS} steps`]: 'winded' } },
            winded: { entry: [show('winded'), 'halt'], after: { patience: 'stalking' } },
          },
        },
        temper: {
          initial: 'stern',
          states: {
            stern: { always: { guard: { type: 'healthBelow', params: 2 / 3 }, target: 'angry' } },
            angry: {
              entry: ['roar', 'callSlimes', raise({ type: 'stoke' })],
              always: { guard: { type: 'healthBelow', params: 1 / 3 }, target: 'furious' },
            },
            furious: { tags: 'furious', entry: ['roar', 'callBats'] },
          },
        },
        furnace: {
          initial: 'cold',
          states: {
            cold: { on: { stoke: 'smouldering' } },
            smouldering: { after: { 2600: 'flaring' } },
            flaring: { tags: 'flaring', after: { 700: { target: 'smouldering', actions: 'spit' } } },
          },
        },
      },
    },
    crumbling: { entry: [show('winded'), 'halt', 'yield'], after: { 2200: 'gone' } },
    gone: { type: 'final', entry: 'shatter' },
  },
});
