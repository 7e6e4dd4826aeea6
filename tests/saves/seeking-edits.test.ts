import { interval, switchMap, take, tap } from 'rxjs';
import { createGame, defineObject, definePlugin, instanceOf, record, replay } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { createMachine, fromObservable } from 'xstate';

const Rock = defineObject({ name: 'rock', vars: { n: 0 } });
const tally = definePlugin({
  name: 'tally',
  state: { n: 0 },
  setup: ({ state, command }) => ({
    state,
    bump: command('bump', () => void state.n++),
    add: command('add', (by) => (state.n += by)),
  }),
});

function recorded(definition, rocks = 0) {
  const Thing = defineObject({ name: 'thing', vars: { n: 0, bag: [] }, ...definition });
  const instances = [{ object: Thing }, ...Array(rocks).fill({ object: Rock })];
  const make = () =>
    createGame({ objects: [Thing, Rock], plugins: [tally], input: { go: 'Space' }, rooms: [{ name: 'a', instances }] });
  const game = make();
  return { make, game, recording: record(game), me: game.first(Thing) };
}

test('what a replayed step has made keeps its handle past a later keyframe or change', () => {
  const step = ({ game }) => {
    if (game.stepCount !== 10) return;
    game.spawn(Rock);
    game.createTimeSource({ name: 'bell', period: 900, units: 'steps' }).start();
  };
  const { game, recording, me } = recorded({ on: { step } });
  game.step(20);
  me.x = 4;
  game.step(60);
  for (const goOn of [() => recording.seek(70), () => game.step(10)]) {
    recording.seek(5);
    game.step(10);
    const [rock, bell] = [game.first(Rock), game.timeSource('bell')];
    goOn();
    expect([game.first(Rock) === rock, game.timeSource('bell') === bell]).toEqual([true, true]);
  }
});

test('an instance that has come and gone is there once when it is made again', () => {
  const step = ({ game }) => {
    if (game.stepCount === 50) game.spawn(Rock);
    if (game.stepCount === 65) game.first(Rock).destroy();
  };
  const { game, recording } = recorded({ on: { step } });
  game.step(70);
  recording.seek(55);
  expect(game.all().map(({ id }) => id)).toEqual([1, 2]);
});

test('a new future does not revive the handles of the old one', () => {
  const { game, recording } = recorded({ on: { 'pressed.go': (me) => me.game.spawn(Rock) } });
  game.input.tap('Space');
  game.step(70);
  const old = game.first(Rock);
  recording.seek(0);
  recording.discardFuture();
  game.input.tap('Space');
  game.step(5);
  recording.rewind(1);
  expect([old.exists, game.count(Rock)]).toEqual([false, 1]);
});

test("in a large world, data that a handler has passed out, and a crowd member's new vars, are kept", () => {
  const { game, recording, me } = recorded({ on: { step: (me) => me.game.broadcast('shop', null, me.vars.bag) } }, 200);
  let bag: string[] = [];
  game.tag$('shop').subscribe(({ args }) => (bag = args));
  game.step(2);
  bag.push('sword');
  game.step(2);
  game.first(Rock).vars = { n: 7 };
  game.step(2);
  recording.rewind(1);
  expect([me.vars.bag, game.first(Rock).vars]).toEqual([['sword'], { n: 7 }]);
});

describe('changes while code waits', () => {
  const count = (me) => me.vars.n++;
  const later = (me) => me.game.tag$('go').pipe(switchMap(() => interval(100, me.game.scheduler)));
  const invoking = (make) => ({
    machine: createMachine({
      invoke: { src: fromObservable(({ self }) => make(instanceOf(self))), onSnapshot: { actions: 'count' } },
    }),
    actions: { count },
  });
  test.for([
    ['a stream', { streams: (me) => [later(me).pipe(tap(() => count(me)))] }],
    ['an invoked observable', invoking(later)],
    [
      'an invoked interval, which an operator counts',
      invoking((me) => interval(100, me.game.scheduler).pipe(take(99))),
    ],
  ])('are sought and played again: %s', ([, definition]) => {
    const { game, recording, me } = recorded(definition);
    const past = [game.hash()];
    for (let step = 0; step < 90; step++) {
      if (step === 2) game.broadcast('go');
      if (step === 20) game.spawn(me.object);
      if (step === 25) game.broadcast('go');
      if (step === 40) game.all().at(-1).destroy();
      if (step === 70) me.x++;
      game.step();
      past.push(game.hash());
    }
    for (const step of [85, 22, 65, 10]) {
      recording.seek(step);
      expect(game.hash()).toBe(past[step]);
    }
    game.step(80);
    expect([game.hash(), me.vars.n > 10, recording.lastStep]).toEqual([past[90], true, 90]);
  });
});

test.for([
  ['a key', ({ game }) => game.input.tap('Space')],
  ['a send', ({ me }) => me.send({ type: 'move' })],
])('undo takes back the move of a handler that marks, after %s', ([, act]) => {
  const move = (me) => {
    run.recording.mark('move');
    me.x++;
  };
  const run = recorded({ on: { move, 'pressed.go': move } });
  const { game, recording, me } = run;
  for (let moves = 0; moves < 3; moves++) {
    act(run);
    game.step(5);
  }
  const undo = () => {
    const isDone = recording.undo('move');
    game.step(3);
    return [isDone, me.x];
  };
  expect([undo(), undo(), undo(), undo()].join(' ')).toBe('true,2 true,1 true,0 false,0');
});

describe("a plugin's command", () => {
  test.for([true, false])("from a tag's subscriber happens once (filtered: %s)", (isFiltered) => {
    const { make, game, recording } = recorded({ on: { 'pressed.go': (me) => me.game.broadcast('hit') } });
    game.tag$('hit').subscribe(() => (isFiltered && game.replaying) || game.plugin(tally).bump());
    game.step();
    game.input.press('Space');
    game.step(5);
    const copy = make();
    replay(copy, recording.export());
    copy.step(6);
    recording.seek(0);
    game.step(6);
    recording.rewind(2);
    expect([game.plugin(tally).state.n, copy.plugin(tally).state.n]).toEqual([1, 1]);
  });

  test('can be a listener: an event that it has no parameter for is left out', () => {
    const { make, game, recording } = recorded({});
    const button = new EventTarget();
    button.addEventListener('click', game.plugin(tally).bump);
    button.dispatchEvent(new Event('click'));
    game.step();
    const copy = make();
    replay(copy, recording.export());
    copy.step();
    expect(copy.plugin(tally).state.n).toBe(1);
  });

  test('refuses at the call an argument that no recording can keep, and nothing is lost', () => {
    const { game, recording } = recorded({});
    game.step(5);
    recording.seek(2);
    expect(() => game.plugin(tally).add(new Event('click'))).toThrow(
      /Argument 1 of the command "add" of plugin "tally" holds a Event/,
    );
    expect([game.plugin(tally).state.n, recording.lastStep]).toEqual([0, 5]);
  });
});
