import { timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, logging, stepsOf, track } from '../support/games.js';

/** An instance with one timer of each sort, all due in two steps, and the steps in which they fire. */
function withTimers(runsWhilePaused = false) {
  const child = createMachine({ initial: 'a', states: { a: { after: { 40: 'b' } }, b: { type: 'final' } } });
  const fired: Record<string, number> = {};
  const note = (what: string) => () => {
    fired[what] = me.game.stepCount;
  };
  const me = alone(
    {
      runsWhilePaused,
      machine: createMachine({
        after: { 40: { actions: note('after') } },
        invoke: { src: child, onDone: { actions: note('child') } },
      }),
      on: { 'alarm.a': note('alarm'), later: note('sendLater'), 'tweenEnd.t': note('tween') },
    },
    { timelines: [{ name: 'line', moments: { 1: note('timeline') } }] },
  );
  me.setAlarm('a', 2);
  me.sendLater({ type: 'later' }, 2, 'steps');
  me.callLater(2, 'steps').subscribe(note('callLater'));
  me.tween({ alpha: 0 }, 2, 'steps', { id: 't' });
  me.startTimeline('line');
  return { me, game: me.game, fired };
}

const allIn = (step: number) =>
  Object.fromEntries(
    ['after', 'child', 'alarm', 'sendLater', 'callLater', 'tween', 'timeline'].map((what) => [what, step]),
  );

describe("an instance's timers, a child machine's too,", () => {
  it('stand through a pause', () => {
    const { game, fired } = withTimers();
    game.step();
    game.pause();
    game.step(10);
    game.resume();
    game.step(5);
    expect(fired).toEqual(allIn(12));
  });

  it('stand through a freeze', () => {
    const { game, fired } = withTimers();
    game.freeze(3);
    game.step(10);
    expect(fired).toEqual(allIn(5));
  });

  it('stand while it is deactivated', () => {
    const { me, game, fired } = withTimers();
    me.deactivate();
    game.step(10);
    me.activate();
    game.step(5);
    expect(fired).toEqual(allIn(12));
  });

  it('run through a pause with runsWhilePaused', () => {
    const { game, fired } = withTimers(true);
    game.pause();
    game.step(5);
    expect(fired).toEqual(allIn(2));
  });

  it('end with it', () => {
    const { me, game, fired } = withTimers();
    me.destroy();
    game.step(5);
    expect(fired).toEqual({});
  });
});

describe('a pause', () => {
  it('lets only the global tree, game.callLater and draw events run', () => {
    const log: string[] = [];
    const me = alone({ on: logging(log, 'beginStep', 'step', 'endStep', 'draw') }, {}, { speed: 1 });
    const { game } = me;
    const sources = [game.time.global, game.time.game].map((parent) =>
      game.createTimeSource({ parent, period: 1, units: 'steps' }),
    );
    for (const source of sources) source.start();
    const streams = [...sources.map(({ expired$ }) => expired$), game.callLater(1, 'steps'), timer(0, game.scheduler)];
    const fired = streams.map((stream) => stepsOf(game, stream));
    game.pause();
    game.step();
    expect([fired, log, me.x]).toEqual([[[1], [], [1], []], ['draw'], 0]);
  });

  it('begins with the next step', () => {
    const me = alone({ on: { beginStep: (me) => me.game.pause() } }, {}, { speed: 1 });
    expect(track(me.game, 2, () => me.x)).toEqual([1, 1]);
  });

  it('is independent of a freeze', () => {
    const me = alone({}, {}, { speed: 1 });
    me.game.freeze(2);
    me.game.resume();
    expect(track(me.game, 3, () => me.x)).toEqual([0, 0, 1]);
    me.game.pause();
    me.game.freeze(1);
    expect(track(me.game, 2, () => me.x)).toEqual([1, 1]);
  });
});
