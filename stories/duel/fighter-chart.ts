import { defineMachine } from './types.js';

/** A move that has touched its opponent, hit or blocked, can be cut short by a stronger one. */
export const fighterChart = defineMachine({
  id: 'fighter',
  initial: 'waiting',
  states: {
    waiting: { entry: { type: 'show', params: 'idle' }, on: { 'tag.onFight': 'ready' } },
    ready: {
      id: 'ready',
      initial: 'standing',
      on: {
        step: [
          { guard: 'isRoundOver', target: 'resting' },
          { guard: 'wantsGale', target: '#gale' },
          { guard: 'wantsCleave', target: '#cleave' },
          { guard: 'wantsSweep', target: '#sweep' },
          { guard: 'wantsThrust', target: '#thrust' },
          { guard: 'holdsUp', target: 'jumping', actions: 'leap' },
        ],
        blow: [{ guard: 'blocks', target: 'blocking' }, { target: 'struck' }],
      },
      states: {
        standing: { always: { guard: 'holdsDown', target: 'crouching' } },
        crouching: {
          tags: 'low',
          entry: { type: 'show', params: 'crouch' },
          always: { guard: 'standsUp', target: 'standing' },
        },
      },
    },
    jumping: {
      initial: 'flying',
      on: { endStep: { guard: 'hasLanded', target: 'ready', actions: 'land' }, blow: 'struck' },
      states: {
        flying: { on: { step: { guard: 'wantsDive', target: 'diving' } } },
        diving: {
          entry: { type: 'begin', params: 'dive' },
          initial: 'windUp',
          states: {
            windUp: { after: { windUp: 'strike' } },
            strike: { tags: 'striking', entry: 'strike', after: { strike: 'recovery' } },
            recovery: { entry: 'recover' },
          },
        },
      },
    },
    attacking: {
      type: 'parallel',
      on: { blow: 'struck' },
      states: {
        move: {
          initial: 'thrust',
          states: {
            thrust: {
              id: 'thrust',
              entry: { type: 'begin', params: 'thrust' },
              on: {
                step: [
                  { guard: 'cancelsToGale', target: ['#gale', '#windUp', '#missed'] },
                  { guard: 'cancelsToCleave', target: ['#cleave', '#windUp', '#missed'] },
                  { guard: 'cancelsToSweep', target: ['#sweep', '#windUp', '#missed'] },
                ],
              },
            },
            sweep: {
              id: 'sweep',
              tags: 'low',
              entry: { type: 'begin', params: 'sweep' },
              on: {
                step: [
                  { guard: 'cancelsToGale', target: ['#gale', '#windUp', '#missed'] },
                  { guard: 'cancelsToCleave', target: ['#cleave', '#windUp', '#missed'] },
                ],
              },
            },
            cleave: {
              id: 'cleave',
              entry: { type: 'begin', params: 'cleave' },
              on: { step: { guard: 'cancelsToGale', target: ['#gale', '#windUp', '#missed'] } },
            },
            gale: { id: 'gale', entry: [{ type: 'begin', params: 'gale' }, 'spendSpirit'] },
          },
        },
        swing: {
          initial: 'windUp',
          states: {
            windUp: { id: 'windUp', after: { windUp: 'strike' } },
            strike: { tags: 'striking', entry: 'strike', after: { strike: 'recovery' } },
            recovery: { entry: 'recover', after: { recovery: '#ready' } },
          },
        },
        contact: {
          initial: 'missed',
          states: { missed: { id: 'missed', on: { connected: 'touched' } }, touched: { tags: 'cancellable' } },
        },
      },
    },
    blocking: {
      entry: 'block',
      after: { stun: 'ready' },
      on: { blow: [{ guard: 'blocks', target: 'blocking', reenter: true }, { target: 'struck' }] },
    },
    struck: {
      entry: 'takeBlow',
      exit: 'steady',
      initial: 'reeling',
      states: {
        reeling: {
          always: { guard: 'isSweptOff', target: 'thrown' },
          after: { stun: '#ready' },
          on: { blow: { target: 'reeling', reenter: true, actions: 'takeBlow' } },
        },
        thrown: { tags: 'safe', entry: 'fly', on: { endStep: { guard: 'hasLanded', target: 'down' } } },
        down: {
          tags: 'safe',
          entry: ['land', { type: 'show', params: 'down' }],
          after: { '32 steps': { guard: 'hasHealth', target: 'rising' } },
        },
        rising: { tags: 'safe', entry: { type: 'show', params: 'crouch' }, after: { '10 steps': '#ready' } },
      },
    },
    resting: { tags: 'safe', entry: 'rest' },
  },
});
