import { tap } from 'rxjs';
import { createGame, defineObject, definePlugin } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { assign, createMachine, fromPromise, sendParent, setup } from 'xstate';

const Coin = defineObject({ name: 'coin', vars: { worth: 1 } });
const Hero = defineObject({
  name: 'hero',
  vars: { bag: [], friend: null, rings: 0, shouts: 0 },
  machine: createMachine({
    context: { laps: 0 },
    initial: 'walk',
    states: {
      walk: { after: { 100: 'rest' } },
      rest: { after: { 50: { target: 'walk', actions: assign({ laps: ({ context }) => context.laps + 1 }) } } },
    },
  }),
  on: {
    'alarm.bell': (me) => me.vars.rings++,
    'tag.shout': (me) => me.vars.shouts++,
    step: (me) => (me.x += me.game.random.int(10)),
  },
});

function town(options = {}) {
  const rooms = [
    {
      name: 'town',
      layers: [
        {
          name: 'ground',
          tiles: { tileWidth: 8, tileHeight: 8, columns: 2, cells: [1, 0], sets: [{ sprite: 'land' }] },
        },
        { name: 'things' },
      ],
      instances: [{ object: Hero }, { object: Coin }],
    },
    { name: 'cave', instances: [{ object: Coin, x: 9 }] },
  ];
  const sprites = [{ name: 'land', image: '', width: 8, height: 8, frames: 4 }];
  const game = createGame({ objects: [Hero, Coin], rooms, sprites, globals: { gold: 0 }, ...options });
  game.step();
  return { game, hero: game.first(Hero), coin: game.first(Coin) };
}

function hashAfter(game, steps) {
  game.step(steps);
  return game.hash();
}

describe('restore', () => {
  test('gives the very save back, and the same future, any number of times', () => {
    const { game, hero } = town();
    hero.setAlarm('bell', 5);
    const [snapshot, save] = [game.snapshot(), game.save()];
    const future = hashAfter(game, 30);
    for (let again = 0; again < 3; again++) {
      hero.vars.bag.push('stone');
      game.globals.gold++;
      game.room.tiles('ground').set(1, 0, 2);
      game.restore(snapshot);
      expect(game.save()).toBe(save);
      expect(hashAfter(game, 30)).toBe(future);
      expect(hero.vars).toMatchObject({ bag: [], rings: 1 });
    }
  });

  test('keeps handles good across destroys, spawns and room changes', () => {
    const { game, hero, coin } = town();
    const { actor } = hero;
    const before = game.snapshot();
    coin.destroy();
    const later = game.spawn(Coin, { x: 5 });
    const between = game.snapshot();
    game.gotoRoom('cave');
    game.step();
    expect(hero.exists).toBe(false);

    game.restore(before);
    expect([game.room.name, coin.exists, later.exists]).toEqual(['town', true, false]);
    expect(game.all()).toEqual([hero, coin]);
    expect(game.first(Hero)).toBe(hero);
    expect(hero.actor).toBe(actor);
    game.broadcast('shout');
    expect(hero.vars.shouts).toBe(1);

    game.restore(between);
    expect(game.first(Coin)).toBe(later);
    expect([coin.exists, later.x]).toEqual([false, 5]);
  });

  test('runs no create, destroy or cleanUp', () => {
    const log = [];
    const on = Object.fromEntries(['create', 'destroy', 'cleanUp'].map((name) => [name, () => log.push(name)]));
    const Loud = defineObject({ name: 'loud', on });
    const game = createGame({ objects: [Loud] });
    const first = game.spawn(Loud);
    const snapshot = game.snapshot();
    first.destroy();
    game.spawn(Loud);
    log.length = 0;
    game.restore(snapshot);
    expect(log).toEqual([]);
  });

  test('keeps what is shared shared, also an instance’s own vars', () => {
    const { game, hero, coin } = town();
    hero.vars.friend = coin.vars;
    game.globals.gold = hero.vars.bag;
    const snapshot = game.snapshot();
    game.restore(snapshot);
    expect(hero.vars.friend).toBe(coin.vars);
    expect(game.globals.gold).toBe(hero.vars.bag);
  });

  test('undoes a change made in place in a context or in flat vars, between two snapshots', () => {
    const { game, hero, coin } = town();
    const first = game.snapshot();
    hero.actor.getSnapshot().context.laps = 7;
    coin.vars.worth = 2;
    const second = game.snapshot();
    const read = () => [hero.actor.getSnapshot().context.laps, coin.vars.worth];
    game.restore(first);
    expect(read()).toEqual([0, 1]);
    game.restore(second);
    expect(read()).toEqual([7, 2]);
  });

  test('leaves the page’s timers the time that they had left', () => {
    const { game } = town();
    const snapshot = game.snapshot();
    let fired = false;
    game.step(10);
    game.callLater(5, 'steps').subscribe(() => (fired = true));
    game.step(2);
    game.restore(snapshot);
    game.step(2);
    expect(fired).toBe(false);
    game.step();
    expect(fired).toBe(true);
  });

  test('brings back children, streams with the time they had left, and promises', async () => {
    const child = createMachine({ after: { 100: { actions: sendParent({ type: 'note', what: 'child' }) } } });
    const Busy = defineObject({
      name: 'busy',
      vars: { heard: [] },
      machine: setup({ actors: { child, ask: fromPromise(async () => 'promise') } }).createMachine({
        invoke: [{ src: 'child' }, { src: 'ask', onDone: { actions: 'answer' } }],
      }),
      actions: { answer: (me, { output }) => me.vars.heard.push(output) },
      streams: (me) => [me.callLater(4, 'steps').pipe(tap(() => me.send({ type: 'note', what: 'stream' })))],
      on: { note: (me, { what }) => me.vars.heard.push(`${what} ${me.game.stepCount}`) },
    });
    const game = createGame({ objects: [Busy] });
    const busy = game.spawn(Busy);
    game.step(2);
    const snapshot = game.snapshot();
    for (let again = 0; again < 2; again++) {
      await new Promise((resolve) => setTimeout(resolve));
      game.step(10);
      expect(busy.vars.heard).toEqual(['promise', 'stream 4', 'child 6']);
      busy.destroy();
      game.restore(snapshot);
    }
  });

  test('brings back a plugin’s state, and tells it', () => {
    let restores = 0;
    const tally = definePlugin({
      name: 'tally',
      state: { steps: 0 },
      instanceState: { seen: 0 },
      setup({ game, state, stateOf, system, on }) {
        system({}, () => (stateOf(game.all()[0]).seen = ++state.steps));
        on('restore', () => restores++);
        return { read: (me) => [state.steps, stateOf(me).seen] };
      },
    });
    const { game, hero } = town({ plugins: [tally] });
    const snapshot = game.snapshot();
    game.step(4);
    game.restore(snapshot);
    expect([game.plugin(tally).read(hero), restores]).toEqual([[1, 1], 1]);
  });

  test('refuses a snapshot of another game, a save, and a call in mid-step, and changes nothing', () => {
    const { game } = town();
    const hash = game.hash();
    expect(() => game.restore(town().game.snapshot())).toThrow(/another game/);
    expect(() => game.restore(game.fork().snapshot())).toThrow(/another game/);
    expect(() => game.restore(game.save())).toThrow(/use load/);
    expect(game.hash()).toBe(hash);
    const [snapshot, errors] = [game.snapshot(), []];
    game.phase$('step').subscribe(() => {
      try {
        game.restore(snapshot);
      } catch ({ message }) {
        errors.push(message);
      }
    });
    game.step();
    expect(errors).toEqual([expect.stringMatching(/afterStep/)]);
  });
});

test('a snapshot refuses what it could not copy', () => {
  class Sword {
    wear = 0;
  }
  const { game, hero } = town();
  hero.vars.friend = new Sword();
  expect(() => game.snapshot()).toThrow(/Sword/);
  expect(() => game.fork()).toThrow(/Sword/);
});

describe('fork', () => {
  test('rolls the same dice, and shares nothing', () => {
    const { game, hero, coin } = town();
    hero.vars.friend = coin;
    const save = game.save();
    const fork = game.fork();
    const twin = fork.first(Hero);
    expect(twin.game).toBe(fork);
    expect(twin.vars.friend).toBe(fork.first(Coin));
    const future = hashAfter(fork, 30);
    twin.vars.bag.push('stone');
    fork.room.tiles('ground').set(0, 0, 3);
    fork.gotoRoom('cave');
    fork.step();
    fork.dispose();
    expect(game.save()).toBe(save);
    expect(hashAfter(game, 30)).toBe(future);
  });

  test('with a seed has dice of its own, and leaves the game’s alone', () => {
    const { game } = town();
    const xAfter = (each) => {
      each.step(30);
      return each.first(Hero).x;
    };
    const [same, one, oneAgain, two] = [{}, { seed: 1 }, { seed: 1 }, { seed: 2 }].map((each) =>
      xAfter(game.fork(each)),
    );
    expect(one).toBe(oneAgain);
    expect(new Set([same, one, two]).size).toBe(3);
    expect(xAfter(game)).toBe(same);
  });

  test('is not heard by the game’s subscribers', () => {
    const { game } = town({ sounds: [{ name: 'ding', src: 'ding.wav' }] });
    const heard = [];
    for (const stream of [game.tag$('shout'), game.audio.played$, game.settled$])
      stream.subscribe((each) => heard.push(each));
    const fork = game.fork();
    fork.broadcast('shout');
    fork.audio.play('ding');
    fork.step();
    expect(heard).toEqual([]);
  });
});
