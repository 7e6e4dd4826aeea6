import { createGame, defineObject, record, replay } from 'tickstage';
import { defineParticles, emitters, particles } from 'tickstage/particles';
import { describe, expect, test } from 'vitest';
import { FLOATS_PER_DRAW } from '../../src/draw/draw-list.js';
import * as Field from '../../src/draw/fields.js';
import { worldOf } from '../../src/game/game.js';
import { faultsOf, makeGame } from '../support/games.js';

const ORIGIN = { x: 100, y: 100 };
const sprites = [{ name: 'dot', image: 'dot.png', width: 4, height: 4, frames: 4 }];

function after(steps, definition, options = {}) {
  const game = makeGame([], { plugins: [particles], sprites });
  game.start();
  game.plugin(particles).burst(defineParticles(definition), ORIGIN, options);
  game.step(steps);
  return { game, all: game.plugin(particles).list() };
}

function drawn(game, field) {
  const list = worldOf(game).drawing.refresh();
  return Array.from({ length: list.count }, (_, i) => list.data[i * FLOATS_PER_DRAW + field]);
}

describe('motion and looks', () => {
  test('speed, gravity and curves give the values worked out by hand', () => {
    const [one] = after(10, {
      ...{ count: 1, life: 20, speed: 4, direction: 0, spread: 0, gravity: [0, 0.2], size: 6, angle: 5, spin: 2 },
      overLife: { speed: [1, 0], size: [1, 0], alpha: (age) => 1 - age * age, color: [0xff0000, 0x0000ff] },
    }).all;
    expect(one.x).toBeCloseTo(100 + 10 * 3);
    expect(one.y).toBeCloseTo(100 + 10);
    expect(one).toMatchObject({ size: 3, alpha: 0.75, color: 0x800080, angle: 25 });
  });

  test('ranges are filled evenly, and never left', () => {
    const { all } = after(10, { count: 4000, life: [5, 15], speed: [1, 2], direction: 90, spread: 90, color: [1, 2] });
    const far = all.map(({ x, y }) => Math.hypot(x - 100, y - 100));
    expect(all.length / 4000).toBeCloseTo(0.5, 1);
    expect(Math.min(...far)).toBeCloseTo(10, 1);
    expect(Math.max(...far)).toBeCloseTo(20, 1);
    expect(all.every(({ x, y }) => Math.abs(x - 100) <= 100 - y)).toBe(true);
    expect(all.filter(({ color }) => color === 1).length / all.length).toBeCloseTo(0.5, 1);
  });

  test('a ring flies outward, and what rises lands', () => {
    const ring = { area: { radius: [8, 8] }, direction: 'outward', speed: 1, rise: 2, fall: 0.5 };
    for (const { x, y, z } of after(4, ring, { scale: 2 }).all)
      expect([Math.hypot(x - 100, y - 100), z]).toEqual([expect.closeTo(24), 8]);
    expect(after(20, ring).all.map(({ z }) => z)).toEqual(Array(10).fill(0));
  });

  test('in a layer each sorts by its own y, and a sprite plays once in a life', () => {
    const { game, all } = after(10, { sprite: 'dot', life: 20, speed: 3, layer: 'instances' });
    const list = worldOf(game).drawing.refresh();
    expect([...list.sortKeys.slice(0, list.count)]).toEqual(all.map(({ y }) => Math.floor(y * 8)));
    expect(drawn(game, Field.frame)).toEqual(Array(10).fill(2));
  });

  test('a number floats, tinted, and a pause stops it and its glide', () => {
    const game = makeGame([], { plugins: [particles] });
    game.plugin(particles).text(defineParticles({ speed: 2, spread: 0, text: {} }), 42, ORIGIN, { color: 0xff8000 });
    game.step(5);
    expect([Field.tint, Field.backY].flatMap((field) => drawn(game, field))).toEqual([0xff8000, 2]);
    game.pause();
    game.step(100);
    expect(game.plugin(particles).list()).toMatchObject([{ text: '42', x: 100, y: 90 }]);
    expect(drawn(game, Field.backY)[0]).toBeCloseTo(0);
  });

  test('a stream leaves an even trail, unless it is attached', () => {
    const [loose, attached] = [defineParticles({}), defineParticles({ attached: true })];
    const Comet = defineObject({
      name: 'comet',
      on: { endStep: (me) => [loose, attached].map((type) => me.game.plugin(particles).emit(type, me, { rate: 2 })) },
    });
    const game = makeGame([Comet], { plugins: [particles] });
    game.spawn(Comet, { speed: 10 });
    game.step(2);
    const places = (type) =>
      game
        .plugin(particles)
        .list(type)
        .map(({ x }) => x);
    expect([places(loose), places(attached)]).toEqual([[5, 10, 15, 20], Array(4).fill(20)]);
  });

  test.each(['destroy', 'deactivate'])('attached ones stop gliding after %s', (end) => {
    const Comet = defineObject({ name: 'comet' });
    const game = makeGame([Comet], { plugins: [particles] });
    const comet = game.spawn(Comet, { ...ORIGIN, speed: 2 });
    game.plugin(particles).burst(defineParticles({ count: 1, attached: true }), comet);
    game.step(2);
    expect(drawn(game, Field.backX)).toEqual([-2]);
    comet[end]();
    game.step(2);
    expect(drawn(game, Field.backX).map(Math.abs)).toEqual([0]);
  });

  test('a burst out of view is drawn only if it can reach the view', () => {
    const shown = (speed) => {
      const game = makeGame([], { plugins: [particles] });
      game.plugin(particles).burst(defineParticles({ speed, direction: 0, spread: 0 }), { x: -100, y: 50 });
      game.step(25);
      return drawn(game, Field.x).length;
    };
    expect([shown(1), shown(5)]).toEqual([0, 10]);
  });

  test('a step without a view draws none', () => {
    const { game } = after(1, { count: 5000 });
    expect(worldOf(game).drawList.count).toBe(0);
    expect(drawn(game, Field.x)).toHaveLength(5000);
  });
});

describe('time travel', () => {
  function fireworks(count = 5) {
    const [sparks, smoke] = [defineParticles({ count, life: [10, 40], speed: [0, 2] }), defineParticles({ life: 20 })];
    const Rocket = defineObject({
      name: 'rocket',
      on: {
        step(me) {
          me.x = me.game.random.int(300);
          if (me.x % 3 === 0 || me.game.input.held('fire')) me.game.plugin(particles).burst(sparks, me);
        },
      },
    });
    const game = createGame({
      objects: [Rocket],
      input: { fire: 'Space' },
      plugins: [particles, emitters({ each: Rocket, particles: smoke, rate: 0.5, when: (me) => me.x >= 0 })],
      rooms: [{ name: 'sky', instances: [{ object: Rocket }] }, { name: 'empty' }],
    });
    return { game, smoke, all: (type?) => game.plugin(particles).list(type) };
  }

  test('a rollback in every step, over a wrong guess and a pause, shows what an unbroken run does', () => {
    const [plain, rolled] = [fireworks(), fireworks()];
    const play = ({ game }) => {
      if (game.stepCount === 30) game.pause();
      if (game.stepCount === 45) game.resume();
      game.step();
    };
    rolled.game.start();
    for (let step = 0; step < 90; step++) {
      const before = rolled.game.snapshot();
      rolled.game.input.press('Space');
      rolled.game.step(8);
      rolled.game.restore(before);
      rolled.game.input.release('Space');
      for (const each of [plain, rolled]) play(each);
      expect(rolled.all()).toEqual(plain.all());
    }
    expect(plain.all().length).toBeGreaterThan(20);
  });

  test('a seek shows those of its step, also from another room', () => {
    const { game, all } = fireworks();
    const recording = record(game);
    const seen = Array.from({ length: 400 }, (_, step) => {
      if (step === 380) game.gotoRoom('empty');
      game.step();
      return all();
    });
    expect(all()).toEqual([]);
    for (const step of [370, 3, 200, 199, 301, 390, 61]) {
      recording.seek(step);
      expect(all()).toEqual(seen[step - 1]);
    }
  });

  test('a snapshot of an abandoned future keeps its own', () => {
    const { game, all } = fireworks();
    game.step(20);
    const past = game.snapshot();
    game.step(5);
    const [future, seen] = [game.snapshot(), all()];
    game.restore(past);
    game.input.press('Space');
    game.step(70);
    game.restore(future);
    expect(all()).toEqual(seen);
  });

  test('retuning changes no save, hash or recording, and a fork has none', () => {
    const [few, many] = [fireworks(1), fireworks(99)];
    const recording = record(few.game);
    few.game.step(50);
    replay(many.game, recording.export());
    many.game.step(50);
    expect(many.game.hash()).toBe(few.game.hash());
    expect(many.game.save()).not.toMatch(/particles|emitters/);
    expect(many.all().length).toBeGreaterThan(few.all().length);
    expect(few.game.fork().plugin(particles).list()).toEqual([]);
  });

  test('emitters are in full flow at the start and after a load, which drops the bursts', () => {
    const { game, smoke, all } = fireworks();
    game.start();
    expect(all(smoke)).toHaveLength(10);
    game.step(30);
    game.load(game.save());
    expect([all().length, all(smoke).length]).toEqual([10, 10]);
    game.restartRoom();
    game.step();
    expect(all()).toHaveLength(10);
  });
});

describe('mistakes', () => {
  test.each([
    [{ lief: 3 }, /"lief".*life/],
    [{ life: [0, 3] }, /life of particles must be a number above 0/],
    [{ speed: [1, 2, 3] }, /two numbers/],
    [{ color: 'red' }, /0xRRGGBB/],
    [{ overLife: { alpha: [] } }, /overLife.alpha/],
    [{ overLife: { size: (age) => 1 / age } }, /overLife.size.* at 0/],
    [{ direction: 'outward' }, /radius/],
    [{ layer: 'a', gui: true }, /only one/],
    [{ count: 1e9 }, /at most/],
  ])('%o is refused', (definition, message) => expect(() => defineParticles(definition)).toThrow(message));

  test('an unknown sprite is reported once, and faults nobody', () => {
    const wrong = defineParticles({ sprite: 'dott' });
    const Thing = defineObject({ name: 'thing', on: { step: (me) => me.game.plugin(particles).burst(wrong, me) } });
    const game = makeGame([Thing], { plugins: [particles], sprites });
    const [faults, me] = [faultsOf(game), game.spawn(Thing)];
    game.step(3);
    expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(/dott/)]);
    expect(me.faulted).toBe(false);
  });
});
