import { createMachine } from 'xstate';
import { defineObject, type Gift } from './types.js';

export type Alert = { kind: 'visit'; handle: string } | ({ kind: 'gift' } & Gift) | { kind: 'goal'; goal: number };

/** With this many waiting, alerts are shown briefly, and mere visits go unannounced. */
const BUSY = 3;

/** Shows one alert at a time, however fast they come. The stylesheet animates these states by name. */
export const Alerts = defineObject({
  name: 'alerts',
  vars: { shown: null as Alert | null, waiting: [] as Alert[] },
  machine: createMachine({
    initial: 'idle',
    states: {
      idle: { always: { guard: 'isAnyWaiting', target: 'entering' } },
      entering: { entry: 'takeNext', after: { 300: 'showing' } },
      showing: { after: { readingTime: 'leaving' }, on: { dismiss: 'leaving' } },
      leaving: { exit: 'clear', after: { 250: 'idle' } },
    },
  }),
  guards: { isAnyWaiting: ({ vars }) => vars.waiting.length > 0 },
  delays: { readingTime: ({ vars }) => (vars.waiting.length >= BUSY ? 1200 : 2600) },
  actions: {
    takeNext({ vars }) {
      vars.shown = vars.waiting.shift() ?? null;
    },
    clear({ vars }) {
      vars.shown = null;
    },
  },
  on: {
    'tag.visited'({ vars }, { args }) {
      if (vars.waiting.length < BUSY) vars.waiting.push({ kind: 'visit', ...args });
    },
    'tag.gave'({ vars }, { args }) {
      const earlier = vars.waiting.find((alert) => alert.kind === 'gift' && alert.handle === args.handle);
      if (earlier?.kind === 'gift') earlier.peas += args.peas;
      else vars.waiting.push({ kind: 'gift', ...args });
    },
    'tag.goalReached': ({ vars }, { args }) => vars.waiting.unshift({ kind: 'goal', ...args }),
  },
});
