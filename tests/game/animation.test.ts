import { defineSprite, type SpriteDefinition } from 'tickstage';
import { expect, it } from 'vitest';
import { alone, BOX, noteStep } from '../support/games.js';

function animated(more: Partial<SpriteDefinition> = {}) {
  const [frames, ends]: number[][] = [[], []];
  const sprites = ['walk', 'jump'].map((name) =>
    defineSprite({ name, image: `${name}.png`, ...BOX, frames: 3, fps: 50, ...more }),
  );
  const me = alone(
    { sprite: 'walk', on: { beginStep: (me) => frames.push(Math.floor(me.imageIndex)), animationEnd: noteStep(ends) } },
    { sprites },
  );
  const run = (steps: number) => {
    me.game.step(steps);
    return { frames: frames.splice(0), ends: ends.splice(0) };
  };
  return { me, run };
}

it('three frames, one a step, end in steps 3 and 6', () => {
  expect(animated().run(6)).toEqual({ frames: [1, 2, 0, 1, 2, 0], ends: [3, 6] });
});

it('a pace that is no whole number of steps does not drift', () => {
  const { ends } = animated({ fps: 9 }).run(5000);
  expect(ends).toEqual(Array.from({ length: 300 }, (_, i) => Math.ceil(((i + 1) * 50) / 3)));
});

it('frames can have their own durations', () => {
  const frames = [40, 20, 60].map((duration) => ({ x: 0, y: 0, ...BOX, duration }));
  expect(animated({ frames }).run(7)).toEqual({ frames: [0, 1, 2, 2, 2, 0, 0], ends: [6] });
});

it.each([
  [0, [0, 0, 0, 0], []],
  [0.5, [0, 1, 1, 2], []],
  [-1, [2, 1, 0, 2], [1, 4]],
  [3e15 + 1, [1, 2, 0, 1], [1, 2, 3, 4]],
])('imageSpeed %d shows %j', (imageSpeed, frames, ends) => {
  const { me, run } = animated();
  me.imageSpeed = imageSpeed;
  expect(run(4)).toEqual({ frames, ends });
});

it('play without a loop stays on the last frame, ends once, and can be played again', () => {
  const { me, run } = animated();
  me.play('jump', { loop: false });
  expect(run(6)).toEqual({ frames: [1, 2, 2, 2, 2, 2], ends: [3] });
  me.play('jump', { loop: false });
  expect(run(3)).toEqual({ frames: [1, 2, 2], ends: [9] });
});

it('only a different sprite starts at frame 0', () => {
  const { me, run } = animated();
  run(1);
  me.sprite = 'walk';
  me.play('walk');
  expect(me.imageIndex).toBe(1);
  me.sprite = 'jump';
  expect(me.imageIndex).toBe(0);
});
