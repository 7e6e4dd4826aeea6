import { and, createMachine, not } from 'xstate';

// Every move and every grace period is a state. `player.ts` says what the guards and actions mean.
export const controller = createMachine({
  id: 'player',
  initial: 'playing',
  states: {
    playing: {
      initial: 'ground',
      on: {
        'collision.spikes': 'hurt',
        'collision.flag': 'won',
        outsideRoom: 'hurt',
        'pressed.dash': { guard: 'hasDash', target: '.dash' },
      },
      states: {
        ground: {
          entry: 'land',
          on: {
            step: [
              // `wantsJump` looks a few steps back, so a press just before landing still counts.
              { guard: 'wantsJump', target: 'air.rising', actions: 'jump' },
              { guard: not('onGround'), target: 'air.coyote' },
            ],
          },
        },
        air: {
          initial: 'falling',
          on: {
            step: [
              { guard: 'onGround', target: 'ground' },
              { guard: and(['wantsJump', 'nearWall']), target: 'wallJump' },
              { guard: 'slidesOnWall', target: 'wallSlide' },
            ],
          },
          states: {
            // Just off a ledge, a jump is still allowed.
            coyote: {
              after: { '6 steps': 'falling' },
              on: { step: { guard: 'wantsJump', target: 'rising', actions: 'jump' } },
            },
            rising: {
              on: {
                endStep: [
                  { guard: 'isDescending', target: 'falling' },
                  { guard: not('holdsJump'), target: 'falling', actions: 'cutJump' },
                ],
              },
            },
            falling: {},
          },
        },
        wallSlide: {
          on: {
            step: [
              { guard: 'wantsJump', target: 'wallJump' },
              { guard: 'onGround', target: 'ground' },
              { guard: not('slidesOnWall'), target: 'air' },
            ],
          },
        },
        // No steering for a moment, or holding toward the wall would undo the jump.
        wallJump: { entry: 'kickOffWall', after: { '9 steps': 'air.rising' } },
        dash: { entry: 'startDash', exit: 'endDash', after: { '11 steps': 'air' } },
      },
    },
    hurt: { entry: 'vanish', exit: 'respawn', after: { 500: 'playing' } },
    won: { entry: 'celebrate' },
  },
});
