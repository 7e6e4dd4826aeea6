import { createGame, defineObject, record, replay } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { createMachine, fromPromise } from 'xstate';
import { everything, observe, playUntil } from './everything.js';

const Walker = defineObject({
  name: 'walker',
  vars: { heard: [] },
  on: {
    step(me) {
      me.x += me.game.input.axis('right');
      if (me.game.stepCount % 10 === 0) me.game.audio.play('step');
    },
    note: (me, { what }) => me.vars.heard.push(what),
    'tag.news': (me, { source, args }) => me.vars.heard.push([source === me, args.what]),
    wait: (me) => me.callLater(100, 'steps').subscribe(() => me.vars.heard.push('waited')),
  },
});

function walk(count = 1, options = {}) {
  const make = () =>
    createGame({
      objects: [Walker],
      sounds: [{ name: 'step', src: 'step.wav' }],
      rooms: [{ name: 'room', instances: Array(count).fill({ object: Walker }) }],
      input: { right: 'ArrowRight' },
    });
  const game = make();
  const recording = record(game, options);
  return { make, game, recording, me: game.first(Walker) };
}

describe('rewinding', () => {
  test('goes back, and stepping on plays the recorded future', () => {
    const { game, recording, me } = walk();
    game.step(100);
    game.input.press('ArrowRight');
    game.step(30);
    const hash = game.hash();
    recording.rewind(50);
    expect([game.stepCount, me.x, game.replaying, recording.lastStep]).toEqual([80, 0, true, 130]);
    game.step(50);
    expect([game.hash(), me.x, game.replaying]).toEqual([hash, 30, false]);
    recording.rewind(9999);
    expect(game.stepCount).toBe(0);
    expect(() => recording.seek(131)).toThrow(/holds steps 0 to 130/);
  });

  test.for([
    ['new input', ({ game }) => game.input.release('ArrowRight'), 10],
    ['discardFuture', ({ recording }) => recording.discardFuture(), 50],
  ])('%s discards the future', ([, act, x]) => {
    const run = walk();
    const { game, recording, me } = run;
    game.input.press('ArrowRight');
    game.step(20);
    me.send({ type: 'note', what: 'future' });
    game.step(80);
    recording.seek(10);
    act(run);
    expect([recording.lastStep, game.replaying]).toEqual([10, false]);
    game.step(40);
    recording.seek(0);
    recording.seek(50);
    expect([me.x, me.vars.heard]).toEqual([x, []]);
  });

  test('back goes from mark to mark, also between two sends of one step', () => {
    const { game, recording, me } = walk();
    for (const what of ['a', 'b', 'c']) {
      me.send({ type: 'note', what });
      recording.mark();
      if (what !== 'a') game.step(40);
    }
    const back = (marks) => [recording.back(marks), me.vars.heard.join('')];
    expect([back(1), back(1), back(5), back(1)]).toEqual([
      [true, 'abc'],
      [true, 'ab'],
      [true, 'a'],
      [false, 'a'],
    ]);
  });

  test('can be asked for from inside a step', () => {
    const { game, recording } = walk();
    game.step(30);
    const asking = game.phase$('endStep').subscribe(() => game.afterStep(() => recording.rewind(4)));
    game.step(5);
    asking.unsubscribe();
    expect([game.stepCount, recording.lastStep]).toEqual([15, 31]);
  });

  test('reaches a step that cannot be saved from an earlier keyframe', () => {
    const { game, recording, me } = walk(1, { keyframeEvery: 10 });
    game.step(15);
    me.send({ type: 'wait' });
    game.step(135);
    recording.seek(100);
    expect(() => game.save()).toThrow(/callLater/);
    game.step(15);
    expect(me.vars.heard).toEqual(['waited']);
  });

  test('keeps within its budget by forgetting the oldest steps', () => {
    const { game, recording } = walk(1, { maxBytes: 20_000 });
    for (let i = 0; i < 300; i++) {
      game.input.tap('ArrowRight');
      game.step(10);
      expect(recording.bytes).toBeLessThanOrEqual(20_000);
    }
    const hash = game.hash();
    expect(recording.firstStep).toBeGreaterThan(2000);
    recording.seek(recording.firstStep);
    recording.seek(3000);
    expect(game.hash()).toBe(hash);
  });

  test('one-shot sounds stay silent', () => {
    const { game, recording } = walk();
    const played = vi.fn();
    game.audio.played$.subscribe(played);
    game.step(30);
    recording.seek(15);
    game.step(15);
    expect(played).toHaveBeenCalledTimes(3);
    game.step(10);
    expect(played).toHaveBeenCalledTimes(4);
  });

  test('a load starts the recording over, and stop ends it', () => {
    const { game, recording } = walk();
    game.step(5);
    const save = game.save();
    game.step(5);
    game.load(save);
    expect([recording.firstStep, recording.lastStep, record(game) === recording]).toEqual([5, 5, true]);
    recording.stop();
    expect(() => recording.rewind(1)).toThrow(/has stopped/);
  });
});

describe('replaying', () => {
  test('gives the same world, ignores live input, and hands back control at the end', () => {
    const original = everything();
    const recording = record(original);
    playUntil(original, 150);
    const text = recording.export();
    const game = everything();
    game.input.bind('right', 'KeyL');
    replay(game, text);
    game.step(70);
    game.input.tap('KeyS');
    game.broadcast('travel', undefined, { to: 'cellar' });
    game.step(79);
    expect(game.replaying).toBe(true);
    game.step();
    expect([game.replaying, game.hash()]).toEqual([false, original.hash()]);
    expect(observe(game)).toEqual(observe(original));
  });

  test('has sends, broadcasts and pauses as they were when they arrived, those after the last step too', () => {
    const { make, game, recording, me } = walk();
    const what = { n: 1 };
    me.actor.send({ type: 'note', what });
    game.pause();
    game.step(3);
    game.broadcast('news', me, { what: new Set([2]) });
    const copy = make();
    replay(copy, recording.export());
    what.n = 9;
    copy.step(3);
    expect([copy.first(Walker).vars.heard, copy.paused]).toEqual([[{ n: 1 }, [true, new Set([2])]], true]);
  });

  test('has promise results in their step, whatever the promise does this time', async () => {
    const make = (answer) => {
      const Asker = defineObject({
        name: 'asker',
        machine: createMachine({
          initial: 'ask',
          states: {
            ask: { invoke: { src: fromPromise(async () => answer), onDone: { target: 'told', actions: 'keep' } } },
            told: {},
          },
        }),
        actions: { keep: (me, { output }) => Object.assign(me.vars, { output, step: me.game.stepCount }) },
      });
      return createGame({ objects: [Asker], rooms: [{ name: 'room', instances: [{ object: Asker }] }] });
    };
    const settle = () => new Promise(setImmediate);
    const game = make('first');
    const recording = record(game);
    game.step(7);
    await settle();
    game.step(3);
    const copy = make('second');
    replay(copy, recording.export());
    await settle();
    copy.step(10);
    recording.seek(9);
    expect([copy.get(1).vars, game.get(1).vars]).toEqual([
      { output: 'first', step: 8 },
      { output: 'first', step: 8 },
    ]);
  });

  test.for([
    ['vars in a small world', 1, (me) => me.vars.heard.push(1), /in step 21/],
    ['a position in a large world', 400, (me) => me.teleport(5, 5), /in step 21/],
    ['vars in a large world', 400, (me) => me.vars.heard.push(1), /by step 40/],
  ])('catches a replay that differs in %s, and names the step', ([, count, change, message]) => {
    const { make, game, recording } = walk(count);
    game.step(40);
    const copy = make();
    replay(copy, recording.export());
    copy.step(20);
    change(copy.first(Walker));
    expect(() => copy.step(20)).toThrow(message);
    expect(copy.replaying).toBe(false);
  });

  test('what cannot be written still rewinds, and is named on export', () => {
    const { game, recording, me } = walk();
    const what = new URL('https://example.com');
    me.send({ type: 'note', what });
    game.step(5);
    recording.seek(2);
    expect(me.vars.heard[0]).toBe(what);
    expect(() => recording.export()).toThrow(/after step 0 held a URL/);
  });

  test('a bad file is refused, and the game is as it was', () => {
    const { game, recording } = walk();
    game.step(5);
    const hash = game.hash();
    expect(() => replay(game, recording.export().slice(0, -9))).toThrow(/Cannot load this recording: it is cut off/);
    expect(() => replay(game, game.save())).toThrow(/it is a save, not a recording/);
    expect([game.hash(), recording.lastStep]).toEqual([hash, 5]);
  });
});
