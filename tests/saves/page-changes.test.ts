import { createGame, defineObject, definePlugin, record, replay } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';

const weather = definePlugin({
  name: 'weather',
  state: { wind: 0 },
  instanceState: { wet: 0 },
  roomState: { puddles: 0 },
  setup({ game, state, stateOf, roomState, system, command }) {
    system({ after: 'motion' }, () => {
      game.globals.blown += state.wind;
    });
    return { state, stateOf, roomState, gust: command('gust', () => void state.wind++) };
  },
});
const Hero = defineObject({
  name: 'hero',
  persistent: true,
  vars: { age: 0, gifts: 0, bag: { coins: [] } },
  machine: createMachine({ context: { mood: 0 } }),
  on: {
    step(me) {
      if (++me.vars.age % 4 === 0) me.game.broadcast('tick');
    },
    gift: (me) => void me.vars.gifts++,
    later: (me) => me.game.afterStep(() => me.send({ type: 'gift' })),
    wait: (me) => me.callLater(10, 'steps').subscribe(() => me.vars.gifts++),
  },
});
const Rock = defineObject({ name: 'rock' });
const tiles = {
  tileWidth: 8,
  tileHeight: 8,
  columns: 2,
  cells: [0, 0],
  sets: [{ sprite: 'tile' }],
};

function make(rocks) {
  const instances = [{ object: Hero }, ...Array(rocks).fill({ object: Rock })];
  return createGame({
    objects: [Hero, Rock],
    plugins: [weather],
    sprites: [{ name: 'tile', image: 'tile.png', width: 8, height: 8 }],
    globals: { gold: 0, blown: 0, flags: new Set() },
    input: { jump: 'Space' },
    sounds: [{ name: 'theme', src: 'theme.ogg' }],
    timelines: [{ name: 'show', moments: { 500() {} } }],
    rooms: [{ name: 'a', layers: [{ name: 'floor', tiles }, { name: 'things' }], instances }, { name: 'b' }],
  });
}

function recorded(rocks = 0) {
  const game = make(rocks);
  game.start();
  const hero = game.first(Hero);
  hero.startTimeline('show');
  return { game, hero, recording: record(game) };
}

const seen = (game) => [game.stepCount, game.hash(), game.audio.currentMusic];

const CHANGES = {
  spawn: (game) => game.spawn(Rock, { x: 3 }),
  destroy: (_, hero) => hero.destroy(),
  gotoRoom: (game) => game.gotoRoom('b'),
  restart: (game) => game.restart(),
  music: (game) => game.audio.music('theme'),
  'a position': (_, hero) => hero.teleport(4, 4),
  'a look': (_, hero) => (hero.alpha = 0.5),
  'a height': (_, hero) => (hero.z = 3),
  'a speed': (_, hero) => (hero.hSpeed = 1),
  'a tween': (_, hero) => hero.tween({ x: 50 }, 20, 'steps'),
  'a move': (_, hero) => hero.moveTo(50, 0, 1),
  "a camera's tween": (game) => game.camera.tween({ zoom: 2 }, 20, 'steps'),
  'an alarm': (_, hero) => hero.setAlarm('bell', 900),
  'a later event': (_, hero) => hero.sendLater({ type: 'gift' }, 900, 'steps'),
  'a timeline': (_, hero) => (hero.timeline.speed = 2),
  vars: (_, hero) => hero.vars.bag.coins.push(1),
  'new vars': (_, hero) => (hero.vars = { age: 0 }),
  context: (_, hero) => hero.actor.getSnapshot().context.mood++,
  'a simple global': (game) => game.globals.gold++,
  'a set in the globals': (game) => game.globals.flags.add('met'),
  'a camera': (game) => game.camera.x++,
  'a tile': (game) => game.room.tiles('floor').set(0, 0, 1),
  'a layer': (game) => (game.room.layer('floor').alpha = 0.5),
  'plugin state': (game) => game.plugin(weather).state.wind++,
  "an instance's plugin state": (game, hero) => game.plugin(weather).stateOf(hero).wet++,
  "a room's plugin state": (game) => game.plugin(weather).roomState().puddles++,
  'a command': (game) => game.plugin(weather).gust(),
  dice: (game) => game.random.float(),
  'a time source': (game) => game.createTimeSource({ period: 900, units: 'steps' }).start(),
  'a send': (_, hero) => hero.send({ type: 'gift' }),
  'a send that is answered after the step': (_, hero) => hero.send({ type: 'later' }),
  'a key': (game) => game.input.press('Space'),
  'a pause': (game) => game.pause(),
};

/** Each has the change made in or just after step 4, once. */
const PLACES = {
  'between steps'(game, change) {
    game.step(4);
    change();
  },
  "in a tag's subscriber"(game, change) {
    const listening = game.tag$('tick').subscribe(change);
    game.step(4);
    listening.unsubscribe();
  },
  'in afterStep'(game, change) {
    game.callLater(4, 'steps').subscribe(() => game.afterStep(change));
    game.step(4);
  },
  'in answer to a broadcast'(game, change) {
    game.step(4);
    const listening = game.tag$('click').subscribe(change);
    game.broadcast('click');
    listening.unsubscribe();
  },
};

describe.for(Object.entries(PLACES))('what the page does %s is kept', ([place, play]) => {
  const sizes = place === 'between steps' || place === 'in afterStep' ? [0, 110] : [0];
  test.for(Object.entries(CHANGES))('%s', ([, change]) => {
    for (const rocks of sizes) {
      const { game, hero, recording } = recorded(rocks);
      play(game, () => change(game, hero));
      game.step(2);
      const then = seen(game);
      game.step();
      recording.rewind(1);
      expect(seen(game)).toEqual(then);
      recording.seek(2);
      game.step(4);
      expect([seen(game), recording.lastStep]).toEqual([then, 7]);
      const copy = make(0);
      replay(copy, recording.export());
      copy.step(6);
      expect(seen(copy)).toEqual(then);
    }
  });
});

test('data that the page took before the recording began is followed in a large world', () => {
  const game = make(400);
  game.start();
  const { bag } = game.first(Hero).vars;
  const recording = record(game);
  game.step(5);
  bag.coins.push('gold');
  game.step(5);
  recording.rewind(1);
  expect(game.first(Hero).vars.bag.coins).toEqual(['gold']);
});

test.for([0, 110])('among %i, reading and writing what is there already keeps the future', (rocks) => {
  const { game, hero, recording } = recorded(rocks);
  game.step(20);
  recording.seek(10);
  Object.assign(hero, { x: hero.x, visible: true });
  Object.assign(game.globals, { gold: 0, flags: new Set() });
  hero.vars.bag = { coins: [] };
  game.plugin(weather).stateOf(hero);
  game.room.tiles('floor').set(0, 0, 0);
  game.audio.music(null);
  game.audio.play('theme');
  game.callLater(1, 'steps').subscribe();
  game.save();
  game.step();
  expect([game.replaying, recording.lastStep]).toEqual([true, 20]);
  hero.x++;
  expect([game.replaying, recording.lastStep]).toEqual([false, 11]);
});

test('a subscriber that answers a replayed step as it did before keeps the future, and is not doubled', () => {
  const { game, hero, recording } = recorded();
  game.tag$('tick').subscribe(() => hero.send({ type: 'gift' }));
  game.select(() => game.stepCount).subscribe((step) => step === 10 && game.spawn(Rock));
  game.step(20);
  const end = seen(game);
  recording.seek(2);
  game.step(18);
  expect([seen(game), hero.vars.gifts, game.count(Rock), recording.lastStep]).toEqual([end, 5, 1, 20]);
  recording.seek(10);
  game.step(5);
  expect([game.count(Rock), recording.lastStep]).toEqual([1, 20]);
});

test('a new change in mid-step ends the recorded future', () => {
  const { game, recording } = recorded();
  game.step(20);
  recording.seek(5);
  game.callLater(2, 'steps').subscribe(() => game.globals.gold++);
  game.step(4);
  recording.rewind(1);
  expect([game.globals.gold, recording.lastStep]).toEqual([1, 9]);
});

test('a global and a camera that change in every step cost no snapshots', () => {
  const { game, recording } = recorded(400);
  const keyframe = recording.bytes;
  for (let step = 0; step < 50; step++) {
    game.globals.gold++;
    game.camera.x++;
    game.step();
  }
  expect(recording.bytes).toBeLessThan(keyframe * 1.5);
});

test("a change during a handler's wait is sought, and only a file cannot hold it", () => {
  const { game, hero, recording } = recorded();
  game.step(5);
  hero.send({ type: 'wait' });
  game.step(2);
  game.spawn(Rock);
  game.step(20);
  const end = seen(game);
  expect(() => recording.export()).toThrow(/Cannot export.* in step 7.*pending me.callLater/);
  recording.seek(9);
  expect([hero.vars.gifts, game.count(Rock)]).toEqual([0, 1]);
  recording.seek(6);
  game.step(21);
  expect([seen(game), hero.vars.gifts, recording.lastStep]).toEqual([end, 1, 27]);
});

test('a change that cannot be kept is an error for the steps that need it, and for no others', () => {
  const { game, hero, recording } = recorded();
  game.step(7);
  // In mid-step, the send is part of the change, and so is the wait that it begins.
  game.tag$('tick').subscribe(() => game.stepCount === 8 && hero.send({ type: 'wait' }));
  game.step(20);
  const end = seen(game);
  expect(() => recording.seek(9)).toThrow(/in step 8.*pending me.callLater/);
  expect(seen(game)).toEqual(end);
  recording.seek(6);
  recording.seek(19);
  expect(hero.vars.gifts).toBe(1);
});

test('a recording that begins during such a wait starts when that is over', () => {
  const game = make(0);
  game.start();
  game.first(Hero).send({ type: 'wait' });
  const recording = record(game);
  game.step(5);
  expect(() => recording.rewind(1)).toThrow(/recording began.*pending me.callLater/);
  game.step(20);
  recording.rewind(99);
  expect([game.stepCount, game.first(Hero).vars.gifts]).toEqual([10, 1]);
});

test("in a large world, a destroy is kept also when a plugin's cleanUp runs in its middle", () => {
  const Bee = defineObject({ name: 'bee' });
  const tidy = definePlugin({ name: 'tidy', setup: ({ on }) => void on('cleanUp', () => {}) });
  const game = createGame({ objects: [Bee], plugins: [tidy] });
  const bees = Array.from({ length: 120 }, () => game.spawn(Bee));
  const recording = record(game);
  game.step(3);
  bees[0].destroy();
  game.step(3);
  recording.seek(1);
  game.step(5);
  expect([game.count(Bee), bees[0].exists]).toEqual([119, false]);
});
