import { createGame, defineBehaviour, defineMachine, defineObject, type InstanceOf, withTypes } from 'tickstage';
import { health, topDown } from 'tickstage/behaviours';
import { fromSequence, startSequence } from 'tickstage/sequences';
import { describe, expectTypeOf, it } from 'vitest';
import { assign, fromPromise, not, raise, sendTo } from 'xstate';

const machine = defineMachine({
  id: 'slime',
  initial: 'alive',
  states: {
    alive: {
      initial: 'idle',
      on: { 'collision.arrow': { target: 'dead', actions: ['bleed'] }, calm: '.idle' },
      states: {
        idle: { on: { step: [{ guard: 'sees', target: 'chase' }] } },
        chase: { exit: { type: 'halt', params: 1 }, after: { '8 steps': 'idle', 900: '#slime.dead', tired: 'idle' } },
      },
    },
    dead: { type: 'final' },
  },
});
const code = { actions: { bleed() {}, halt() {} }, guards: { sees: () => true }, delays: { tired: 300 } };

describe('the states of defineMachine', () => {
  it('are checked as targets', () => {
    // @ts-expect-error: no such initial state
    defineMachine({ initial: 'idel', states: { idle: {} } });
    // @ts-expect-error: no such target
    defineMachine({ initial: 'a', states: { a: { on: { go: 'c' } }, b: {} } });
    // @ts-expect-error: nor after a delay
    defineMachine({ initial: 'a', states: { a: { after: { 5: [{ target: 'c' }] } }, b: {} } });
    // @ts-expect-error: a child needs a dot
    defineMachine({ initial: 'a', on: { go: 'a' }, states: { a: {} } });
    // @ts-expect-error: not a sibling
    defineMachine({ initial: 'a', states: { a: { initial: 'x', states: { x: { always: 'b' } } }, b: {} } });
    // @ts-expect-error: no such id
    defineMachine({ id: 'm', initial: 'a', states: { a: { on: { go: '#n.a' } } } });
    // @ts-expect-error: a misspelt key
    defineMachine({ initial: 'a', states: { a: { enter: 'go', on: {} } } });
  });

  it('are checked in during and matches', () => {
    const Slime = defineObject({
      name: 'a',
      machine,
      ...code,
      during: { 'alive.chase': { step: (me) => me.matches('dead') } },
    });
    // @ts-expect-error: misspelt
    defineObject({ name: 'b', machine, ...code, during: { 'alive.chace': {} } });
    // @ts-expect-error: misspelt
    defineObject({ name: 'c', parent: Slime, on: { step: (me) => me.matches('ded') } });
    const slime = createGame({ objects: [Slime] }).spawn(Slime);
    // @ts-expect-error: not its whole path
    slime.matches('chase');
    startSequence(slime, []);
  });
});

describe('its names', () => {
  it('must each be implemented, and get their events', () => {
    defineObject({
      name: 'a',
      vars: { hp: 1 },
      machine,
      actions: {
        bleed(me, event) {
          expectTypeOf(me.vars.hp).toEqualTypeOf<number>();
          expectTypeOf(event.other.x).toEqualTypeOf<number>();
        },
        halt: (me, _, speed) => (me.speed = speed),
        spare: (me) => me.x,
      },
      guards: { sees: (me) => me.x > 0 },
      delays: { tired: (me) => me.vars.hp },
    });
    // @ts-expect-error: an action is missing
    defineObject({ name: 'b', machine, ...code, actions: { bleed() {}, hlat() {} } });
    // @ts-expect-error: no guards
    defineObject({ name: 'c', machine, actions: code.actions, delays: code.delays });
    // @ts-expect-error: no delay
    defineObject({ name: 'd', machine, ...code, delays: {} });
  });

  it('may be inherited', () => {
    const Parent = defineObject({ name: 'a', actions: { halt: (me) => me.x }, guards: { sees: (me) => me.x > 0 } });
    const Child = defineObject({ name: 'b', parent: Parent, machine, actions: { bleed() {} }, delays: { tired: 1 } });
    defineObject({ name: 'c', parent: Child });
    // @ts-expect-error: nobody has "bleed"
    defineObject({ name: 'd', parent: Parent, machine, delays: { tired: 1 } });
    expectTypeOf<InstanceOf<typeof Child>>().toExtend<InstanceOf<typeof Parent>>();
  });

  it('of actors must be given', () => {
    const states = { a: { invoke: { src: 'load', onDone: 'b' } }, b: {} } as const;
    defineMachine({ initial: 'a', states }, { actors: { load: fromPromise(async () => 1) } });
    // @ts-expect-error: another name
    defineMachine({ initial: 'a', states }, { actors: { laod: fromPromise(async () => 1) } });
    defineMachine({
      initial: 'a',
      states: { a: { invoke: { src: fromSequence((me) => [{ wait: me.x }]), onDone: 'a' } } },
    });
  });
});

describe('its events', () => {
  const typed = withTypes<{ events: { type: 'hit'; damage: number }; tags: { won: object }; input: 'fire' }>();

  it('are those of the game', () => {
    const on = {
      hit: { actions: 'hurt' },
      'tag.won': {},
      'pressed.fire': {},
      'alarm.any': {},
      step: {},
      '*': {},
    } as const;
    typed.defineObject({
      name: 'a',
      machine: typed.defineMachine({ on }),
      actions: { hurt: (_, event) => expectTypeOf(event.damage).toEqualTypeOf<number>() },
    });
    // @ts-expect-error: no such event
    typed.defineMachine({ on: { hti: {} } });
    // @ts-expect-error: no such tag
    typed.defineMachine({ initial: 'a', states: { a: { on: { 'tag.lost': {} } } } });
    // @ts-expect-error: no such action
    typed.defineMachine({ on: { 'pressed.jump': {} } });
  });

  it('or those that it declares', () => {
    const types = {} as { events: { type: 'open' } };
    defineMachine({ types, on: { open: {}, 'tag.any': {} } });
    // @ts-expect-error: not declared
    defineMachine({ types, on: { shut: {} } });
  });
});

it('inline code knows the context, and the names beside it are still checked', () => {
  const counter = defineMachine({
    context: { count: 0, mood: 'calm' as 'calm' | 'wild', seen: [] as string[] },
    initial: 'a',
    states: {
      a: {
        entry: [assign({ count: ({ context }) => context.count + 1 }), 'beep', raise({ type: 'go' })],
        exit: ({ context }) =>
          expectTypeOf(context).toEqualTypeOf<{ count: number; mood: 'calm' | 'wild'; seen: string[] }>(),
        on: {
          go: { guard: ({ context }) => context.count > 2, target: 'a', actions: sendTo('kid', { type: 'go' }) },
          stop: { guard: not('tired') },
        },
      },
    },
  });
  defineObject({ name: 'a', machine: counter, actions: { beep() {} } });
  // @ts-expect-error: no "beep"
  defineObject({ name: 'b', machine: counter });
  // @ts-expect-error: no such target
  defineMachine({
    context: { n: 0 },
    initial: 'a',
    states: { a: { on: { go: { guard: ({ context }) => context.n > 0, target: 'z' } } } },
  });
  defineMachine({
    context: ({ input }) => ({ hp: Number(input.hp) }),
    entry: assign({ hp: ({ context }) => context.hp + 1 }),
  });
});

describe('behaviours', () => {
  it('add their vars to the object and its children, and check their options', () => {
    const Hero = defineObject({
      name: 'hero',
      vars: { gold: 0 },
      behaviours: [health({ max: 5 }), topDown],
      on: { step: (me) => expectTypeOf(me.vars.health.hp + me.vars.topDown.facing).toEqualTypeOf<number>() },
    });
    // @ts-expect-error: no such var
    defineObject({ name: 'twin', parent: Hero, on: { step: (me) => me.vars.health.mana } });
    // @ts-expect-error: no such option
    health({ maks: 5 });
    // @ts-expect-error: the wrong type
    topDown({ speed: 'fast' });
    expectTypeOf(health.of(createGame({ objects: [] }).all()[0])?.vars.hp).toEqualTypeOf<number | undefined>();
  });

  it('know their own vars, options and states, and implement their machine', () => {
    const blinking = defineMachine({ initial: 'on', states: { on: { entry: 'count' } } });
    defineBehaviour({
      name: 'a',
      options: { pace: 2 },
      vars: ({ pace }) => ({ left: pace }),
      machine: blinking,
      actions: { count: (_, __, { vars, options }) => expectTypeOf(vars.left + options.pace).toEqualTypeOf<number>() },
      // @ts-expect-error: no such state
      on: { step: (_, __, { matches }) => matches('off') },
    });
    // @ts-expect-error: no "count"
    defineBehaviour({ name: 'b', machine: blinking });
  });
});

it('a step of a sequence is checked', () => {
  fromSequence([{ moveTo: [1, 2], speed: 1 }, { all: [[{ wait: 1 }], { tween: { alpha: 0 }, over: 3 }] }]);
  // @ts-expect-error: no such step
  fromSequence([{ wiat: 1 }]);
  // @ts-expect-error: no speed
  fromSequence([{ moveTo: [1, 2] }]);
});
