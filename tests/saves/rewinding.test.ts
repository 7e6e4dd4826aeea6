import { Compiler } from 'inkjs/full';
import { debounceTime, Subject } from 'rxjs';
import { createGame, defineObject, definePlugin, record, replay } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { describe, expect, test, vi } from 'vitest';
import { createMachine } from 'xstate';

const Lamp = defineObject({
  name: 'lamp',
  vars: { moves: '' },
  machine: createMachine({
    initial: 'off',
    states: { off: { on: { flip: 'on' } }, on: { on: { flip: 'off' } } },
  }),
  on: {
    step(me) {
      if (me.game.stepCount % 10 !== 0) return;
      me.send({ type: 'flip' });
      me.game.broadcast('flipped');
      me.game.audio.play('hum', { loop: true });
    },
    move: (me, { to }) => Object.assign(me.vars, { moves: me.vars.moves + to }),
  },
});
const Rock = defineObject({ name: 'rock' });

function recorded(rocks = 0, options = {}) {
  const played = { steps: 0 };
  const counter = definePlugin({
    name: 'counter',
    setup: ({ system }) => system({ after: 'motion' }, () => void played.steps++),
  });
  const make = () =>
    createGame({
      objects: [Lamp, Rock],
      plugins: [counter],
      input: { jump: 'Space' },
      sounds: [{ name: 'hum', src: 'hum.ogg' }],
      rooms: [{ name: 'room', instances: [{ object: Lamp }, ...Array(rocks).fill({ object: Rock })] }],
    });
  const game = make();
  const recording = record(game, options);
  const stepsToSeek = (step) => {
    played.steps = 0;
    recording.seek(step);
    return played.steps;
  };
  return { make, game, recording, stepsToSeek, lamp: game.first(Lamp) };
}

describe('keyframes', () => {
  test('are at most 60 steps apart in a large world', () => {
    const { game, stepsToSeek } = recorded(500);
    game.step(400, { draw: false });
    expect([399, 359, 119, 1].map(stepsToSeek)).toEqual([39, 59, 59, 1]);
  });

  test('are thinned, the old ones first, before any step is forgotten', () => {
    const maxBytes = recorded(500).recording.bytes * 12;
    const { game, recording, stepsToSeek } = recorded(500, { maxBytes });
    game.step(1500, { draw: false });
    expect([recording.firstStep, recording.bytes <= maxBytes]).toEqual([0, true]);
    expect(stepsToSeek(1499)).toBe(59);
    expect(stepsToSeek(119)).toBe(119);
  });
});

describe('the steps that a seek passes through', () => {
  test('reach no subscriber, and select, state$, the actor and loaded$ tell once where it has ended', () => {
    const { game, recording, lamp } = recorded();
    game.step(45);
    const heard: unknown[] = [];
    for (const stream of [game.phases$, game.tag$('flipped'), lamp.events$, game.audio.played$])
      stream.subscribe(() => heard.push('passed'));
    lamp.state$.subscribe((state) => heard.push(state));
    lamp.actor.subscribe(({ value }) => heard.push(`actor ${value}`));
    game.select(() => game.stepCount).subscribe((step) => heard.push(step));
    game.loaded$.subscribe(() => heard.push(`loaded ${game.stepCount}`));
    heard.length = 0;
    recording.seek(35);
    expect(heard.sort()).toEqual([35, 'actor on', 'loaded 35', 'on']);
  });

  test("leave the page's timers the time that they had", () => {
    const { game, recording, lamp } = recorded();
    game.step(50);
    const fired: unknown[] = [];
    const typed = new Subject<void>();
    game.callLater(10, 'steps').subscribe(() => fired.push(['game', game.stepCount]));
    lamp.callLater(11, 'steps').subscribe(() => fired.push(['lamp', game.stepCount]));
    typed.pipe(debounceTime(200, game.scheduler)).subscribe(() => fired.push(['scheduler', game.stepCount]));
    typed.next();
    game.step(4);
    const now = game.scheduler.now();
    recording.seek(30);
    expect([fired, game.scheduler.now()]).toEqual([[], now]);
    game.step(20);
    expect(fired).toEqual([
      ['game', 36],
      ['lamp', 37],
      ['scheduler', 38],
    ]);
  });

  test('end the streams of what they destroy, once the seek is over', () => {
    const { game, recording, lamp } = recorded();
    game.step(5);
    lamp.destroy();
    game.step(20);
    recording.seek(2);
    const complete = vi.fn(() => game.stepCount);
    lamp.events$.subscribe({ complete });
    recording.seek(20);
    expect(complete.mock.results).toMatchObject([{ value: 20 }]);
  });
});

describe('a pause in the past', () => {
  test('holds the game still and keeps the future', () => {
    const { game, recording } = recorded();
    game.step(50);
    const hash = game.hash();
    recording.seek(20);
    game.pause();
    game.step(5);
    expect([game.paused, game.stepCount, recording.lastStep]).toEqual([true, 20, 50]);
    recording.seek(30);
    game.resume();
    game.step(20);
    expect([game.paused, game.hash()]).toEqual([false, hash]);
  });

  test.for([
    ['input', ({ game }) => game.input.press('Space')],
    ['discardFuture', ({ recording }) => recording.discardFuture()],
    ['a spawn', ({ game }) => game.spawn(Rock)],
  ])('is recorded once %s has ended the future', ([, act]) => {
    const run = recorded();
    const { game, recording, lamp } = run;
    game.step(50);
    recording.seek(5);
    game.pause();
    act(run);
    game.step(10);
    recording.rewind(1);
    expect([game.paused, game.stepCount, recording.lastStep, lamp.state]).toEqual([true, 14, 15, 'off']);
  });
});

describe('undo', () => {
  test('goes back a move at a time, past other marks and the time between', () => {
    const { game, recording, lamp } = recorded();
    for (const to of 'abc') {
      recording.mark('move');
      lamp.send({ type: 'move', to });
      game.step(25);
      recording.mark();
      recording.mark('line');
      game.step(25);
    }
    const undo = () => {
      const result = [recording.undo('move'), lamp.vars.moves, game.replaying];
      game.step(7);
      return result;
    };
    expect([undo(), undo(), undo(), undo()]).toEqual([
      [true, 'ab', false],
      [true, 'a', false],
      [true, '', false],
      [false, '', false],
    ]);
  });

  test('without a name takes unnamed marks, while back takes any unless it is given one', () => {
    const { make, game, recording } = recorded();
    for (const names of [[undefined], ['a'], ['a', 'b'], ['b']]) {
      game.step(10);
      for (const name of names) recording.mark(name);
    }
    game.step(10);
    const copy = make();
    const played = replay(copy, recording.export());
    copy.step(45);
    expect([played.back(2, 'a'), copy.stepCount]).toEqual([true, 20]);
    expect([recording.back(3), game.stepCount]).toEqual([true, 20]);
    expect([recording.undo(), game.stepCount, recording.undo()]).toEqual([true, 10, false]);
  });

  test('takes back the lines of a story in a room that the page has entered', () => {
    const Tale = defineInkStory({ name: 'tale', source: new Compiler('One.\nTwo.\nThree.').Compile().ToJson() });
    const game = createGame({
      objects: [Tale],
      rooms: [{ name: 'road' }, { name: 'inn', instances: [{ object: Tale }] }],
    });
    const [recording, story] = [record(game), storyOf(game, Tale)];
    game.step(3);
    game.gotoRoom('inn');
    for (let line = 0; line < 2; line++) {
      game.step(40);
      recording.mark('line');
      story.advance();
    }
    const undo = () => recording.undo('line') && story.line;
    expect([story.line, undo(), undo()]).toEqual(['Three.', 'Two.', 'One.']);
  });
});
