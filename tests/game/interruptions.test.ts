import { Compiler } from 'inkjs/full';
import { defineObject } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, type Behaviour, collect, makeGame, track } from '../support/games.js';

const LINE: [number, number][] = [
  [0, 0],
  [20, 0],
];
const Wall = defineObject({ name: 'wall', mask: { width: 16, height: 400 } });
const options = {
  paths: [{ name: 'lane', points: LINE }],
  rooms: [{ name: 'home', persistent: true }, { name: 'away' }],
};
const ENDS = [
  'arrived',
  'moveBlocked',
  'moveCancelled',
  'moveReplaced',
  'pathEnd',
  'pathCancelled',
  'pathReplaced',
  'tweenEnd.*',
  'tweenCancelled.*',
  'tweenReplaced.*',
];
const move = (me) => me.moveTo(20, 0, 1);
const path = (me) => me.startPath('lane', 1);
const fade = (me) => me.tween({ alpha: 0 }, 20, 'steps', { id: 'fade' });

describe.for(['nothing', 'a load', 'a restore'])('with %s before each step', (between) => {
  const run = (game, steps) => {
    for (let i = 0; i < steps; i++) {
      if (between === 'a load') game.load(game.save());
      if (between === 'a restore') game.restore(game.snapshot());
      game.step();
    }
  };
  function stage() {
    const log: string[] = [];
    const on = Object.fromEntries(
      ENDS.map((type) => [type, (_, event) => log.push(Object.values(event).join(' ').trim())]),
    );
    const Hero = defineObject({ name: 'hero', mask: { width: 4, height: 4 }, blockedBy: ['wall'], on });
    const game = makeGame([Hero, Wall], options);
    return { game, me: game.spawn(Hero), log };
  }

  it.for<[string, (me) => void, (me) => void, string[]]>([
    ['steered', move, (me) => (me.hSpeed = 0), ['moveCancelled 20 0']],
    ['sent elsewhere', move, (me) => me.moveTo(0, 5, 1), ['moveReplaced 20 0', 'arrived']],
    ['sent to the same place', move, move, ['arrived']],
    ['put on a path', move, path, ['moveCancelled 20 0', 'pathEnd lane']],
    ['taken off its path', path, (me) => me.endPath(), ['pathCancelled lane']],
    ['put on other points', path, (me) => me.startPath(LINE, 2), ['pathReplaced lane', 'pathEnd']],
    ['cancelled', fade, (me) => me.cancel('fade'), ['tweenCancelled.fade']],
    ['restarted', fade, fade, ['tweenReplaced.fade', 'tweenEnd.fade']],
    ['taken over', fade, (me) => me.tween({ alpha: 1 }, 2, 'steps'), ['tweenCancelled.fade']],
    [
      'stopped while deactivated',
      move,
      (me) => [me.deactivate(), Object.assign(me, { speed: 0 }), me.activate()],
      ['moveCancelled 20 0'],
    ],
  ])('one event ends what is %s', ([, start, interrupt, expected]) => {
    const { game, me, log } = stage();
    start(me);
    run(game, 3);
    interrupt(me);
    run(game, 22);
    expect(log).toEqual(expected);
  });

  it.for([0, 9])('a move at a wall says once that it is blocked, and arrives when the wall goes (y %d)', (y) => {
    const { game, me, log } = stage();
    const wall = game.spawn(Wall, { x: 10, y: -200 });
    me.moveTo(30, y, 2);
    run(game, 30);
    expect([log, me.destination]).toEqual([[`moveBlocked 30 ${y}`], { x: 30, y, blocked: true }]);
    wall.destroy();
    run(game, 14);
    expect([log.slice(1), me.destination]).toEqual([['arrived'], null]);
  });

  it('follows a copy of the points that it is given', () => {
    const { game, me } = stage();
    const points: [number, number][] = [
      [0, 0],
      [6, 0],
      [6, 8],
    ];
    me.startPath(points, 2);
    points.length = 0;
    run(game, 5);
    expect([me.x, me.y]).toEqual([6, 4]);
  });

  it('a camera tweens, follows again afterwards, and tells once how each tween ended', () => {
    const { game, me } = stage();
    const ends = collect(game.tag$('cameraTweenEnd.pan'));
    const { camera } = game;
    camera.follow(me, { bounded: false });
    game.step();
    camera.tween({ x: 40, zoom: 3 }, 4, 'steps', { id: 'pan' });
    run(game, 2);
    expect([camera.x, camera.zoom]).toEqual([20, 2]);
    run(game, 3);
    expect([camera.x, camera.zoom]).toEqual([0, 3]);
    camera.tween({ angle: 40 }, 40, 'steps', { id: 'pan' });
    game.gotoRoom('away');
    run(game, 2);
    expect([camera.angle, ...ends.map(({ args }) => args.finished)]).toEqual([0, true, false]);
  });

  describe('a story that waits', () => {
    function told(start, until, behaviour: Behaviour = {}) {
      const Hero = defineObject({ name: 'hero', mask: { width: 4, height: 4 }, blockedBy: ['wall'], ...behaviour });
      const go = (game) => {
        start(game.first(Hero));
        return { until, from: game.first(Hero) };
      };
      const source = new Compiler('EXTERNAL go()\n-> top\n== top\n~ go()\nHere.\n-> END').Compile().ToJson();
      const Tale = defineInkStory({ name: 'tale', source, commands: { go }, persistent: true });
      const game = makeGame([Hero, Wall, Tale], options);
      const me = game.spawn(Hero);
      game.spawn(Tale);
      return { game, me, story: storyOf(game, Tale) };
    }

    it.for<[string, (me) => void, string, (me) => void]>([
      ['steered', move, 'arrived', (me) => (me.vSpeed = 1)],
      ['walled in', move, 'arrived', (me) => me.game.spawn(Wall, { x: 8 })],
      ['sent elsewhere', move, 'arrived', (me) => me.moveTo(900, 0, 1)],
      ['left behind', move, 'arrived', (me) => me.game.gotoRoom('away')],
      ['deactivated', path, 'pathEnd', (me) => me.deactivate()],
      ['taken off its path', path, 'pathEnd', (me) => me.endPath()],
      ['cancelled', fade, 'tweenEnd.fade', (me) => me.cancel('fade')],
    ])('goes on when the walker is %s', ([, start, until, interrupt]) => {
      const { game, me, story } = told(start, until);
      run(game, 3);
      expect(story.status).toBe('waiting');
      interrupt(me);
      run(game, 4);
      expect(story.line).toBe('Here.');
    });

    it('does not take the end of an earlier move for its own', () => {
      let x = 10;
      const machine = createMachine({ on: { again: { actions: 'again' } } });
      const actions = { again: () => story.goto('top') };
      const { game, me, story } = told((me) => me.moveTo(x++, 0, 1), 'arrived', { machine, actions });
      me.send({ type: 'again' });
      run(game, 10);
      expect(story.status).toBe('waiting');
      run(game, 1);
      expect(story.line).toBe('Here.');
    });
  });
});

it('a state does not hear that the move of the state before it was called off', () => {
  const walking = (x) => ({
    entry: { type: 'walk', params: x },
    exit: 'halt',
    on: { turn: 'back', moveCancelled: 'idle' },
  });
  const me = alone({
    machine: createMachine({ initial: 'out', states: { out: walking(9), back: walking(-9), idle: {} } }),
    actions: { walk: (me, _, x) => me.moveTo(x, 0, 1), halt: (me) => (me.speed = 0) },
  });
  me.send({ type: 'turn' });
  expect(me.state).toBe('back');
  me.speed = 0;
  expect(me.state).toBe('idle');
});

it('a move that code holds back is blocked', () => {
  const me = alone({ on: { step: (me) => (me.x = Math.min(me.x, 5)) } });
  move(me);
  me.game.step(9);
  expect(me.destination?.blocked).toBe(true);
});

it('an angle turns the short way only when asked to', () => {
  const turned = (shortest) => {
    const me = alone({}, {}, { angle: 350 });
    me.tween({ angle: 10 }, 2, 'steps', { shortest });
    return track(me.game, 2, () => me.angle);
  };
  expect([turned(true), turned(false)]).toEqual([
    [0, 10],
    [180, 10],
  ]);
});

it('refuses bad points and zooms, and goes on as it was', () => {
  const me = alone();
  move(me);
  expect(() => me.startPath([], 1)).toThrow(/at least one point/);
  expect(() => me.startPath([1, 2] as never, 1)).toThrow(/An x of path/);
  expect(() => me.game.camera.tween({ zoom: 0 }, 1, 'steps')).toThrow(/zoom must be a number above 0/);
  expect(me.destination?.x).toBe(20);
});
