import fc from 'fast-check';
import { createGame, TickstageError } from 'tickstage';
import { describe, expect, test } from 'vitest';
// A file that is wrong inside yet has a right checksum can only be made with the engine's own sealing.
import { seal } from '../../src/state/envelope.js';
import { everything, observe, playUntil, withoutFaulted } from './everything.js';

const save = withoutFaulted(playUntil(everything(), 66)).save();
const expected = observe(playUntil(everything(), 45));
const resealed = (change) => {
  const file = JSON.parse(save);
  change(file);
  return seal('save', file);
};

/** Returns the error, having checked that the running game is as it was. */
function refusal(text) {
  const game = playUntil(everything(), 35);
  const before = game.save();
  try {
    game.load(text);
  } catch (error) {
    expect(error).toBeInstanceOf(TickstageError);
    expect(game.save()).toBe(before);
    expect(observe(playUntil(game, 45))).toEqual(expected);
    return error.message;
  }
  return game;
}

describe('a bad save is refused with its cause, and the game goes on as it was', () => {
  test.for([
    ['empty', () => '', /it is empty/],
    ['no text', () => null, /must be text, but is null/],
    ['cut off', () => save.slice(0, -40), /cut off/],
    ['edited', () => save.replace('"ticks":', '"ticks":9'), /edited or damaged/],
    ['not JSON', () => '<html>', /not a Tickstage save/],
    ['other JSON', () => '{"level":3}', /not a Tickstage save/],
    ["another game's", () => createGame({ objects: [] }).save(), /room "room" is not among/],
    ['a newer format', () => save.replace('"formatVersion":2', '"formatVersion":3'), /newer Tickstage.*version 3/],
    ['too long', () => ' '.repeat(2 ** 27 + 1), /over the limit of 134217728 characters/],
    [
      'too deep',
      () => save.replace('"shared":[', `"shared":[${'['.repeat(1e5)}${']'.repeat(1e5)},`),
      /deeper than the limit of 200/,
    ],
    [
      'too deep, and sealed',
      () => resealed(({ data }) => Object.assign(data.globals, { a: JSON.parse('['.repeat(300) + ']'.repeat(300)) })),
      /deeper than/,
    ],
    [
      'of the wrong shape',
      () => resealed(({ data }) => Object.assign(data.instances[0], { x: 'left' })),
      /"hero" 1 does not fit: x must be a finite number/,
    ],
    [
      'in two states at once',
      () => resealed(({ data }) => data.instances[0].chart.states.push('mood.awake', 'mood.asleep')),
      /at once/,
    ],
    [
      'at another step rate',
      () => resealed(({ data }) => Object.assign(data.written, { stepsPerSecond: 30 })),
      /30 steps a second/,
    ],
  ])('%s', ([, make, message]) => {
    expect(refusal(make())).toMatch(message);
  });
});

test('a save that an editor has given a byte-order mark, indents and CRLF opens as it is', () => {
  const game = everything();
  game.load(`\uFEFF${JSON.stringify(JSON.parse(save), null, 2).replaceAll('\n', '\r\n')}\r\n`);
  expect(game.save()).toBe(save);
});

test.for([
  '{"__proto__":{"polluted":1}}',
  '{"$":"object","v":["__proto__",{"polluted":1}]}',
  '{"$":"Function","v":["globalThis.polluted=1"]}',
  '{"$":"shared","v":"__proto__"}',
  '{"$":"ref","type":"constructor","v":1}',
])('%s reaches no prototype and runs no code', (value) => {
  expect(refusal(resealed(({ data }) => Object.assign(data, { globals: { a: JSON.parse(value) } })))).toMatch(
    /not in the format/,
  );
  expect(['polluted' in {}, 'polluted' in globalThis]).toEqual([false, false]);
});

describe('random damage either loads or is refused cleanly', () => {
  test('to the text', () => {
    const damage = fc.tuple(fc.nat(save.length - 1), fc.nat(20), fc.string({ maxLength: 3 }));
    const property = fc.property(damage, ([at, cut, added]) => {
      const outcome = refusal(save.slice(0, at) + added + save.slice(at + cut));
      if (typeof outcome !== 'string') expect(outcome.save()).toBe(save);
    });
    fc.assert(property, { seed: 4, numRuns: 100 });
  });

  test('to the data behind a right checksum', () => {
    const places = (node) =>
      Object.keys(node).flatMap((key) => [
        [node, key],
        ...(node[key] && typeof node[key] === 'object' ? places(node[key]) : []),
      ]);
    const junk = fc.constantFrom(
      undefined,
      null,
      -1,
      0,
      1,
      2.5,
      1e300,
      '',
      'hero',
      true,
      [],
      {},
      [[]],
      { $: 'undefined' },
      { $: 'shared', v: 0 },
      { $: 'ref', type: 'instance', v: 1 },
    );
    const outcomes = { loaded: 0, refused: 0 };
    const property = fc.property(fc.nat(), junk, (pick, value) => {
      const outcome = refusal(
        resealed(({ data, shared }) => {
          const all = [...places(data), ...places(shared)];
          const [node, key] = all[pick % all.length];
          node[key] = value;
        }),
      );
      outcomes[typeof outcome === 'string' ? 'refused' : 'loaded']++;
      if (typeof outcome === 'string') return;
      // The game's own code may trip over its damaged vars. The engine must not.
      outcome.errors$.subscribe((error) => expect(error.name).toBe('InstanceFault'));
      outcome.step(3);
      expect(outcome.hash()).toHaveLength(16);
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(50);
  });
});
