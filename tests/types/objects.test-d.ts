import { tap } from 'rxjs';
import {
  createGame,
  defineObject,
  defineRoom,
  defineSprite,
  type Gfx,
  type Instance,
  type InstanceOf,
} from 'tickstage';
import { describe, expectTypeOf, it } from 'vitest';
import { createMachine, setup } from 'xstate';

const Enemy = defineObject({ name: 'enemy', vars: { hp: 3 } });
const Bat = defineObject({ name: 'bat', parent: Enemy, vars: { wings: 2 } });
const Coin = defineObject({ name: 'coin', vars: { worth: 1 } });
const Rock = defineObject({ name: 'rock' });
const Tree = defineObject({ name: 'tree' });
const game = createGame({ objects: [Enemy, Bat, Coin, Rock, Tree] });

describe('vars', () => {
  it('are inferred in every kind of code', () => {
    defineObject({
      name: 'a',
      vars: { hp: 3, bag: [] as string[] },
      on: {
        step: (me) => expectTypeOf(me.vars).toEqualTypeOf<{ hp: number; bag: string[] }>(),
        // @ts-expect-error: no such field
        endStep: (me) => me.vars.mana,
      },
      actions: { act: (me) => expectTypeOf(me.vars.hp).toEqualTypeOf<number>() },
      guards: { ask: (me) => expectTypeOf(me.vars.hp).toEqualTypeOf<number>() },
      delays: { wait: (me) => expectTypeOf(me.vars.hp).toEqualTypeOf<number>() },
      streams: (me) => [expectTypeOf(me.vars.hp).toEqualTypeOf<number>()],
    });
  });

  it('include those of all ancestors', () => {
    defineObject({
      name: 'vampire',
      parent: Bat,
      vars: { thirsty: true },
      on: { step: (me) => expectTypeOf(me.vars).toEqualTypeOf<{ hp: number; wings: number; thirsty: boolean }>() },
    });
  });

  it('are checked by spawn, and known to queries', () => {
    expectTypeOf(game.spawn(Bat, { vars: { hp: 1 } }).vars.wings).toEqualTypeOf<number>();
    expectTypeOf(game.all(Coin)).toEqualTypeOf<InstanceOf<typeof Coin>[]>();
    expectTypeOf(game.queryPoint(0, 0, Coin)[0].vars).toEqualTypeOf<{ worth: number }>();
    // @ts-expect-error: the wrong type
    game.spawn(Bat, { vars: { hp: 'full' } });
    // @ts-expect-error: no such field
    game.spawn(Bat, { vars: { worth: 1 } });
  });
});

describe('payloads', () => {
  it('follow from the name of the event', () => {
    defineObject({
      name: 'a',
      on: {
        'collision.coin': (_, { other }) => expectTypeOf(other).toEqualTypeOf<Instance>(),
        'collisionEnd.*': (_, { other }) => expectTypeOf(other).toEqualTypeOf<Instance>(),
        'pointer.down': (_, { x }) => expectTypeOf(x).toEqualTypeOf<number>(),
        'tag.won': (_, { source }) => expectTypeOf(source).toEqualTypeOf<Instance | undefined>(),
        draw: (_, gfx) => expectTypeOf(gfx).toEqualTypeOf<Gfx>(),
        roomStart: (_, { args }) => expectTypeOf(args).toBeAny(),
        hurt: (_, event) => expectTypeOf(event).toBeAny(),
        // @ts-expect-error: a step carries nothing
        step: (_, { other }) => other,
        // @ts-expect-error: nor does an alarm
        'alarm.ring': (_, { other }) => other,
      },
    });
  });
});

describe('during', () => {
  const machine = setup({ actions: { hurry: () => {} } }).createMachine({
    initial: 'alive',
    states: { alive: { initial: 'idle', states: { idle: {}, chase: { entry: 'hurry' } } }, dead: {} },
  });

  it('takes the state paths of a machine from setup()', () => {
    const Parent = defineObject({ name: 'a', machine, during: { alive: {}, 'alive.chase': {}, dead: {} } });
    // @ts-expect-error: misspelt
    defineObject({ name: 'b', machine, during: { 'alive.chace': {} } });
    defineObject({ name: 'c', parent: Parent, during: { 'alive.idle': { step: (me) => me.x } } });
    // @ts-expect-error: not in the inherited machine
    defineObject({ name: 'd', parent: Parent, during: { asleep: {} } });
  });

  it('takes the paths of parallel states', () => {
    const parallel = setup({}).createMachine({
      type: 'parallel',
      states: { legs: { initial: 'walk', states: { walk: {} } }, arms: {} },
    });
    defineObject({ name: 'a', machine: parallel, during: { 'legs.walk': {}, arms: {} } });
    // @ts-expect-error: in the other region
    defineObject({ name: 'b', machine: parallel, during: { 'arms.walk': {} } });
  });

  it('takes any string for a plain machine, and still knows the vars', () => {
    defineObject({
      name: 'a',
      vars: { hp: 1 },
      machine: createMachine({ initial: 'idle', states: { idle: {} } }),
      during: { 'any.thing': { step: (me) => expectTypeOf(me.vars.hp).toEqualTypeOf<number>() } },
    });
  });
});

describe('two objects that mention each other', () => {
  const Cat = defineObject({
    name: 'cat',
    vars: { lives: 9 },
    machine: createMachine({}),
    on: { step: (me) => me.game.first(Dog)?.vars.bones, 'collision.dog': (_, { other }) => other.is(Dog) },
    during: { idle: { step: (me) => me.game.spawn(Dog) } },
    guards: { sees: (me) => me.distanceTo(Dog) < 80, any: (me) => me.game.first(Dog) },
    actions: { call: (me) => me.game.spawn(Dog) },
    delays: { wait: (me) => me.game.count(Dog) * 100 },
    streams: (me) => [me.alarm$('a').pipe(tap(() => me.game.spawn(Dog)))],
  });
  const Dog = defineObject({
    name: 'dog',
    vars: { bones: 1 },
    on: { step: (me) => me.game.first(Cat)?.vars.lives, create: (me) => me.game.count(Dog) },
    guards: { sees: (me) => me.distanceTo(Cat) < 80 },
    actions: { call: (me) => me.game.spawn(Cat) },
    delays: { wait: (me) => me.game.count(Cat) * 100 },
    streams: (me) => [me.alarm$('a').pipe(tap(() => me.game.spawn(Cat)))],
  });

  it('need no annotation', () => {
    expectTypeOf<InstanceOf<typeof Cat>['vars']>().toEqualTypeOf<{ lives: number }>();
    expectTypeOf<InstanceOf<typeof Dog>['vars']>().toEqualTypeOf<{ bones: number }>();
  });
});

describe('is', () => {
  it('narrows any instance, and leaves it usable in the other branch', () => {
    const other = game.all()[0];
    if (other.is(Bat)) {
      expectTypeOf(other.vars.wings).toEqualTypeOf<number>();
      // @ts-expect-error: no such field
      other.vars.worth;
    } else if (other.is(Rock)) {
      expectTypeOf(other.x).toEqualTypeOf<number>();
    } else {
      expectTypeOf(other).toEqualTypeOf<Instance>();
    }
  });

  it('narrows a parent to its child', () => {
    const enemy = game.spawn(Enemy);
    if (enemy.is(Bat)) expectTypeOf(enemy.vars.wings).toEqualTypeOf<number>();
    else expectTypeOf(enemy).toEqualTypeOf<InstanceOf<typeof Enemy>>();
  });

  it('tells apart objects with the same vars', () => {
    const either = game.spawn(Rock) as InstanceOf<typeof Rock | typeof Tree>;
    if (either.is(Rock)) expectTypeOf(either).toEqualTypeOf<InstanceOf<typeof Rock>>();
    else expectTypeOf(either).toEqualTypeOf<InstanceOf<typeof Tree>>();
  });
});

describe('InstanceOf', () => {
  it('of a child is assignable to that of its parent, and to Instance, but not the other way', () => {
    const enemy: InstanceOf<typeof Enemy> = game.spawn(Bat);
    enemy satisfies Instance;
    // @ts-expect-error: not every enemy is a bat
    game.spawn(Enemy) satisfies InstanceOf<typeof Bat>;
    // @ts-expect-error: unrelated
    game.spawn(Tree) satisfies InstanceOf<typeof Rock>;
  });
});

it('compiles a whole small game', () => {
  const Hero = defineObject({ name: 'hero', guards: { safe: (me) => me.distanceTo(Slime) > 80 } });
  const Arrow = defineObject({ name: 'arrow' });
  const Slime = defineObject({
    name: 'slime',
    sprite: 'slime',
    vars: { hp: 3 },
    machine: createMachine({
      initial: 'idle',
      states: {
        idle: { on: { step: { guard: 'seesHero', target: 'chase' } } },
        chase: { entry: 'hurry', exit: 'halt', after: { 2000: 'idle' }, on: { 'tag.onHeroHid': 'idle' } },
      },
    }),
    guards: { seesHero: (me) => me.distanceTo(Hero) < 80 },
    actions: {
      hurry: (me) => {
        me.imageSpeed = 2;
      },
      halt: (me) => {
        me.speed = 0;
      },
    },
    on: {
      create(me) {
        me.setAlarm('heal', 120);
      },
      'alarm.heal'(me) {
        me.vars.hp += 1;
        me.setAlarm('heal', 120);
      },
      'collision.arrow'(me, { other }) {
        other.destroy();
        if (--me.vars.hp <= 0) me.destroy();
      },
      destroy(me) {
        me.game.broadcast('onEnemyDestroyed', me, { worth: 10 });
      },
    },
    during: {
      chase: {
        step(me) {
          const hero = me.game.first(Hero);
          if (hero) me.moveTowards(hero.x, hero.y, 1.5);
        },
      },
    },
  });
  const glade = createGame({
    sprites: [
      defineSprite({ name: 'slime', image: 'slime.png', width: 16, height: 16, frames: 4, fps: 8, origin: [8, 16] }),
    ],
    objects: [Hero, Slime, Arrow],
    rooms: [defineRoom({ name: 'glade', width: 640, height: 360, instances: [{ object: Slime, x: 40, y: 90 }] })],
    input: { left: ['ArrowLeft', 'KeyA'], fire: ['Space', 'PadA', 'MouseLeft'] },
    seed: 7,
  });
  expectTypeOf(glade.all(Slime)[0].vars).toEqualTypeOf<{ hp: number }>();
});
