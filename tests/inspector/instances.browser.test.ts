import { defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { snapshot } from '../browser/support.js';
import {
  card,
  clickGame,
  find,
  Guard,
  inspected,
  lit,
  overlay,
  press,
  root,
  rows,
  scrub,
  soon,
  texts,
  turnTo,
  Walker,
  yard,
} from './support.js';

const picked = () => texts('.heading > b')[0];
const filter = (text) => page.getByRole('searchbox').fill(text);

describe('picking', () => {
  test('from the list shows the chart, and its states light as they change', async () => {
    const { game, pass } = await inspected();
    expect(rows('Instances')).toEqual([
      ['guard 1', 'asleep', '100, 100'],
      ['walker 2', '', '200, 50'],
    ]);
    await press('guard 1');
    await soon(lit).toEqual(['asleep']);
    game.broadcast('noise');
    pass(30);
    await soon(lit).toEqual(['awake.legs.walking', 'awake.mood.calm']);
    expect(texts('.arrow.taken')).toEqual(['tag.noise', 'after 30 steps']);
    expect(texts('.arrow.open')).toEqual(['after 500 ms', 'always[isHurt]']);
    scrub(0);
    expect(lit()).toEqual(['asleep']);
  });

  test('on the canvas goes through the camera, and the game does not get the click', async () => {
    const clicks: string[] = [];
    const Ear = defineObject({ name: 'ear', on: { 'pressed.fire': () => clicks.push('fire') } });
    const game = yard([Ear], { input: { right: 'ArrowRight', fire: 'MouseLeft' } });
    game.spawn(Ear, { x: -500, y: 0 });
    Object.assign(game.camera, { zoom: 2, angle: 90 }).teleport(190, 60);
    const { view, pass } = await inspected(game);
    await press('Pick');
    const { x, y } = game.camera.worldToScreen(200, 50);
    await clickGame(x, y);
    pass(2);
    expect([picked(), clicks]).toEqual(['walker 2', []]);
    await userEvent.click(view.canvas);
    pass(2);
    expect(clicks).toEqual(['fire']);
  });

  test('while paused needs no button, and clicking again goes to what lies beneath', async () => {
    const game = yard();
    game.spawn(Guard, { x: 104, y: 104 });
    await inspected(game);
    await press('Pause');
    const hash = game.hash();
    const order: string[] = [];
    for (let i = 0; i < 3; i++) order.push(await clickGame(102, 102).then(picked));
    expect([order, game.hash()]).toEqual([['guard 3', 'guard 1', 'guard 3'], hash]);
  });

  test('outlives the instance, and finds it again in the past', async () => {
    const { game, pass } = await inspected();
    await press('guard 1');
    pass(10);
    game.first(Guard).destroy();
    await soon(() => texts('.heading .pill')).toEqual(['does not exist now']);
    scrub(5);
    await soon(lit).toEqual(['asleep']);
    game.broadcast('noise');
    await soon(() => card('Events')).toEqual(['5 tag.noise → awake']);
  });
});

describe('the picked instance', () => {
  test('has its timers counting down', async () => {
    const { game, pass } = await inspected();
    const guard = game.first(Guard);
    await press('guard 1');
    game.broadcast('noise');
    guard.setAlarm('yawn', 12);
    guard.sendLater({ type: 'hit' }, 1, 'seconds');
    guard.tween({ alpha: 0 }, 90, 'steps');
    game
      .createTimeSource({ name: 'shift', period: 2, units: 'seconds', target: guard, event: { type: 'hit' } })
      .start();
    pass(6);
    await soon(() => card('Timers')).toEqual([
      'alarm.yawn 6 steps · 0.1 s',
      'standing: after 30 steps 24 steps · 0.4 s',
      'sendLater hit 54 steps · 0.9 s',
      'tween alpha 84 steps · 1.4 s',
      'time source shift 114 steps · 1.9 s',
    ]);
    await press('Step');
    expect(card('Timers')[0]).toBe('alarm.yawn 5 steps · 0.1 s');
  });

  test('has its latest events with where they led, and forgets those that a rewind undoes', async () => {
    const { game, pass } = await inspected();
    const guard = game.first(Guard);
    await press('guard 1');
    pass(1);
    game.broadcast('noise', game.first(Walker));
    pass(1);
    guard.send({ type: 'hit', power: 2 });
    pass(1);
    for (let i = 0; i < 3; i++) guard.send({ type: 'poke' });
    pass(30);
    await soon(() => card('Events')).toEqual([
      '31 after 30 steps → walking',
      '3 poke ×3',
      '2 always → cross',
      '2 hit power: 2',
      '1 tag.noise → awake source: walker 2',
    ]);
    const all = card('Events');
    scrub(20);
    expect(card('Events')).toEqual(all.slice(1));
    scrub(33);
    expect(card('Events')).toEqual(all);
  });

  test('has its colours as they are written', async () => {
    const { game } = await inspected();
    game.first(Guard).vars = { color: 0x00ff88, glowColour: 0xffffff, tint: 0.5, coins: 255 };
    await press('guard 1');
    expect(card('Vars')).toEqual(['color 0x00ff88', 'glowColour 0xffffff', 'tint 0.5', 'coins 255']);
  });

  test('has its vars as a tree of text, whatever they hold', async () => {
    const { game } = await inspected();
    const { vars } = game.first(Guard);
    let reads = 0;
    Object.assign(vars, { note: '<b>hi</b>', foe: game.first(Walker), many: new Float32Array(1e6), self: vars });
    Object.defineProperty(vars, 'lazy', { enumerable: true, get: () => ++reads });
    await press('guard 1');
    expect(card('Vars')).toEqual([
      'health 3',
      'bag {coins: […]}',
      'note "<b>hi</b>"',
      'foe walker 2',
      'many [0, 0, 0, 0, …]',
      expect.stringMatching(/^self \{health: 3/),
      'lazy (getter)',
    ]);
    await press(/many/);
    expect(card('Vars')).toContain('and 999,940 more');
    await press(/^. bag/);
    expect([card('Vars').includes('coins [1, 2]'), reads]).toEqual([true, 0]);
    await press('walker 2');
    expect([picked(), find('.chart').hidden]).toEqual(['walker 2', true]);
  });
});

describe('the list', () => {
  test('filters by object, state, name, status and id', async () => {
    const game = yard();
    game.broadcast('noise');
    game.spawn(Guard, { name: 'Bert' });
    game.spawn(Walker).deactivate();
    await inspected(game);
    const found = (text) => filter(text).then(() => rows('Instances').map(([name]) => name));
    expect(await found('GUARD legs')).toEqual(['guard 1']);
    expect(await found('bert')).toEqual(['guard 3 “Bert”']);
    expect(await found('deactivated')).toEqual(['walker 4']);
    expect(await found('#2')).toEqual(['walker 2']);
    expect(await found('(')).toEqual([]);
    await press('walker ×2');
    expect(rows('Instances').map(([name]) => name)).toEqual(['walker 2', 'walker 4']);
  });

  test('stays small with 100,000 instances, which are not recorded unasked', async () => {
    const Speck = defineObject({ name: 'speck', mask: { radius: 1 } });
    const game = yard([Speck]);
    for (let i = 0; i < 100_000; i++) game.spawn(Speck, { x: i % 300, y: 150 + (i % 40) });
    const { pass } = await inspected(game);
    expect([rows('Instances').length, texts('.note')]).toEqual([100, [expect.stringContaining('100 of 100,002')]]);
    expect(root().querySelectorAll('*').length).toBeLessThan(1000);
    expect(find('[type=range]').disabled).toBe(true);
    await filter('99999');
    await press('speck 99999');
    await press('Masks');
    await turnTo('Costs');
    pass(3);
    await soon(() => texts('.plot b')).toContain('100,002');
  });
});

describe('marks over the game', () => {
  const green = ([r, g, , a]) => a > 100 && g > 200 && r < 120;
  const pink = ([r, g, , a]) => a > 100 && r > 200 && g < 140;
  const expectNear = (test, sides) => {
    const { left, top, right, bottom } = snapshot({ canvas: overlay() }).extent(test);
    for (const [i, side] of [left, top, right, bottom].entries()) expect(Math.abs(side - sides[i])).toBeLessThan(2);
  };

  test('masks lie where the camera shows them, and go again', async () => {
    const { game, view } = await inspected();
    await press('Masks');
    expectNear(green, [90, 44, 206, 110]);
    game.first(Walker).destroy();
    Object.assign(game.camera, { zoom: 2 }).teleport(110, 100);
    view.render();
    expectNear(green, [120, 80, 160, 120]);
    await press('Masks');
    expect(overlay().checkVisibility()).toBe(false);
  });

  test('a sort line lies at y plus sortOffset, and only on what is sorted by y', async () => {
    const { game, view } = await inspected();
    game.first(Guard).sortOffset = 7;
    await press('Sort lines');
    expectNear(pink, [87, 106, 113, 108]);
    game.first(Guard).depth = 5;
    view.render();
    expect(snapshot({ canvas: overlay() }).extent(pink).count).toBe(0);
  });
});
