import { describe, expect, it } from 'vitest';
import { alone, BOX, noteStep, track } from '../support/games.js';

describe('velocity', () => {
  it('is one thing, as components and as speed and direction', () => {
    const me = Object.assign(alone(), { hSpeed: 3, vSpeed: -4 });
    expect([me.speed, me.direction]).toEqual([5, expect.closeTo(53.1301, 4)]);
    me.speed = 10;
    expect([me.hSpeed, me.vSpeed]).toEqual([6, -8]);
    me.direction = -90;
    expect([me.direction, me.hSpeed, me.vSpeed]).toEqual([270, 0, 10]);
  });

  it('keeps its direction at rest', () => {
    const me = alone();
    me.hSpeed = -3;
    me.hSpeed = 0;
    expect(me.direction).toBe(180);
  });

  it('loses friction before it moves', () => {
    const me = Object.assign(alone(), { speed: 5, friction: 2 });
    expect(track(me.game, 3, () => me.x)).toEqual([3, 4, 4]);
  });

  it('gains gravity before it moves', () => {
    const me = Object.assign(alone(), { vSpeed: -3, gravity: 1.5 });
    expect(track(me.game, 4, () => me.y)).toEqual([-1.5, -1.5, 0, 3]);
    Object.assign(me, { vSpeed: 0, gravityDirection: 180 });
    me.game.step();
    expect(me).toMatchObject({ x: -1.5, y: 3, xPrevious: 0 });
  });
});

describe('moving to a point', () => {
  it('moveTowards passes it', () => {
    const me = alone();
    me.moveTowards(3, 4, 5);
    me.game.step(2);
    expect([me.x, me.y]).toEqual([6, 8]);
  });

  it.each([
    [4, 3],
    [5, 2],
    [0.1, 100],
    [1e12, 1],
  ])('moveTo at %d stops there, and arrives once, in step %d', (speed, step) => {
    const arrived: number[] = [];
    const me = alone({ on: { arrived: noteStep(arrived) } });
    me.moveTo(6, -8, speed);
    me.game.step(120);
    expect([me.x, me.y, me.speed, arrived]).toEqual([6, -8, 0, [step]]);
  });

  it('moveTo is called off by setting the velocity', () => {
    const arrived: number[] = [];
    const me = alone({ on: { arrived: noteStep(arrived) } });
    me.moveTo(4, 0, 1);
    me.speed = 2;
    me.game.step(3);
    expect([me.x, arrived]).toEqual([6, []]);
  });
});

it('intersectBoundary comes in every step over the edge, and outsideRoom once for each exit', () => {
  const [over, outside]: number[][] = [[], []];
  const me = alone(
    { mask: BOX, on: { intersectBoundary: noteStep(over), outsideRoom: noteStep(outside) } },
    {},
    { x: 610, y: 50, speed: 10 },
  );
  me.game.step(6);
  expect([over, outside]).toEqual([[2, 3, 4, 5, 6], [4]]);
  me.x = 630;
  me.game.step(3);
  expect(outside).toEqual([4, 8]);
});

describe('numbers that are none', () => {
  it.each([
    'x',
    'y',
    'speed',
    'direction',
    'hSpeed',
    'vSpeed',
    'xScale',
    'angle',
    'depth',
    'friction',
    'gravity',
    'gravityDirection',
  ] as const)('are refused for %s', (field) => {
    for (const value of [Number.NaN, Infinity]) {
      expect(() => Object.assign(alone(), { [field]: value })).toThrow(`${field} must be a finite number`);
    }
  });

  it('fault an instance that flies off the end of the numbers', () => {
    const me = alone({ mask: BOX, on: { 'collision.thing': () => {} } }, {}, { speed: 1e308 });
    expect(() => me.game.step(3)).toThrow('x must be a finite number');
  });
});
