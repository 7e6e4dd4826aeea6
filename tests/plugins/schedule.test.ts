import fc from 'fast-check';
import { createGame, definePlugin } from 'tickstage';
import { expect, test } from 'vitest';
import { SEEDED } from '../support/games.js';

const PHASES = [
  'prepare',
  'beginStep',
  'timelines',
  'timeSources',
  'alarms',
  'input',
  'step',
  'motion',
  'collisions',
  'endStep',
];

/** A game with one plugin for each system, and the log of what runs. */
function scheduled(systems) {
  const log: string[] = [];
  const plugins = Object.entries(systems).map(([name, options]) =>
    definePlugin({ name, setup: ({ system }) => system(options, () => log.push(name)) }),
  );
  const game = createGame({
    objects: [],
    plugins,
    rooms: [{ name: 'a' }, { name: 'b', create: () => log.push('room b') }],
  });
  game.phases$.subscribe(({ phase }) => log.push(phase));
  return { game, log };
}

function order(systems, from, to) {
  const { game, log } = scheduled(systems);
  game.step(1, { draw: false });
  return log.slice(log.indexOf(from), log.indexOf(to) + 1).join(' ');
}

test('a system runs next to what it names, and by default after step', () => {
  const systems = {
    late: { before: 'collisions' },
    b: { after: 'a' },
    a: { after: 'motion' },
    plain: {},
    inside: { during: 'motion' },
    first: { before: 'a' },
  };
  expect(order(systems, 'step', 'collisions')).toBe('step plain inside motion first a b late collisions');
});

test('the change of room is part of the schedule', () => {
  const { game, log } = scheduled({ entered: { after: 'rooms' }, leaving: { after: 'endStep' } });
  game.start();
  game.gotoRoom('b');
  game.step(1, { draw: false });
  expect(log.slice(-4)).toEqual(['endStep', 'leaving', 'room b', 'entered']);
});

test('a pause or freeze holds a system, unless it runs while paused', () => {
  const { game, log } = scheduled({ plain: {}, steady: { runsWhilePaused: true } });
  game.freeze(1);
  game.step(2);
  game.pause();
  game.step();
  expect(log.filter((name) => ['plain', 'steady'].includes(name))).toEqual(['steady', 'plain', 'steady', 'steady']);
});

test.for([
  [{ a: { after: 'b' }, b: { after: 'a' } }, '"b" → "a" → "b"'],
  [{ a: { after: 'collisions', before: 'motion' } }, '"motion" → "collisions" → "a" → "motion"'],
  [{ a: { after: 'moton' } }, '"moton", which is no stage or system. Did you mean "motion"?'],
  [{ a: { name: 'same' }, b: { name: 'same' } }, 'a system named "same"'],
  [{ a: { during: 'draw' } }, 'cannot be "draw"'],
] as const)('createGame refuses an order that cannot be (%#)', ([systems, message]) => {
  expect(() => scheduled(systems)).toThrow(message);
});

test('any orderings that some order satisfies are all kept', () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const property = fc.property(
    fc.array(fc.nat(PHASES.length - 2), { minLength: 5, maxLength: 5 }),
    fc.infiniteStream(fc.nat()),
    (places, dice) => {
      const possible = PHASES.flatMap((phase, index) => [phase, ...names.filter((_, i) => places[i] === index)]);
      const some = (list) => list.filter(() => dice.next().value % 4 === 0);
      const systems = Object.fromEntries(
        names.toReversed().map((name) => {
          const at = possible.indexOf(name);
          return [name, { after: some(possible.slice(0, at)), before: some(possible.slice(at + 1)) }];
        }),
      );
      const { game, log } = scheduled(systems);
      game.step(1, { draw: false });
      expect(log.toSorted()).toEqual(possible.toSorted());
      for (const [name, { after, before }] of Object.entries(systems)) {
        expect(log.slice(0, log.indexOf(name))).toEqual(expect.arrayContaining(after));
        expect(log.slice(log.indexOf(name))).toEqual(expect.arrayContaining(before));
      }
    },
  );
  fc.assert(property, SEEDED);
});
