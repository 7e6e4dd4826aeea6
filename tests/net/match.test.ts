import { Compiler } from 'inkjs/full';
import { Subject, switchMap } from 'rxjs';
import { createGame, defineObject, record, replay } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { createMatch, Desync, matchOf } from 'tickstage/net';
import { describe, expect, test } from 'vitest';
import { createMachine, fromCallback, fromPromise, setup, spawnChild } from 'xstate';

import { allow, Fighter, fighterOf, makeGame, Shot, weather } from './arena.js';
import { collect, duel, hashAt, TICK, table } from './support.js';

const LAGGY = { delay: 100, server: true };

describe('prediction', () => {
  test('it plays over a bare transport between peers, and a press acts after the input delay', () => {
    const wires = [new Subject(), new Subject()];
    const [b, a] = [1, 0].map((player) => {
      const transport = { send: (bytes) => wires[1 - player].next(bytes), received$: wires[player] };
      return createMatch(makeGame(), { player, transport, inputDelay: 3 });
    });
    const tick = (count) => Array.from({ length: count }, () => [a.tick(), b.tick()]);
    tick(20);
    const pressedAfter = b.game.stepCount;
    const shots = collect(a.tag$('shot'));
    b.input.tap('Space');
    tick(20);
    expect(shots.map(({ source, args }) => [source.player, args.step])).toEqual([[1, pressedAfter + 4]]);
    expect(b.game.stepCount).toBe(pressedAfter + 20);
    expect(matchOf(a.game)).toBe(a);
  });

  test('it shows its own input at once, and corrects the other player by a rollback', () => {
    const { a, b, run } = duel(LAGGY, { inputDelay: 0 });
    const rollbacks = collect(b.match.rollbacks$);
    const seen = collect(b.game.select((game) => fighterOf(game, 0).x));
    a.match.input.press('ArrowRight');
    run(3);
    expect([fighterOf(a.game, 0).x, fighterOf(b.game, 0).x]).toEqual([106, 100]);
    run(20);
    expect(rollbacks).toHaveLength(1);
    expect(seen[1]).toBeGreaterThan(115);
    expect(b.match.stats.ping).toBeGreaterThanOrEqual(200 - TICK - 1);
    expect(b.match.stats.ping).toBeLessThan(240);
  });

  test('the page hears nothing twice, its timers keep their time, and handles stay good', () => {
    const { a, b, run } = duel(LAGGY);
    run(60);
    const [steps, tags, rings] = [a.game.phase$('step'), a.game.tag$('shot'), a.game.callLater(20, 'steps')].map(
      collect,
    );
    const start = a.game.stepCount;
    b.match.input.press('ArrowRight');
    run(2);
    a.match.input.tap('Space');
    run(4);
    const [shot, before] = [a.game.first(Shot), a.match.stats.rollbacks];
    run(13);
    expect(a.match.stats.rollbacks).toBe(before + 1);
    expect(shot.exists && a.game.first(Shot) === shot).toBe(true);
    expect([steps.length, tags.length, rings.length]).toEqual([a.game.stepCount - start, 1, 0]);
    run(3);
    expect(rings).toHaveLength(1);
  });

  test('a mispredicted end, fault and tag never reach the confirmed view', () => {
    const Cliff = defineObject({
      name: 'cliff',
      on: {
        step({ game }) {
          if (fighterOf(game, 0).x < 150) return;
          game.broadcast('fell');
          game.end();
          throw new Error('fell');
        },
      },
    });
    const make = () => {
      const game = makeGame({ objects: [Cliff] });
      game.spawn(Cliff);
      return game;
    };
    const { a, b, run } = duel(LAGGY, {}, make);
    const [predicted, confirmed] = [b.game, b.match].map((each) => collect(each.select((game) => game.ended)));
    const [tags, faults] = [b.match.tag$('fell'), b.game.errors$].map(collect);
    a.match.input.press('ArrowRight');
    run(21);
    a.match.input.release('ArrowRight');
    run(60);
    expect([predicted, confirmed, tags, faults]).toEqual([[false, true, false], [false], [], []]);
    a.game.errors$.subscribe();
    a.match.input.press('ArrowRight');
    run(90);
    expect([confirmed, tags.length, faults.length, b.errors]).toEqual([[false, true], 1, 1, []]);
  });

  test('a fault in a draw event is reported, and leaves the world as the others have it', () => {
    const Smudge = defineObject({ name: 'smudge', on: { draw: (me) => me.game.stepCount > 70 && me.nothing() } });
    const { a, b, run } = duel({}, {}, () => {
      const game = makeGame({ objects: [Smudge] });
      game.spawn(Smudge);
      return game;
    });
    const faults = collect(a.game.errors$);
    a.isAsleep = true;
    run(90, () => a.match.tick());
    expect([faults.length, a.errors, b.errors]).toEqual([1, [], []]);
  });

  test('a large world, which is hashed seldom, agrees too', () => {
    const Rock = defineObject({ name: 'rock', persistent: true });
    const { a, b, run } = duel({ delay: 80 }, {}, () => {
      const game = makeGame({ objects: [Rock] });
      for (let i = 0; i < 600; i++) game.spawn(Rock, { x: i, speed: 1 });
      return game;
    });
    const hashes = [a, b].map(({ match }) => hashAt(match, 150));
    run(150, (tick) => tick % 7 === 0 && [a, b][tick % 2].match.input.tap('Space'));
    expect(hashes[0]()).toEqual(expect.any(String));
    expect([hashes[1](), a.errors]).toEqual([hashes[0](), []]);
    b.game.first(Rock).vars.chipped = true;
    run(150);
    expect(a.errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/by step 240: vars.chipped of "rock"/),
    ]);
  });
});

describe('time', () => {
  test('it waits when it is too far ahead of a peer', () => {
    const { a, b, run } = duel({}, { maxRollback: 8 });
    b.isAsleep = true;
    run(120);
    expect(a.game.stepCount - a.match.confirmedStep).toBe(8);
    expect(a.match.stats.waits).toBeGreaterThan(100);
  });

  test('machines whose frames come too slowly or too fast stay in step', () => {
    const { a, b, run } = duel({ delay: 40, jitter: 10, server: true });
    run(600, (tick) => {
      a.isAsleep = tick % 20 === 0;
      if (tick % 20 === 0) b.match.tick();
    });
    for (const { game } of [a, b]) expect(Math.abs(game.stepCount - 657)).toBeLessThan(6);
  });

  test('a silent player stalls nobody for long, lets go of their keys, and catches up', () => {
    const { a, b, run } = duel({ delay: 30, server: true });
    b.match.input.press('ArrowRight');
    run(10);
    b.isAsleep = true;
    const before = a.game.stepCount;
    run(300);
    expect(a.game.stepCount).toBeGreaterThan(before + 285);
    expect([a.match.seats, a.game.inputs[1].held('right')]).toEqual([['present', 'away'], false]);
    b.isAsleep = false;
    run(90);
    expect([a.match.seats, a.game.inputs[1].held('right')]).toEqual([['present', 'present'], true]);
    expect(Math.abs(a.game.stepCount - b.game.stepCount)).toBeLessThan(4);
  });

  test('a player who is always late still plays, and slows nobody', () => {
    const { join, run } = table({ server: true });
    const [a, b] = [10, 900].map((delay) => join({ latency: { delay } }));
    run(300);
    const before = a.game.stepCount;
    b.match.input.press('ArrowRight');
    b.game.broadcast('vote', null, { n: 1 });
    run(300);
    expect(a.game.stepCount).toBeGreaterThan(before + 290);
    expect([a.game.inputs[1].held('right'), a.game.globals.votes]).toEqual([true, [[1, 1]]]);
  });
});

describe("the page's events", () => {
  test('a send, a broadcast, a command and a pause happen on every machine, in the same step', () => {
    const { a, b, run } = duel(LAGGY);
    fighterOf(b.game, 1).send({ type: 'taunt', n: 7, player: 0 });
    b.game.broadcast('vote', null, { n: 3 });
    a.game.plugin(weather).blow(2);
    expect(b.game.globals.votes).toEqual([]);
    run(10);
    a.game.pause();
    run(60);
    for (const { game, errors } of [a, b]) {
      const state = [fighterOf(game, 1).vars.taunts, game.globals.votes, game.plugin(weather).state.wind, game.paused];
      expect([...state, errors]).toEqual([[[1, 7]], [[1, 3]], 2, true, []]);
    }
  });

  test('what a subscriber sends in mid-step travels too', () => {
    const { a, b, run } = duel(LAGGY);
    a.game.tag$('shot').subscribe(() => a.game.broadcast('vote', null, { n: 1 }));
    a.match.input.tap('Space');
    run(60);
    expect([b.game.globals.votes, b.errors]).toEqual([[[0, 1]], []]);
  });

  test("an event to another player's instance, or that fails its check, does not count", () => {
    const { a, b, run } = duel(LAGGY, { allow: { taunt: ({ n }) => n.toFixed() === '1' } });
    fighterOf(a.game, 1).send({ type: 'taunt', n: 1 });
    for (const n of [2, null, 1]) fighterOf(a.game, 0).send({ type: 'taunt', n });
    run(60);
    expect(b.game.all(Fighter).map(({ vars }) => vars.taunts)).toEqual([[[0, 1]], []]);
  });

  test('what cannot travel is refused at once, by name', () => {
    const { a } = duel();
    const me = fighterOf(a.game, 0);
    expect(() => me.send({ type: 'hit' })).toThrow(`add 'hit': true to the "allow"`);
    expect(() => me.send({ type: 'taunt', at: me })).toThrow('send its id');
    expect(() => me.send({ type: 'taunt', n: Number.NaN })).toThrow('must be JSON');
    expect(() => me.send({ type: 'taunt', text: 'x'.repeat(600) })).toThrow('may have 512');
    expect(() => Array.from({ length: 300 }, () => me.send({ type: 'taunt' }))).toThrow('256 events are waiting');
  });

  test('an ink choice travels', () => {
    const Tale = defineInkStory({
      name: 'tale',
      source: new Compiler('* [Left] West.\n* [Right] East.\n- -> END').Compile().ToJson(),
    });
    const { a, b, run } = duel(LAGGY, { allow: { 'ink.choose': true } }, () => {
      const game = makeGame({ objects: [Tale] });
      game.spawn(Tale);
      return game;
    });
    storyOf(b.game, Tale).choose(1);
    run(60);
    for (const { game, errors } of [a, b]) expect([storyOf(game, Tale).line, errors]).toEqual(['East.', []]);
  });
});

describe('a desync', () => {
  /** On one machine, it drifts in step 75. */
  function broken(isBroken) {
    const Drifter = defineObject({
      name: 'drifter',
      vars: { luck: 1 },
      persistent: true,
      on: { step: (me) => isBroken && me.game.stepCount === 75 && me.vars.luck++ },
    });
    const game = makeGame({ objects: [Drifter] });
    game.spawn(Drifter);
    return game;
  }

  test.each([false, true])('names the step and the field, and gives both recordings (server: %s)', (server) => {
    const { join, run } = table({ delay: 60, jitter: 30, server });
    const machines = [0, 1].map((player) => join({ player, game: broken(player === 1) }));
    run(240, (tick) => tick % 9 === 0 && machines[tick % 2].match.input.tap('Space'));
    for (const { errors, match } of machines) {
      expect([errors.length, match.status]).toEqual([1, 'playing']);
      expect(errors[0]).toBeInstanceOf(Desync);
      expect(errors[0]).toMatchObject({ code: 'desync', step: 75, field: 'vars.luck of "drifter" 4' });
      expect(errors[0].message).toMatch(/^Desync in step 75: .* 2 for player 1/);
    }
    const [sound, wrong] = machines[0].errors[0].sides.toSorted((a, b) => a.who - b.who);
    const playBack = ({ recording }) => {
      const game = broken(false);
      replay(game, recording);
      game.step(75);
    };
    expect([sound.value, wrong.value]).toEqual(['1', '2']);
    playBack(sound);
    expect(() => playBack(wrong)).toThrow('left its recording in step 75');
  });

  test('with a referee, only the machine that is wrong hears of it', () => {
    const { join, run } = table({ delay: 30, server: { referee: () => broken(false), allow } });
    const [a, b] = [true, false].map((isBroken) => join({ game: broken(isBroken) }));
    run(200);
    expect(b.errors).toEqual([]);
    expect(a.errors.map(({ message }) => message)).toEqual([
      expect.stringContaining('1 for the referee, but 2 for player 0'),
    ]);
  });

  test('worlds that differ from the start are one, and tick throws it if nobody listens', () => {
    const { network, join, run } = table();
    join({ player: 0 });
    const match = createMatch(makeGame({ seed: 5 }), { player: 1, transport: network.connect(), allow });
    expect(() => run(90, () => match.tick())).toThrow(/Desync in step 0: random.*the same seed/);
  });
});

describe('mistakes', () => {
  const start = (game, options = {}) => table().join({ game, player: 0, ...options });
  const gameOf = (definition) => {
    const object = defineObject({ name: 'thing', ...definition });
    const game = createGame({ objects: [object] });
    game.spawn(object);
    return game;
  };

  test('code that cannot roll back is refused by name at the start', () => {
    const later = (src) => ({ initial: 'idle', states: { idle: {}, busy: { invoke: { src } } } });
    const named = setup({ actors: { fetchScores: fromPromise(async () => 1) } }).createMachine(later('fetchScores'));
    expect(() => start(gameOf({ machine: named }))).toThrow('"fetchScores" of object "thing"');
    const nested = createMachine(later(createMachine(later(fromCallback(() => {})))));
    expect(() => start(gameOf({ machine: nested }))).toThrow('the invoke of state "busy" of object "thing"');
    expect(() => start(gameOf({ vars: { at: new URL('https://example.com') } }))).toThrow(
      /cannot roll back a URL.*vars\.at of "thing" 1/,
    );
    const create = (me) => me.callLater(9, 'steps').subscribe();
    expect(() => start(gameOf({ on: { create } }))).toThrow('"thing" 1: it has a pending me.callLater');
  });

  test('a wait that begins later, and that no rollback brings back, ends the match by name', () => {
    const waitingOn = (source) =>
      gameOf({ streams: (me) => [source(me.game).pipe(switchMap(() => me.callLater(5, 'steps')))] });
    expect(() => start(waitingOn((game) => game.phase$('step')))).toThrow('streams of "thing" 1');
    const { join, run } = table();
    const { errors, match, game } = join({ player: 0, game: waitingOn((game) => game.tag$('vote')) });
    game.broadcast('vote', null);
    run(9);
    expect(match.status).toBe('ended');
    expect(errors).toMatchObject([
      { code: 'cannot-roll-back', message: expect.stringContaining('streams of "thing" 1') },
    ]);
  });

  test('a promise that an action spawns settles nowhere, and a save that fails harms only the newcomer', async () => {
    const machine = createMachine({
      after: {
        100: {
          actions: spawnChild(
            fromPromise(async () => 1),
            { id: 'late' },
          ),
        },
      },
    });
    const { join, run } = table({ server: true });
    const a = join({ game: gameOf({ machine }) });
    const faults = collect(a.game.errors$);
    run(20);
    await Promise.resolve();
    run(20);
    join({ game: gameOf({ machine }), player: 'spectator' });
    run(20);
    expect(faults.map(({ message }) => message)).toEqual([
      expect.stringContaining('the promise of object "thing"'),
      expect.stringContaining('The match needs a save'),
    ]);
    expect(a.match.status).toBe('playing');
  });

  test('nothing else may drive the game', () => {
    const { a, run } = duel();
    expect(() => a.game.step()).toThrow('match.tick()');
    expect(() => record(a.game)).toThrow('in a match');
    expect(() => start(a.game)).toThrow('already');
    const recorded = makeGame();
    record(recorded);
    expect(() => start(recorded)).toThrow('Stop the recording');
    a.game.load(a.game.save());
    run(1);
    expect(a.errors).toMatchObject([{ code: 'world-replaced' }]);
  });

  test('bad options are refused', () => {
    expect(() => createMatch(makeGame(), { player: 0 })).toThrow('"transport"');
    expect(() => start(makeGame(), { player: 2 })).toThrow('no player 2');
    expect(() => start(makeGame(), { inputDelay: 61 })).toThrow('at most 60');
    expect(() => start(makeGame(), { allow: ['taunt'] })).toThrow('{ choose: true }');
    expect(() => start(makeGame(), { imputDelay: 1 })).toThrow('inputDelay');
  });
});
