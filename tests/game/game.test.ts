import { createGame } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, collect, logging, makeGame, thing } from '../support/games.js';

it('needs only objects', () => {
  expect(createGame({ objects: [] })).toMatchObject({ stepsPerSecond: 60, room: { width: 640, height: 480 } });
  expect(() => createGame({} as never)).toThrow('needs "objects"');
  expect(() => makeGame([], { stepsPerSecond: 0 })).toThrow('stepsPerSecond');
});

it('two games from the same definitions share nothing', () => {
  const Thing = thing({
    machine: createMachine({ initial: 'a', states: { a: { after: { '3 steps': 'b' } }, b: { entry: 'score' } } }),
    actions: { score: (me) => me.game.globals.scores.push(me.game.stepCount) },
    on: { 'tag.die': (me) => me.destroy() },
  });
  const globals = { scores: [] };
  const games = [50, 144].map((stepsPerSecond) => makeGame([Thing], { globals, stepsPerSecond }));
  expect(games.map((game) => game.spawn(Thing).id)).toEqual([1, 1]);
  for (let i = 0; i < 5; i++) for (const game of games) game.step();
  games[0].broadcast('die');
  expect(games.map((game) => [game.count(), game.globals.scores])).toEqual([
    [0, [3]],
    [1, [3]],
  ]);
  expect(globals.scores).toEqual([]);
});

it('finds the nearest instance, and measures the way to it', () => {
  const me = alone();
  expect([me.distanceTo(me.object), me.directionTo(0, -5), me.distanceTo({ x: 3, y: 4 })]).toEqual([Infinity, 90, 5]);
  const [far, near] = [-30, -20].map((x) => me.game.spawn(me.object, { x }));
  expect([me.distanceTo(me.object), me.directionTo(me.object)]).toEqual([20, 180]);
  expect([-99, -21].map((x) => me.game.nearest(x, 0, me.object)?.id)).toEqual([far.id, near.id]);
});

describe('select', () => {
  it('emits at once, then at most once a step and only on a change, also one made in place', () => {
    const game = makeGame([], { globals: { bag: [] } });
    const seen = collect(game.select(({ globals }) => globals.bag));
    game.step(2);
    game.globals.bag.push('key');
    game.globals.bag.push('map');
    game.step(2);
    expect(seen).toEqual([[], ['key', 'map']]);
  });

  it('takes its own idea of equal', () => {
    const game = makeGame();
    const seen = collect(
      game.select(
        ({ stepCount }) => stepCount,
        (a, b) => Math.abs(a - b) < 3,
      ),
    );
    game.step(7);
    expect(seen).toEqual([0, 3, 6]);
  });

  it('compares instances by identity', () => {
    const me = alone({}, {}, { speed: 1 });
    const seen = collect(me.game.select((game) => game.all()));
    me.game.step(3);
    me.destroy();
    me.game.step();
    expect(seen.map((all) => all.length)).toEqual([1, 0]);
    expect(seen[0][0]).toBe(me);
  });
});

describe('dispose', () => {
  it('gives cleanUp once, completes every stream and refuses further steps', () => {
    const log: string[] = [];
    const me = alone({ on: logging(log, 'destroy', 'cleanUp', 'gameEnd') });
    const { game } = me;
    const source = game.createTimeSource({ period: 1, units: 'steps' });
    const streams = [
      game.phases$,
      game.phase$('step'),
      game.tag$('a'),
      game.errors$,
      game.select(() => 1),
      game.audio.played$,
      game.callLater(9, 'steps'),
      source.expired$,
      me.state$,
    ];
    const subscriptions = streams.map((stream) => (stream as typeof game.errors$).subscribe());
    game.dispose();
    game.dispose();
    expect(log).toEqual(['cleanUp']);
    expect(subscriptions.map(({ closed }) => closed)).not.toContain(false);
    expect(() => game.step()).toThrow('disposed');
  });

  it('in mid-step waits for the end of the step', () => {
    const log: string[] = [];
    const { game } = alone({ on: { step: (me) => me.game.dispose(), ...logging(log, 'endStep', 'cleanUp') } });
    game.step(3);
    expect(log).toEqual(['endStep', 'cleanUp']);
  });
});

describe('random', () => {
  const roll = <T>(seed: number, die: (random: ReturnType<typeof makeGame>['random']) => T): T[] => {
    const { random } = makeGame([], { seed });
    return Array.from({ length: 1000 }, () => die(random));
  };

  it('depends on the seed alone', () => {
    const [first, again, other] = [7, 7, 8].map((seed) => roll(seed, (random) => random.float()));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('covers its ranges, and keeps to them', () => {
    expect(new Set(roll(1, (random) => random.int(-1, 1)))).toEqual(new Set([-1, 0, 1]));
    expect(new Set(roll(1, (random) => random.pick([...'abc'])))).toEqual(new Set('abc'));
    expect(new Set(roll(1, (random) => Math.floor(random.float(2, 4))))).toEqual(new Set([2, 3]));
    expect(roll(1, (random) => random.chance(0.25)).filter(Boolean).length / 1000).toBeCloseTo(0.25, 1);
  });

  it('refuses an empty choice', () => {
    expect(() => makeGame().random.pick([])).toThrow('at least one');
    expect(() => makeGame().random.int(3, 1)).toThrow('the smaller first');
  });
});

it('an ended game refuses a spawn and a change of room, and names the way on', () => {
  const me = alone();
  me.game.end();
  expect(() => me.game.spawn(me.object)).toThrow('Cannot spawn: the game has ended. Call game.restart()');
  expect(() => me.game.gotoRoom('room')).toThrow('the game has ended');
});

it("an instance gets its own copy of spawn's vars, but the same handles", () => {
  const { game, object } = alone();
  const vars = { stats: { hp: 3 }, boss: game.get(1), shared: game.globals };
  const [a, b] = [game.spawn(object, { vars }), game.spawn(object, { vars })];
  a.vars.stats.hp--;
  expect([b.vars.stats.hp, vars.stats.hp, a.vars.boss === vars.boss, a.vars.shared === game.globals]).toEqual([
    3,
    3,
    true,
    true,
  ]);
});
