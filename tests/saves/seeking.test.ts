import { Subject, tap } from 'rxjs';
import { createGame, defineObject, record, replay } from 'tickstage';
import { expect, test, vi } from 'vitest';
import { createMachine, fromCallback, fromObservable, fromPromise } from 'xstate';
import { worldOf } from '../../src/game/game.js';

const Child = defineObject({ name: 'child', machine: createMachine({}) });

function recorded(definition) {
  const Thing = defineObject({ name: 'thing', vars: { n: 0 }, ...definition });
  const make = () => createGame({ objects: [Thing, Child], rooms: [{ name: 'room', instances: [{ object: Thing }] }] });
  const game = make();
  return { make, game, recording: record(game), me: game.first(Thing) };
}

test('what exists before and after a seek keeps its handle, also when it is younger than the keyframe', () => {
  const step = ({ game }) => {
    if (game.stepCount !== 10) return;
    game.spawn(Child);
    game.createTimeSource({ name: 'bell', period: 25, units: 'steps' }).start();
  };
  const { game, recording } = recorded({ on: { step } });
  game.step(30);
  const [child, bell, rung, ended] = [game.first(Child), game.timeSource('bell'), vi.fn(), vi.fn()];
  child.state$.subscribe({ complete: ended });
  bell.expired$.subscribe({ next: rung, complete: ended });
  recording.rewind(1);
  expect([game.first(Child) === child, child.exists, game.timeSource('bell') === bell]).toEqual([true, true, true]);
  game.step(10);
  expect([rung.mock.calls.length, ended.mock.calls.length]).toEqual([1, 0]);
  recording.seek(5);
  expect([child.exists, ended.mock.calls.length]).toEqual([false, 2]);
});

test("select emits once for a seek, but an instance's stream sees every step again", () => {
  const { game, recording, me } = recorded({
    streams: (me) => [me.game.select((g) => g.stepCount).pipe(tap((n) => Object.assign(me.vars, { n })))],
  });
  game.step(50);
  const seen: number[] = [];
  game.select(() => game.stepCount).subscribe((step) => seen.push(step));
  recording.rewind(1);
  expect([seen, me.vars.n]).toEqual([[50, 49], 49]);
});

test('what a select subscriber sends is neither doubled nor taken for new input', () => {
  const { game, recording, me } = recorded({ on: { count: (me) => me.vars.n++ } });
  game.select(() => game.stepCount >= 10).subscribe((late) => late && me.send({ type: 'count' }));
  game.step(20);
  recording.seek(5);
  game.step(10);
  expect([me.vars.n, recording.lastStep]).toEqual([1, 20]);
});

test('a timer in streams rewinds', () => {
  const { game, recording, me } = recorded({
    streams: (me) => [me.callLater(25, 'steps', { loop: true }).pipe(tap(() => me.vars.n++))],
  });
  game.step(100);
  recording.rewind(1);
  expect([game.stepCount, me.vars.n]).toEqual([99, 3]);
});

test('a seek that fails leaves the game and the recording as they were', () => {
  let pace = 0;
  const { game, recording } = recorded({ on: { step: (me) => me.teleport(me.x + pace, 0) } });
  game.step(10);
  pace = 1;
  game.step(10);
  const hash = game.hash();
  expect(() => recording.seek(15)).toThrow(/in step 1:/);
  expect([game.hash(), game.replaying, recording.firstStep, recording.lastStep]).toEqual([hash, false, 0, 20]);
});

test('leaving the recording is named, and it starts over, even in a world that cannot be saved', () => {
  let pace = 0;
  const { game, recording, me } = recorded({ on: { step: (me) => me.teleport(me.x + pace, 0) } });
  me.vars.code = () => {};
  game.step(10);
  recording.seek(2);
  pace = 1;
  expect(() => game.step()).toThrow(/in step 3/);
  game.step(4);
  recording.rewind(99);
  expect([game.stepCount, me.x]).toEqual([3, 1]);
  expect(() => recording.export()).toThrow(/Cannot save vars.code/);
});

test('marks and rewinds from afterStep wait for the callbacks after them', () => {
  const { game, recording, me } = recorded({
    on: {
      step(me) {
        me.game.afterStep(() => record(me.game).mark());
        if (me.game.stepCount === 70) me.game.afterStep(() => record(me.game).rewind(5));
        me.game.afterStep(() => me.vars.n++);
      },
    },
  });
  game.step(70);
  expect([game.stepCount, me.vars.n, recording.firstStep]).toEqual([65, 65, 0]);
  expect([recording.back(2), game.stepCount]).toEqual([true, 63]);
});

test('a mark can be made in the past', () => {
  const { game, recording, me } = recorded({});
  game.step(20);
  recording.rewind(5);
  recording.mark();
  me.send({ type: 'anything' });
  game.step(5);
  expect([recording.back(), game.stepCount]).toEqual([true, 15]);
});

test('what invoked observables and callbacks bring in is replayed once', () => {
  const feed = new Subject<number>();
  const invoke = [
    { src: fromObservable(() => feed), onSnapshot: { actions: 'add' } },
    {
      src: fromCallback(({ sendBack }) => {
        const listening = feed.subscribe(() => sendBack({ type: 'bonus' }));
        return () => listening.unsubscribe();
      }),
    },
  ];
  const { game, recording, me } = recorded({
    machine: createMachine({ invoke }),
    actions: { add: (me, { snapshot }) => Object.assign(me.vars, { n: me.vars.n + (snapshot.context ?? 0) }) },
    on: { bonus: (me) => Object.assign(me.vars, { n: me.vars.n + 100 }) },
  });
  game.step(5);
  feed.next(3);
  game.step(5);
  recording.seek(2);
  feed.next(50);
  game.step(8);
  expect([me.vars.n, recording.lastStep]).toEqual([103, 10]);
});

test("a rejection is replayed with its error's fields", async () => {
  const src = fromPromise(() => Promise.reject(Object.assign(new Error('gone'), { status: 404 })));
  const { make, game, recording } = recorded({
    machine: createMachine({ invoke: { src, onError: { actions: 'keep' } } }),
    actions: { keep: (me, { error }) => Object.assign(me.vars, { n: error.status }) },
  });
  await new Promise(setImmediate);
  game.step(3);
  const copy = make();
  replay(copy, recording.export());
  expect(() => record(copy)).toThrow(/while a replay runs/);
  copy.step(3);
  expect(copy.get(1).vars.n).toBe(404);
});

test.each(['in a step', 'between steps'])('a fault in a draw event %s is passed by seeks and replays', (when) => {
  const Smudge = defineObject({
    name: 'smudge',
    on: { step: (me) => void me.x++, draw: (me) => void (me.x === 10 && JSON.parse('{')) },
  });
  const make = () => {
    const game = createGame({ objects: [Smudge], rooms: [{ name: 'room', instances: [{ object: Smudge }] }] });
    game.errors$.subscribe((error) => expect(error.message).toContain('failed on "draw"'));
    return game;
  };
  const game = make();
  const recording = record(game);
  game.step(10, { draw: when === 'in a step' });
  worldOf(game).drawing.refresh();
  game.step(10);
  const hash = game.hash();
  const seen = () => [game.first(Smudge)!.x, game.first(Smudge)!.faulted];
  recording.seek(15);
  expect(seen()).toEqual([10, true]);
  recording.seek(9);
  expect(seen()).toEqual([9, false]);
  game.step(11);
  expect(game.hash()).toBe(hash);
  const other = make();
  replay(other, recording.export());
  other.step(20, { draw: false });
  expect(other.hash()).toBe(hash);
});
