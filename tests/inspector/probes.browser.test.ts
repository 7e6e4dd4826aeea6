import { defineObject, record } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { createMachine } from 'xstate';
import { override } from '../browser/support.js';
import {
  clickGame,
  drop,
  exported,
  find,
  Guard,
  inspected,
  lit,
  press,
  rows,
  scrub,
  soon,
  texts,
  turnTo,
  Walker,
  yard,
} from './support.js';

test('tags show who listens now, and which broadcasts nobody heard', async () => {
  const Spy = defineObject({ name: 'spy', on: { 'tag.door.*': () => {} } });
  const game = yard([Spy]);
  game.spawn(Guard);
  game.spawn(Spy);
  game.tag$('score').subscribe();
  const { pass } = await inspected(game);
  await turnTo('Tags');
  expect(rows('Tags')[1]).toEqual(['noise', 'guard 1 +1', '0', '0']);
  for (const name of ['noise', 'score', 'door.open']) game.broadcast(name);
  pass(4);
  game.broadcast('noise', game.first(Walker));
  game.broadcast('nosie');
  pass(4);
  scrub(7);
  expect(rows('Tags')).toEqual([
    ['door.*', 'spy 4', '0', '0'],
    ['door.open', 'spy 4', '1', '0'],
    ['noise', 'nobody (not now: guard)', '2', '1 last in step 4, from walker 2'],
    ['nosie', 'nobody', '1', '1 last in step 4'],
    ['score', 'tag$', '1', '0'],
  ]);
  expect(texts('#Tags')).toEqual(['Tags 2']);
});

test('a broadcast counts once however often it is replayed, and not once its step is discarded', async () => {
  const Bell = defineObject({ name: 'bell', on: { step: (me) => me.game.broadcast('ring') } });
  const game = yard([Bell]);
  game.spawn(Bell);
  const { pass } = await inspected(game);
  const sent = () => soon(() => rows('Tags').map(([name, , times]) => `${name} ${times}`));
  await turnTo('Tags');
  pass(5);
  game.broadcast('noise');
  pass(5);
  const text = await exported();
  scrub(2);
  await press('Play');
  pass(10);
  await sent().toEqual(['noise 1', 'ring 12']);
  scrub(3);
  await press(/^Take over/);
  await sent().toEqual(['noise 0', 'ring 3']);
  expect(rows('Tags')[1][3]).toBe('3 last in step 3');
  drop(text);
  await sent().toEqual(['noise 0']);
  for (const step of [8, 1, 9]) scrub(step);
  await sent().toEqual(['noise 1', 'ring 9']);
});

describe('faults', () => {
  const Bomb = defineObject({
    name: 'bomb',
    machine: createMachine({ initial: 'armed', states: { armed: {} } }),
    on: {
      create: (me) => me.setAlarm('fuse', 5),
      'alarm.fuse': function explode() {
        throw new RangeError('<i>Bang</i>');
      },
    },
  });

  test('appear with object, state, event and stack, once, and are still thrown', async () => {
    const game = yard([Bomb]);
    game.spawn(Bomb);
    await inspected(game);
    expect(() => game.step(9)).toThrow('Bang');
    await turnTo('Faults');
    expect(texts('.fault > b, .fault dd')).toEqual(['<i>Bang</i>', 'bomb 3', 'armed', 'alarm.fuse', '5']);
    expect(texts('.fault pre')[0]).toMatch(/RangeError[\s\S]*explode/);
    await press('Rewind to the step before');
    expect([game.stepCount, game.first(Bomb).faulted]).toEqual([4, false]);
    expect(() => game.step()).toThrow('Bang');
    await press('bomb 3');
    expect(texts('#Faults, .heading .pill')).toEqual(['Faults 1', 'faulted']);
  });

  test('have a stack in which the game’s own lines stand out', async () => {
    const frames = [
      'at bite (http://localhost:5173/src/bat.ts?t=17:3:9)',
      'at run (http://localhost:5173/node_modules/.vite/deps/game.js?v=a1:80:5)',
    ];
    const step = () => {
      throw Object.assign(new Error('Ouch'), { stack: ['Error: Ouch', ...frames].join('\n') });
    };
    const Bat = defineObject({ name: 'bat', on: { step } });
    const game = yard([Bat]);
    game.spawn(Bat);
    await inspected(game);
    expect(() => game.step()).toThrow('Ouch');
    await turnTo('Faults');
    expect(texts('.fault pre b')).toEqual(['at bite (src/bat.ts:3:9)']);
    expect(texts('.fault pre span')).toEqual(['Error: Ouch', 'at run (game.js:80:5)']);
  });

  test('from before the inspector opened are named, and explained unless a step has thrown them', async () => {
    const create = () => {
      throw new Error('Fizzle');
    };
    const Dud = defineObject({ name: 'dud', on: { create } });
    const game = yard([Bomb, Dud]);
    game.spawn(Bomb);
    expect(() => game.step(5)).toThrow('Bang');
    for (const _ of [1, 2]) game.spawn(Dud);
    await inspected(game);
    await turnTo('Faults');
    expect(texts('.fault > b')).toEqual(['Fizzle', 'Fizzle', 'Faulted before the inspector opened']);
    expect(() => game.step()).toThrow('Fizzle');
    expect(texts('#Faults, .links .link')).toEqual(['Faults 3', 'bomb 3']);
    await press('Clear');
    expect(texts('#Faults, .fault')).toEqual(['Faults']);
  });

  test('show when a seek passes them in an opened recording, which also clears the old ones', async () => {
    const played = yard([Bomb]);
    played.errors$.subscribe();
    played.spawn(Bomb);
    const recording = record(played);
    played.step(20);
    const game = yard([Bomb]);
    await inspected(game);
    game.step(2);
    game.spawn(Bomb);
    expect(() => game.step(5)).toThrow('Bang');
    await turnTo('Faults');
    drop(recording.export());
    await soon(() => texts('.clock, #Faults')).toEqual(['step 0 of 20', 'Faults']);
    for (const step of [15, 2, 15]) scrub(step);
    expect(texts('#Faults, .fault dd')).toEqual(['Faults 1', 'bomb 3', 'armed', 'alarm.fuse', '5']);
  });

  test('in a draw event have one card, whichever steps are drawn, and a stack once one is', async () => {
    const drawGui = function smudge(me) {
      if (me.game.stepCount > 2) throw new Error('Smudge');
    };
    const Sign = defineObject({ name: 'sign', on: { drawGui } });
    const [played, game] = [yard([Sign]), yard([Sign])];
    for (const each of [played, game]) each.errors$.subscribe();
    played.spawn(Sign);
    const recording = record(played);
    played.step(5, { draw: false });
    played.step(5);
    const { pass } = await inspected(game);
    await turnTo('Faults');
    drop(recording.export());
    await soon(() => texts('.clock')).toEqual(['step 0 of 10']);
    scrub(8);
    expect(texts('#Faults, .fault > b, .fault pre')).toEqual(['Faults 1', 'Smudge']);
    scrub(0);
    await press('Play');
    pass(10);
    await soon(() => texts('#Faults, .fault pre')).toEqual(['Faults 1', expect.stringContaining('smudge')]);
  });

  test.each([
    ['Take over', () => press(/^Take over/)],
    ['input', (game) => game.input.press('ArrowRight')],
    ['a load', (game) => game.load(game.save())],
  ])('go with a future that is discarded by %s', async (_, discard) => {
    const game = yard([Bomb]);
    game.errors$.subscribe();
    game.spawn(Bomb);
    game.step(2);
    game.spawn(Bomb);
    (await inspected(game)).pass(10);
    await turnTo('Faults');
    scrub(6);
    expect(texts('#Faults')).toEqual(['Faults 2']);
    await discard(game);
    await soon(() => texts('#Faults, .fault dd .link')).toEqual(['Faults 1', 'bomb 3']);
  });

  test('are counted beyond those that are kept, and still reach errors$', async () => {
    const game = yard([Bomb]);
    const heard = vi.fn();
    game.errors$.subscribe(heard);
    for (let i = 0; i < 80; i++) game.spawn(Bomb);
    (await inspected(game)).pass(5);
    await turnTo('Faults');
    expect([heard.mock.calls.length, texts('#Faults'), texts('.fault').length]).toEqual([80, ['Faults 80'], 50]);
    await press('Clear');
    expect(texts('#Faults, .fault')).toEqual(['Faults']);
  });
});

// The clock moves only in handlers, so these figures are exact. They fail if a call goes round the hooks.
test('time goes to the phase and the object that took it', async () => {
  let now = 0;
  const takes = (milliseconds) => () => {
    now += milliseconds;
  };
  const polled = (on, guard) =>
    createMachine({ initial: 'a', states: { a: on, b: {} } }).provide({ guards: { guard } });
  const objects = [
    defineObject({ name: 'stepper', on: { step: takes(1), endStep: takes(2) } }),
    defineObject({ name: 'painter', on: { step: takes(1), draw: takes(4), drawGui: takes(8) } }),
    defineObject({ name: 'caller', on: { beginStep: (me) => me.game.broadcast('work') } }),
    defineObject({ name: 'worker', on: { 'tag.work': takes(16) } }),
    defineObject({
      name: 'sleeper',
      on: { create: (me) => me.sendLater({ type: 'tick' }, 1, 'steps', { loop: true }), tick: takes(32) },
    }),
    defineObject({ name: 'waiter', machine: polled({ always: { guard: 'guard', target: 'b' } }, takes(64)) }),
    defineObject({ name: 'poller', machine: polled({ on: { step: { guard: 'guard', target: 'b' } } }, takes(128)) }),
    defineObject({ name: 'bumper', mask: { radius: 500 }, on: { 'collision.walker': takes(256) } }),
  ];
  const game = yard(objects);
  for (const object of [...objects, objects[0]]) game.spawn(object);
  // A picture at rest would take no draw call.
  game.first(Guard).hSpeed = 1;
  const { view, pass } = await inspected(game);
  await turnTo('Costs');
  override(performance, 'now', () => now);
  pass(10);
  const spent = (name) => Object.fromEntries(rows(name).flatMap(([key, , ms]) => (+ms ? [[key, +ms]] : [])));
  await soon(() => spent('Time per object')).toEqual({
    stepper: 6,
    painter: 13,
    worker: 16,
    sleeper: 32,
    waiter: 64,
    poller: 128,
    bumper: 256,
  });
  expect(spent('Time per phase')).toEqual({
    beginStep: 16,
    timeSources: 32,
    step: 131,
    collisions: 256,
    endStep: 4,
    draw: 4,
    drawGui: 8,
    always: 64,
  });
  expect(view.stats.drawCalls).toBeGreaterThan(0);
  expect(texts('.plot b:not(.title)')).toEqual(['515.00 ms', '11', String(view.stats.drawCalls)]);
  const top = find('.plot path').getBBox();
  expect([top.width, top.height]).toEqual([10, expect.closeTo((515 / 1024) * 100, 0)]);
});

test('a game that is inspected in every way goes as one that is not', async () => {
  const Breeder = defineObject({
    name: 'breeder',
    on: {
      step(me) {
        const { game } = me;
        me.x = game.random.float(300);
        if (game.stepCount % 7 === 0) game.spawn(game.stepCount % 2 ? Guard : Walker, { x: me.x, y: 20 });
        if (game.stepCount % 11 === 0) game.all(Walker).at(-1)?.destroy();
        if (game.stepCount % 13 === 0) game.broadcast('noise', me);
      },
    },
  });
  const [game, twin] = [yard([Breeder]), yard([Breeder])];
  for (const each of [game, twin]) each.spawn(Breeder);
  const { inspector } = await inspected(game);
  await press('Pause');
  const actions = [
    () => press('walker 2'),
    () => clickGame(100, 100).then(() => soon(() => lit().length).toBeGreaterThan(0)),
    () => press('Masks').then(() => press('Sort lines')),
    () => turnTo('Costs'),
    () => scrub(33),
    () => turnTo('Tags'),
    () => inspector.dispose(),
  ];
  for (const action of actions) {
    await action();
    twin.step(20);
    game.step(twin.stepCount - game.stepCount);
    expect(game.hash()).toBe(twin.hash());
  }
});
