import { defineTimeline } from 'tickstage';
import { expect, it } from 'vitest';
import { alone } from '../support/games.js';

it.each([
  [[0, 2, 5], {}, '0@1 2@3 5@6'],
  [[0, 1, 2], { speed: 0.5 }, '0@1 1@3 2@5'],
  [[0, 1, 2, 3, 7], { speed: 3 }, '0@1 1@1 2@1 3@2 7@3'],
  [[0, 3], { loop: true }, '0@1 3@4 0@5 3@8 0@9'],
  [[0, 1, 2, 5], { speed: -2, position: 5 }, '5@1 2@2 1@3 0@3'],
  [[0, 3], { speed: -1, position: 3, loop: true }, '3@1 0@4 3@5 0@8 3@9'],
  [[0, 1], { speed: 0 }, ''],
])('a timeline of moments %j with %j runs as %s', (times, options, expected) => {
  const log: string[] = [];
  const moments = Object.fromEntries(times.map((time) => [time, () => log.push(`${time}@${me.game.stepCount}`)]));
  const me = alone({}, { timelines: [defineTimeline({ name: 'line', moments })] });
  me.startTimeline('line', options);
  me.game.step(9);
  expect(log.join(' ')).toBe(expected);
});

it('the position advances first, and a moment can stop the rest', () => {
  const seen: unknown[] = [];
  const timeline = defineTimeline({
    name: 'line',
    moments: { 0: (me) => seen.push(me.timeline?.position), 1: (me) => me.stopTimeline(), 2: () => seen.push('late') },
  });
  const me = alone({}, { timelines: [timeline] });
  me.startTimeline('line', { speed: 3 });
  me.game.step(2);
  expect([seen, me.timeline]).toEqual([[3], null]);
  expect(() => me.startTimeline('lien')).toThrow('Did you mean "line"?');
});
