import { debounceTime, map, Subject } from 'rxjs';
import type { Game, TimeSourceOptions } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { alone, collect, makeGame, noteStep, stepsOf } from '../support/games.js';

function started(game: Game, options: Partial<TimeSourceOptions> = {}) {
  const source = game.createTimeSource({ period: 2, units: 'steps', ...options });
  source.start();
  return Object.assign(source, { fired: stepsOf(game, source.expired$) });
}

describe('a time source', () => {
  it('waits to be started, and reports its progress', () => {
    const game = makeGame();
    const source = game.createTimeSource({ period: 3, units: 'steps', reps: 2 });
    const seen: unknown[] = [];
    source.expired$.subscribe(() =>
      seen.push([game.stepCount, source.state, source.timeRemaining, source.repsCompleted]),
    );
    game.step(2);
    expect(source.state).toBe('initial');
    source.start();
    game.step(10);
    expect(seen).toEqual([
      [5, 'active', 3, 1],
      [8, 'stopped', 0, 2],
    ]);
  });

  it.each<[Partial<TimeSourceOptions>, number[]]>([
    [{ period: 2.9 }, [2]],
    [{ period: 0.3 }, [1]],
    [{ period: 0.045, units: 'seconds', reps: 4 }, [3, 5, 7, 9]],
    [{ period: 0.045, units: 'seconds', reps: 4, expiry: 'nearest' }, [2, 5, 7, 9]],
    [{ period: 0.05, units: 'seconds', expiry: 'nearest' }, [3]],
    [{ period: 0.003, units: 'seconds', reps: 3 }, [1, 2, 3]],
    [{ period: 3 * 0.1, units: 'seconds' }, [15]],
  ])('of %j fires in steps %j', (options, steps) => {
    const game = makeGame();
    const { fired } = started(game, options);
    game.step(20);
    expect(fired).toEqual(steps);
  });

  it('does not drift in a million steps', () => {
    const game = makeGame();
    const { fired } = started(game, { period: 0.1, units: 'seconds', reps: Infinity });
    game.step(1_000_000, { draw: false });
    expect(fired).toHaveLength(200_000);
    expect(fired.every((step, i) => step === 5 * (i + 1))).toBe(true);
  });

  it('fires in the order global, callLater, then the game tree with parents first', () => {
    const game = makeGame();
    const log: string[] = [];
    const make = (name: string, parent = game.time.game) =>
      started(game, { name, parent }).expired$.subscribe(() => log.push(name));
    make('A');
    make('B');
    make('child', game.timeSource('A'));
    game.callLater(2, 'steps').subscribe(() => log.push('callLater'));
    make('global', game.time.global);
    game.step(2);
    expect(log).toEqual(['global', 'callLater', 'A', 'child', 'B']);
  });

  it('does not fire once another that is due with it has destroyed it', () => {
    const game = makeGame();
    const [a, b, c] = [started(game), started(game), started(game)];
    a.expired$.subscribe(() => {
      a.destroy();
      b.destroy();
    });
    game.step(5);
    expect([b.fired, c.fired]).toEqual([[], [2]]);
    expect(() => b.start()).toThrow('destroyed');
  });

  it('made or restarted in a callback first ticks in the next step', () => {
    const game = makeGame();
    const later = started(game, { period: 1 });
    let made: number[] = [];
    game.callLater(1, 'steps').subscribe(() => {
      later.start();
      made = started(game, { period: 1 }).fired;
    });
    game.step(3);
    expect([later.fired, made]).toEqual([[2], [2]]);
  });

  it('goes on after resume, and from the beginning after start', () => {
    const game = makeGame();
    const [resumed, restarted] = [1, 2].map(() => started(game, { period: 3, reps: 2 }));
    game.step(4);
    resumed.pause();
    restarted.pause();
    game.step(6);
    expect(resumed.state).toBe('paused');
    resumed.resume();
    restarted.start();
    game.step(10);
    expect([resumed.fired, restarted.fired]).toEqual([
      [3, 12],
      [3, 13, 16],
    ]);
  });

  it('starts, stops, resets and destroys its descendants', () => {
    const game = makeGame();
    const parent = started(game);
    const grandchild = started(game, { parent: started(game, { parent }), name: 'low' });
    const states = (['stop', 'reset', 'start', 'destroy'] as const).map((verb) => {
      parent[verb]();
      return grandchild.state;
    });
    expect(states).toEqual(['stopped', 'initial', 'active', 'stopped']);
    expect([game.timeSource('low'), game.time.game.children]).toEqual([undefined, []]);
  });

  it('when paused holds those below it, even if they start later', () => {
    const game = makeGame();
    const parent = started(game, { period: 100 });
    parent.pause();
    const { fired } = started(game, { parent });
    game.step(5);
    parent.resume();
    game.step(5);
    expect(fired).toEqual([7]);
  });

  it('is reset by reconfigure', () => {
    const game = makeGame();
    const source = started(game);
    source.reconfigure({ period: 0.5, units: 'seconds', reps: 3 });
    expect(source).toMatchObject({ state: 'initial', timeRemaining: 0.5, repsRemaining: 3 });
  });

  it('sends its event to its target', () => {
    const steps: number[] = [];
    const me = alone({ on: { ring: noteStep(steps) } });
    started(me.game, { target: me, event: { type: 'ring' }, reps: 2 });
    me.game.step(6);
    expect(steps).toEqual([2, 4]);
  });

  it.each<[object, string]>([
    [{ period: Number.NaN }, 'A period must be'],
    [{ units: 'second' }, 'Did you mean "seconds"?'],
    [{ reps: 0 }, 'reps'],
    [{ rep: 2 }, 'Did you mean "reps"?'],
    [{ event: { type: 'a' } }, 'both "target" and "event"'],
  ])('refuses %j', (options, message) => {
    expect(() => started(makeGame(), options)).toThrow(message);
  });
});

it('pausing time.game holds its tree and the scheduler, and nothing else', () => {
  const me = alone();
  const { game } = me;
  const [held, global] = [started(game), started(game, { parent: game.time.global })];
  const calls = [game, me].map((owner) => stepsOf(game, owner.callLater(2, 'steps')));
  game.scheduler.schedule(() => held.fired.push(-1));
  game.time.game.pause();
  game.step(5);
  expect([held.fired, global.fired, ...calls]).toEqual([[], [2], [2], [2]]);
  expect(game.paused).toBe(false);
});

describe('a source does not outlast its use', () => {
  const chime = (me) => me.game.createTimeSource({ period: 2, units: 'steps', target: me, event: { type: 'chime' } });

  it('reads as paused below a paused one', () => {
    const game = makeGame();
    const parent = game.createTimeSource({ period: 9, units: 'steps' });
    const child = game.createTimeSource({ period: 5, units: 'steps', parent });
    parent.start();
    parent.pause();
    expect(child.state).toBe('paused');
    parent.resume();
    expect(child.state).toBe('active');
  });

  it('ends with its target', () => {
    const me = alone();
    const source = chime(me);
    me.destroy();
    me.game.step();
    expect(me.game.time.game.children).toEqual([]);
    expect(() => source.start()).toThrow('destroyed');
  });

  it('is in no save once it is spent, unless something holds it, and can start again', () => {
    const me = alone({ vars: { chimes: 0 }, on: { chime: (me) => me.vars.chimes++ } });
    const { game } = me;
    me.vars.held = chime(me);
    me.vars.held.start();
    for (let i = 0; i < 50; i++) chime(me).start();
    game.step(2);
    expect(game.save().match(/"period"/g)).toHaveLength(1);
    const { held } = me.vars;
    game.load(game.save());
    expect([me.vars.held === held, held.state, held.repsCompleted]).toEqual([true, 'stopped', 1]);
    held.start();
    game.step(2);
    expect(me.vars.chimes).toBe(52);
  });
});

it.each([1, 5, 7])('debounceTime of %i whole steps takes as many, whenever it starts', (steps) => {
  const game = makeGame([], { stepsPerSecond: 60 });
  const source = new Subject<number>();
  const waits = collect(
    source.pipe(
      debounceTime((steps * 1000) / 60, game.scheduler),
      map((from) => game.stepCount - from),
    ),
  );
  for (let i = 0; i < 6; i++) {
    source.next(game.stepCount);
    game.step(22);
  }
  expect(waits).toEqual(Array(6).fill(steps));
});
