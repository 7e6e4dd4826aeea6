import { defineBehaviour, defineMachine } from 'tickstage';
import { health } from 'tickstage/behaviours';
import { cancelSequence, fromSequence, skipSequence, startSequence } from 'tickstage/sequences';

// Behaviours, sequences and cameras' tweens, for the random games.

const restless = defineBehaviour({
  name: 'restless',
  vars: { fits: 0 },
  machine: defineMachine({
    initial: 'calm',
    states: {
      calm: { on: { 'health.hurt': 'pacing', moveCancelled: 'pacing' }, after: { '25 steps': 'pacing' } },
      pacing: {
        entry: 'count',
        invoke: { src: fromSequence((me) => [{ tween: { y: me.x % 9 }, over: 3 }, { wait: 4 }]), onDone: 'calm' },
        on: { 'tag.shout': 'calm' },
      },
    },
  }),
  actions: { count: (_, __, { vars }) => vars.fits++ },
});

export const BEHAVIOURS = [health({ invulnerableSteps: 5, destroys: false }), restless];

export const BEHAVIOUR_DEEDS = {
  hurt: (me, n) => me.send({ type: n > 3 ? 'damage' : 'heal' }),
  pan: (me, n) => me.game.camera.tween({ x: n * 9, zoom: n }, n, 'steps', { id: 'pan' }),
  scene(me, n) {
    const who = me.vars.friend ?? me;
    const steps = [
      { moveTo: [n, 4], speed: 9 },
      {
        all: [
          {
            path: [
              [0, 0],
              [n, n],
            ],
            speed: 3,
            relative: true,
            who,
          },
          { any: [{ until: 'pong' }, { wait: n }] },
        ],
      },
      { send: { type: 'noted' } },
      { play: 'blink' },
    ] as const;
    startSequence(me, steps, { id: 'scene' });
  },
  endScene: (me, n) => (n % 2 ? skipSequence(me) : cancelSequence(me, 'scene')),
};
