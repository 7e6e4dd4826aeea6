import { debounceTime, delay, interval, of, Subject, take, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { cancel, createMachine, raise } from 'xstate';
import { alone, boom, makeGame, noteStep, stepsOf } from '../support/games.js';

const waiting = (time: string | number) =>
  createMachine({ initial: 'a', states: { a: { after: { [time]: 'b' }, on: { leave: 'c' } }, b: {}, c: {} } });

describe('callLater', () => {
  it('is cold: subscribing starts it, and unsubscribing cancels it', () => {
    const game = makeGame();
    const call = game.callLater(2, 'steps');
    game.step(3);
    const [fired, cancelled] = [stepsOf(game, call), [] as number[]];
    call.subscribe(() => cancelled.push(1)).unsubscribe();
    game.step(9);
    expect([fired, cancelled]).toEqual([[5], []]);
  });

  it('carries its remainder in a loop, and ends with its instance', () => {
    const me = alone();
    const fired = stepsOf(me.game, me.callLater(0.045, 'seconds', { loop: true }));
    const pending = me.callLater(99, 'steps').subscribe();
    me.game.step(9);
    me.destroy();
    me.game.step(9);
    expect(fired).toEqual([3, 5, 7, 9]);
    expect(pending.closed).toBe(true);
  });
});

describe('sendLater', () => {
  it('loops, is replaced by its id, and is cancelled by it', () => {
    const steps: number[] = [];
    const me = alone({ on: { ring: noteStep(steps) } });
    me.sendLater({ type: 'ring' }, 1, 'steps', { id: 'bell' });
    me.sendLater({ type: 'ring' }, 3, 'steps', { id: 'bell', loop: true });
    me.game.step(7);
    me.cancel('bell');
    me.game.step(7);
    expect(steps).toEqual([3, 6]);
  });
});

describe('an XState delay', () => {
  it.each([
    [100, 50, 5],
    [101, 50, 6],
    [0, 50, 1],
    ['14 steps', 50, 14],
    ['14 steps', 60, 14],
    ['1 step', 144, 1],
    [50, 60, 3],
    ['fixed', 50, 2],
    ['computed', 50, 4],
  ])('of %s at %d steps a second fires in step %d', (time, stepsPerSecond, step) => {
    const me = alone(
      { machine: waiting(time), vars: { ms: 80 }, delays: { fixed: 40, computed: (me) => me.vars.ms } },
      { stepsPerSecond },
    );
    expect(me.game.stepUntil(() => me.matches('b'))).toBe(step);
  });

  it('is cancelled by leaving its state', () => {
    const me = alone({ machine: waiting(20) });
    me.send({ type: 'leave' });
    me.game.step(3);
    expect(me.state).toBe('c');
  });

  it('of a raise fires on game time, unless it is cancelled', () => {
    const steps: number[] = [];
    const entry = [
      raise({ type: 'ring' }, { delay: 40 }),
      raise({ type: 'ring' }, { delay: 60, id: 'late' }),
      cancel('late'),
    ];
    alone({ machine: createMachine({ entry: entry as never }), on: { ring: noteStep(steps) } }).game.step(5);
    expect(steps).toEqual([2]);
  });

  it('belongs to its instance, and not to time.game', () => {
    const me = alone({ machine: waiting(40) });
    me.game.time.game.pause();
    expect(me.game.stepUntil(() => me.matches('b'))).toBe(2);
  });
});

describe('game.scheduler', () => {
  it('drives RxJS operators on game time, without drift', () => {
    const game = makeGame();
    const { scheduler } = game;
    const streams = [timer(100, scheduler), of(1).pipe(delay(30, scheduler)), interval(45, scheduler).pipe(take(4))];
    const fired = streams.map((stream) => stepsOf(game, stream));
    game.step(20);
    expect(fired).toEqual([[5], [2], [3, 5, 7, 9]]);
    expect(scheduler.now()).toBe(400);
  });

  it('debounces by the same number of steps whenever it begins', () => {
    const game = makeGame([], { stepsPerSecond: 60 });
    const taps = new Subject<void>();
    const fired = stepsOf(game, taps.pipe(debounceTime(100, game.scheduler)));
    for (let i = 0; i < 500; i++) {
      taps.next();
      game.step(7);
    }
    expect(fired).toEqual(Array.from({ length: 500 }, (_, i) => i * 7 + 6));
  });

  it('reports work that throws, and goes on with the rest', () => {
    const game = makeGame();
    game.scheduler.schedule(boom);
    const fired = stepsOf(game, timer(0, game.scheduler));
    expect(() => game.step()).toThrow('boom');
    expect(fired).toEqual([1]);
  });
});
