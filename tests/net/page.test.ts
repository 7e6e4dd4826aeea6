import { Compiler } from 'inkjs/full';
import { createGame, defineObject } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { createMatch } from 'tickstage/net';
import { holdGame } from 'tickstage/utils';
import { describe, expect, test } from 'vitest';
import { makeGame } from './arena.js';
import { collect, duel } from './support.js';

const LAGGY = { delay: 100, server: true };

describe("a page's events", () => {
  test('a resume that follows a pause at once is not lost', () => {
    const { a, b, run } = duel(LAGGY);
    const pauses = collect(b.match.select((game) => game.paused));
    a.game.pause('menu');
    a.game.resume('menu');
    run(60);
    expect(pauses).toEqual([false, true, false]);
  });

  test('an open menu does not make a game that goes on look paused', () => {
    const { a, run } = duel(LAGGY);
    const [pauses, before] = [collect(a.match.select((game) => game.paused)), a.game.stepCount];
    holdGame(a.game);
    run(30);
    expect([pauses, a.game.paused, a.game.stepCount > before]).toEqual([[false], false, true]);
  });

  test('when two players answer the same line or choices, the story goes on once', () => {
    const script = 'One.\nTwo.\n* [Left]\n* [Right]\n* [Back]\n-\n* [Up]\n* [Down]\n- -> END';
    const Tale = defineInkStory({ name: 'tale', source: new Compiler(script).Compile().ToJson() });
    const { a, b, run } = duel(LAGGY, { allow: { 'ink.advance': true, 'ink.choose': true } }, () => {
      const game = makeGame({ objects: [Tale] });
      game.spawn(Tale);
      return game;
    });
    const [first, second] = [a, b].map(({ game }) => storyOf(game, Tale));
    const faults = collect(a.game.errors$);
    first.advance();
    second.advance();
    run(40);
    expect([first.status, first.line]).toEqual(['line', 'Two.']);
    second.advance();
    run(40);
    first.choose(0);
    second.choose(2);
    run(40);
    expect([second.choices.map(({ text }) => text), faults]).toEqual([['Up', 'Down'], []]);
  });
});

test('a key that is not there yet makes a new one, and a transport must be awaited', () => {
  expect(duel({}, { key: null }).a.match.key).toHaveLength(26);
  expect(() => createMatch(makeGame(), { transport: Promise.resolve() })).toThrow('await it');
});

describe('what only this page sees and hears', () => {
  const Bell = defineObject({ name: 'bell', on: { 'pressed.ring': (me) => me.game.broadcast('rung', null) } });
  const makeHall = () =>
    createGame({
      objects: [Bell],
      players: 2,
      sounds: ['hum', 'anthem'].map((name) => ({ name, src: `${name}.wav` })),
      input: { ring: 'KeyR', fidget: 'KeyF' },
      rooms: [{ name: 'hall', instances: [{ object: Bell }] }],
    });
  const loopsOf = (game) => JSON.parse(game.save()).data.audio.loops.map(({ name }) => name);
  const edit = ({ camera, audio }) => {
    camera.zoom = 2;
    camera.shake(9, 600);
    audio.music('anthem');
    audio.play('hum', { loop: true });
  };
  const seen = (game) => [game.camera.zoom, game.camera.shaking.pixels, game.audio.currentMusic, loopsOf(game)];

  test.each([
    ['between ticks', ({ game }) => edit(game)],
    ['in a predicted step', ({ game }) => game.tag$('rung').subscribe(() => edit(game))],
    ['at a confirmed step', ({ game, match }) => match.tag$('rung').subscribe(() => edit(game))],
  ])('set %s, it lasts through rollbacks', (_, arrange) => {
    const { a, b, run } = duel(LAGGY, { allow: {} }, makeHall);
    const play = (ticks) => run(ticks, (tick) => tick % 3 === 0 && b.match.input.tap('KeyF'));
    play(24);
    const before = a.match.stats.rollbacks;
    arrange(a);
    a.match.input.tap('KeyR');
    play(60);
    expect(a.match.stats.rollbacks - before).toBeGreaterThan(20);
    expect([seen(a.game), seen(b.game), a.errors]).toEqual([[2, 9, 'anthem', ['hum']], [1, 0, null, []], []]);
  });

  test("a newcomer keeps its own page's loops, and gets none of another's", () => {
    const { a, b, join, run } = duel(LAGGY, { allow: {} }, makeHall);
    for (const { game } of [a, b]) game.audio.play('hum', { loop: true });
    run(30);
    const { game, match } = join({ player: 'spectator', allow: {} });
    game.audio.play('anthem', { loop: true });
    run(60);
    expect([match.status, loopsOf(game)]).toEqual(['playing', ['anthem']]);
  });
});
