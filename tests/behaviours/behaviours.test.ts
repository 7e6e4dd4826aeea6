import { tap } from 'rxjs';
import { defineBehaviour, defineObject, verifyDeterminism } from 'tickstage';
import { health, topDown } from 'tickstage/behaviours';
import { sequences, startSequence } from 'tickstage/sequences';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, BOX, boom, faultsOf, logging, makeGame, thing, track } from '../support/games.js';

const lampWith = (lit = 'lit', name = 'lamp', vars = {}) =>
  defineBehaviour({
    name,
    options: { burns: 100 },
    vars: { times: 0, steps: 0, ...vars },
    machine: createMachine({
      initial: 'dark',
      states: {
        dark: { on: { light: { guard: 'hasOil', target: lit } } },
        [lit]: { entry: { type: 'count', params: 1 }, after: { burning: 'dark' } },
      },
    }),
    guards: { hasOil: (_, __, { vars }) => vars.times < 2 },
    actions: { count: (_, __, { vars, params }) => (vars.times += params) },
    delays: { burning: (_, __, { options }) => options.burns },
    during: { [lit]: { step: (_, __, { vars }) => vars.steps++ } },
  });
const lamp = lampWith();
const LIGHT = { type: 'light' };

it('each behaviour hears an event by its own most specific name, in order, before the object', () => {
  const log: string[] = [];
  const noting = (name, type) =>
    defineBehaviour({ name, on: { create: () => log.push(`${name} create`), [type]: () => log.push(name) } });
  for (const machine of [undefined, createMachine({})]) {
    const me = alone({
      machine,
      behaviours: [noting('a', 'tag.*'), noting('b', 'tag.go')],
      on: logging(log, 'create', 'tag.go'),
    });
    me.game.broadcast('go');
    expect(log.splice(0)).toEqual(['a create', 'b create', 'create', 'a', 'b', 'tag.go']);
  }
});

it('machines run side by side, each with its own names, options and vars', () => {
  const machine = createMachine({
    initial: 'idle',
    states: { idle: { on: { light: { target: 'woken', actions: 'count' } } }, woken: {} },
  });
  const me = alone({
    machine,
    actions: { count: (me) => me.x++ },
    behaviours: [lamp, lampWith('lit', 'torch')({ burns: 40 })],
  });
  me.send(LIGHT);
  expect([me.state, me.x, lamp.of(me)?.state, lamp.of(me)?.matches('lit')]).toEqual(['woken', 1, 'lit', true]);
  me.game.step(20);
  expect(me.vars).toEqual({ lamp: { times: 1, steps: 4 }, torch: { times: 1, steps: 1 } });
  expect(health.of(me)).toBeUndefined();
});

it('a machine takes collisions by a parent’s name, and its always guards watch the world', () => {
  const Enemy = defineObject({ name: 'enemy', mask: BOX });
  const Bat = defineObject({ name: 'bat', parent: Enemy });
  const wary = defineBehaviour({
    name: 'wary',
    machine: createMachine({
      initial: 'calm',
      states: {
        calm: { on: { 'collision.enemy': 'afraid' } },
        afraid: { always: { guard: 'far', target: 'safe' } },
        safe: { type: 'final' },
      },
    }),
    guards: { far: (me) => me.x > 50 },
  });
  const Hero = thing({ mask: BOX, behaviours: [wary] });
  const game = makeGame([Hero, Bat]);
  game.spawn(Bat);
  const me = game.spawn(Hero, { speed: 10 });
  expect(track(game, 7, () => wary.of(me)?.state).slice(4)).toEqual(['afraid', 'safe', 'safe']);
  expect(me.exists).toBe(true);
});

it('a child inherits behaviours, and changes single options; spawn changes single vars', () => {
  const Parent = defineObject({ name: 'parent', behaviours: [health({ max: 9, destroys: false }), lamp] });
  const Child = defineObject({ name: 'child', parent: Parent, behaviours: [health({ max: 5 })] });
  const me = makeGame([Child]).spawn(Child, { vars: { lamp: { times: 7 } } });
  expect(health.of(me)?.options).toMatchObject({ max: 5, destroys: false });
  expect(me.vars).toEqual({ health: { hp: 5, invulnerable: false }, lamp: { times: 7, steps: 0 } });
});

it('an action that throws faults its instance, and one may destroy it', () => {
  for (const act of [boom, (me) => me.destroy()]) {
    const machine = createMachine({ on: { step: { actions: 'act' } } });
    const me = alone({ behaviours: [defineBehaviour({ name: 'b', machine, actions: { act } })] });
    const faults = faultsOf(me.game);
    me.game.step(3);
    expect([me.exists, faults.map(({ cause }) => String(cause))]).toEqual(
      act === boom ? [true, ['Error: boom']] : [false, []],
    );
  }
});

it.for<[() => unknown, RegExp]>([
  [() => health({ maks: 1 } as never), /Behaviour "health" has no option "maks"/],
  [() => health({ max: 0 }), /max of health must be a number above 0/],
  [() => alone({ behaviours: [health, health()] }), /two behaviours named "health"/],
  [() => alone({ behaviours: [health], vars: { health: 3 } }), /Rename the var/],
  [() => alone({ behaviours: [{}] }), /array of defineBehaviour results/],
  [() => alone({ behaviours: [defineBehaviour({ name: 'b', on: { stepp() {} } })] }), /Did you mean "step"/],
  [() => alone({ behaviours: [defineBehaviour({ name: 'b', during: { up: {} } })] }), /"b" has no state "up"/],
  [
    () => alone({ behaviours: [defineBehaviour({ name: 'b', machine: createMachine({ entry: 'go' }) })] }),
    /the behaviour's "actions"/,
  ],
])('refuses a mistake: %$', ([make, message]) => expect(make).toThrow(message));

it('saves, rolls back and replays', () => {
  const ticking = defineBehaviour({
    name: 'ticking',
    streams: (me) => [me.callLater(7, 'steps', { loop: true }).pipe(tap(() => me.send({ type: 'damage' })))],
  });
  const Thing = thing({
    behaviours: [lamp, ticking, health({ invulnerableSteps: 9 })],
    on: { 'health.hurt': (me) => me.send(LIGHT) },
  });
  const make = () => makeGame([Thing], { rooms: [{ name: 'room', instances: [{ object: Thing }] }] });
  return verifyDeterminism(make, { steps: 45, saveEvery: 9, rollback: 3 });
});

describe.for([undefined, createMachine({ initial: 'idle', states: { idle: {} } })])('an old save (%$)', (machine) => {
  function patched(before, after) {
    const old = alone({ machine, behaviours: before });
    old.send(LIGHT);
    old.game.step(2);
    const game = makeGame([thing({ machine, behaviours: after })]);
    game.load(old.game.save());
    return game.all()[0];
  }

  it('gains a behaviour', () => {
    const me = patched([health], [health, lamp]);
    me.send(LIGHT);
    expect([lamp.of(me)?.state, me.vars.lamp.times]).toEqual(['lit', 1]);
  });

  it('loses one', () => {
    const me = patched([health, lamp], [health]);
    me.game.step(9);
    expect([me.faulted, me.actor.getSnapshot().children]).toEqual([false, {}]);
  });

  it('goes on in one that has new vars and options', () => {
    const me = patched([lamp], [lampWith('lit', 'lamp', { soot: 4 })({ burns: 900 })]);
    expect([lamp.of(me)?.state, lamp.of(me)?.options.burns, me.vars.lamp]).toEqual([
      'lit',
      900,
      { times: 1, steps: 2, soot: 4 },
    ]);
  });

  it('starts a machine over whose state is gone', () => {
    const me = patched([lamp], [lampWith('burning')]);
    expect(lamp.of(me)?.state).toBe('dark');
    me.send(LIGHT);
    expect(lamp.of(me)?.state).toBe('burning');
  });
});

describe('health', () => {
  it('ignores hits while invulnerable, heals up to its max, and dies once', () => {
    const log: string[] = [];
    const on = logging(log, 'health.hurt', 'health.healed', 'health.vulnerable', 'health.died', 'destroy');
    const me = alone({ behaviours: [health({ invulnerableSteps: 2 })], on });
    for (const type of ['damage', 'damage', 'heal', 'heal']) me.send({ type, amount: 2 });
    expect(me.vars.health).toEqual({ hp: 3, invulnerable: true });
    me.game.step(2);
    me.send({ type: 'damage', amount: 9 });
    expect(log).toEqual(['health.hurt', 'health.healed', 'health.vulnerable', 'health.hurt', 'health.died', 'destroy']);
  });

  it('stays alive if a handler of its death heals it', () => {
    const me = alone({ behaviours: [health({ max: 1 })], on: { 'health.died': (me) => me.send({ type: 'heal' }) } });
    me.send({ type: 'damage' });
    expect([me.exists, me.vars.health.hp]).toEqual([true, 1]);
  });
});

describe('topDown', () => {
  const input = { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS' };

  it('gains speed, is no faster on a diagonal, and comes to rest', () => {
    const me = alone({ behaviours: [topDown({ speed: 3, acceleration: 1 })] }, { input });
    const speeds = () => track(me.game, 4, () => Math.round(me.speed * 1e6) / 1e6);
    for (const key of ['KeyD', 'KeyW']) me.game.input.press(key);
    expect([speeds(), me.vars.topDown.facing]).toEqual([[1, 2, 3, 3], 45]);
    me.vars.topDown.enabled = false;
    expect(speeds()).toEqual([2, 1, 0, 0]);
  });

  it('leaves a moveTo alone until the player steers', () => {
    const me = alone({ behaviours: [topDown] }, { input });
    me.moveTo(50, 0, 1);
    me.game.step(3);
    me.game.input.press('KeyS');
    me.game.step();
    expect([me.x, me.y, me.destination]).toEqual([3, 2, null]);
  });
});

describe('what replaces vars keeps what it leaves out of the behaviours’ data', () => {
  it('a whole new me.vars', () => {
    const me: any = alone({ vars: { gold: 1 }, behaviours: [health] });
    me.send({ type: 'damage' });
    me.vars = Object.freeze({ gold: 5 });
    expect(me.vars).toEqual({ gold: 5, health: { hp: 2, invulnerable: true } });
    me.vars = { health: { hp: 1 } };
    expect(me.vars).toEqual({ health: { hp: 1, invulnerable: true } });
    expect(() => Object.assign(me, { vars: { health: 4 } })).toThrow(/"health" in the vars of "thing" belongs to a/);
    expect(me.vars.health.hp).toBe(1);
  });

  it('a sequence’s set', () => {
    const me = alone({ behaviours: [health] }, { plugins: [sequences] });
    me.send({ type: 'damage' });
    startSequence(me, [{ set: { vars: { health: { hp: 1 } } } }]);
    expect(me.vars).toEqual({ health: { hp: 1, invulnerable: true } });
  });

  it.each([undefined, { health: { hp: 1 } }])('a placing that had %j, and is edited', (vars) => {
    const Thing = thing({ behaviours: [health] });
    const make = (vars) =>
      makeGame([Thing], { rooms: [{ name: 'room', instances: [{ object: Thing, id: 1, vars }] }] });
    const game = make({ health: { hp: 2 } });
    game.load(make(vars).save());
    expect(game.first(Thing)?.vars).toEqual({ health: { hp: 2, invulnerable: false } });
  });
});
