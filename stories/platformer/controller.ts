import { and, createMachine, not } from 'xstate';

// Running, jumping and dropping are the engine's `platformer` behaviour, with its coyote time and jump buffer. This
// chart adds the moves of this game on top. `player.ts` says what the guards and actions mean.
export const controller = createMachine({
  id: 'player',
  initial: 'playing',
  states: {
    playing: {
      initial: 'air',
      on: {
        'collision.spikes': 'hurt',
        'crushedBy.lift': 'hurt',
        'collision.flag': 'won',
        outsideRoom: 'hurt',
        'pressed.dash': { guard: 'hasDash', target: '.dash' },
        'platformer.jumped': { target: '.air', actions: 'leap' },
      },
      states: {
        ground: { entry: 'land', on: { endStep: { guard: not('onGround'), target: 'air' } } },
        air: {
          on: {
            step: [
              { guard: and(['wantsJump', 'nearWall']), target: 'wallJump' },
              { guard: 'slidesOnWall', target: 'wallSlide' },
            ],
            endStep: { guard: 'onGround', target: 'ground' },
          },
        },
        wallSlide: {
          on: {
            step: [
              { guard: 'wantsJump', target: 'wallJump' },
              { guard: not('slidesOnWall'), target: 'air' },
            ],
            endStep: { guard: 'onGround', target: 'ground' },
          },
        },
        // No steering for a moment, or holding toward the wall would undo the jump.
        wallJump: { entry: ['takeOver', 'kickOffWall'], exit: 'handBack', after: { '9 steps': 'air' } },
        dash: { entry: ['takeOver', 'startDash'], exit: ['endDash', 'handBack'], after: { '11 steps': 'air' } },
      },
    },
    hurt: { entry: ['takeOver', 'vanish'], exit: ['respawn', 'handBack'], after: { 500: 'playing' } },
    won: { entry: 'celebrate' },
  },
});
