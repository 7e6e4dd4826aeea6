import { type Instance, instanceOf } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { assign, createMachine, emit, sendTo, setup, stateIn } from 'xstate';
import { alone, collect, logging, makeGame, thing } from '../support/games.js';

describe('the one rule', () => {
  it.each<[string, string, (me: Instance) => void]>([
    ['an engine event', 'step', (me) => me.game.step()],
    ['a tag', 'tag.hi', (me) => me.game.broadcast('hi')],
    ['me.send', 'hi', (me) => me.send({ type: 'hi' })],
    ['actor.send', 'hi', (me) => me.actor.send({ type: 'hi' })],
  ])('takes %s to "on", to "during" from outer to inner, then to the machine', (_, type, cause) => {
    const log: string[] = [];
    const note = (what: string) => ({ [type]: () => log.push(what) });
    const me = alone({
      machine: createMachine({
        initial: 'outer',
        states: {
          outer: { initial: 'inner', states: { inner: { on: { [type]: { actions: () => log.push('machine') } } } } },
          other: {},
        },
      }),
      on: note('on'),
      during: { 'outer.inner': note('inner'), other: note('other'), outer: note('outer') },
    });
    cause(me);
    expect(log).toEqual(['on', 'outer', 'inner', 'machine']);
  });

  it("holds for another machine's sendTo, also to an object without a machine", () => {
    const heard: unknown[] = [];
    const target = alone({ on: { hi: (_, event) => heard.push(event) } });
    alone({ machine: createMachine({ entry: sendTo(() => target.actor, { type: 'hi', n: 1 }) }) });
    expect(heard).toEqual([{ type: 'hi', n: 1 }]);
  });

  it('skips the handlers of states just left and just entered, but still offers the machine the event', () => {
    const log: string[] = [];
    const me = alone({
      machine: createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: { on: { step: 'c' } }, c: {} } }),
      on: { step: (me) => me.send({ type: 'go' }) },
      during: { a: logging(log, 'step'), b: logging(log, 'step'), c: logging(log, 'endStep') },
    });
    me.game.step();
    expect([log, me.state]).toEqual([['endStep'], 'c']);
  });

  it('skips a state that was left and entered again, but not a parallel one that stayed', () => {
    const log: string[] = [];
    alone({
      machine: createMachine({
        type: 'parallel',
        states: { a: { initial: 'x', states: { x: { on: { go: { target: 'x', reenter: true } } } } }, b: {} },
      }),
      on: { step: (me) => me.send({ type: 'go' }) },
      during: { 'a.x': { step: () => log.push('x') }, b: { step: () => log.push('b') } },
    }).game.step();
    expect(log).toEqual(['b']);
  });

  it('holds an event until the transition is over, and shows actions the old state', () => {
    const log: unknown[] = [];
    const me = alone({
      machine: createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: { entry: 'greet' } } }),
      actions: {
        greet(me) {
          me.send({ type: 'hi' });
          log.push(me.state);
        },
      },
      during: { b: { hi: (me) => log.push(me.state) } },
    });
    me.send({ type: 'go' });
    expect(log).toEqual(['a', 'b']);
  });

  it('holds an event sent from create until the machine has started', () => {
    const machine = createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } });
    expect(alone({ machine, on: { create: (me) => me.send({ type: 'go' }) } }).state).toBe('b');
  });

  it('refuses what is no event', () => {
    expect(() => alone().send('go' as never)).toThrow('An event is an object with a type');
  });
});

describe('wildcards', () => {
  it('hear a whole prefix, unless the place has a more specific name', () => {
    const log: string[] = [];
    const me = alone({
      machine: createMachine({
        initial: 'a',
        states: { a: { on: { 'tag.*': { actions: ({ event }) => log.push(`machine ${event.type}`) } } } },
      }),
      on: { ...logging(log, 'tag.*', 'tag.won', 'alarm.*') },
    });
    me.game.broadcast('won');
    me.game.broadcast('lost');
    me.setAlarm('any', 1);
    me.game.step();
    expect(log).toEqual(['tag.won', 'machine tag.won', 'tag.*', 'machine tag.lost', 'alarm.*']);
  });

  it("a machine's bare * hears only what is sent", () => {
    const heard: string[] = [];
    const never = { guard: () => false };
    const me = alone({
      machine: createMachine({
        on: { step: never, 'alarm.a': never, '*': { actions: ({ event }) => heard.push(event.type) } },
      }),
    });
    me.setAlarm('a', 1);
    me.game.broadcast('won');
    me.game.step();
    me.send({ type: 'hi' });
    expect(heard).toEqual(['hi']);
  });
});

describe('a machine', () => {
  it('gets its named code as (me, event, params), in place of the stubs of setup()', () => {
    const calls: unknown[] = [];
    const machine = setup({
      actions: { act: (_, __: number) => {} },
      guards: { may: (_, __: number) => false },
    }).createMachine({
      on: { go: { guard: { type: 'may', params: 1 }, actions: { type: 'act', params: 2 } } },
    });
    const note = (me: Instance, event: object, params: unknown) => calls.push([me.id, event, params]);
    alone({ machine, actions: { act: note }, guards: { may: note } }).send({ type: 'go' });
    expect(calls).toEqual([1, 2].map((params) => [1, { type: 'go' }, params]));
  });

  it.each([
    ['named', 'far'],
    ['inline', ({ context }: any) => context.vars.far],
    ['with params', { type: 'far', params: 1 }],
  ])('polls a %s guard on step and in always', (_, guard) => {
    const me = alone({
      vars: { far: false },
      machine: createMachine({
        type: 'parallel',
        context: ({ input }: any) => ({ vars: input }),
        states: {
          polled: { initial: 'a', states: { a: { on: { step: { guard, target: 'b' } } }, b: {} } },
          eventless: { initial: 'a', states: { a: { always: { guard, target: 'b' } }, b: {} } },
        },
      }),
      guards: { far: (me) => me.vars.far },
    });
    me.game.step(2);
    expect(me.state).toEqual({ polled: 'a', eventless: 'a' });
    me.vars.far = true;
    me.game.step();
    expect(me.state).toEqual({ polled: 'b', eventless: 'b' });
  });

  it('keeps context, history, stateIn, tags and emit', () => {
    const me = alone({
      machine: createMachine({
        context: { naps: 0 },
        initial: 'up',
        states: {
          up: {
            initial: 'walk',
            on: { nap: 'down' },
            states: {
              walk: { on: { step: { guard: stateIn('up'), target: 'run' } } },
              run: { tags: 'fast' },
              last: { type: 'history' },
            },
          },
          down: {
            entry: [assign({ naps: ({ context }) => context.naps + 1 }), emit({ type: 'snore' })],
            on: { wake: 'up.last' },
          },
        },
      }),
    });
    const [states, emitted] = [collect(me.state$), [] as string[]];
    me.actor.on('snore', ({ type }) => emitted.push(type));
    me.game.step();
    me.send({ type: 'nap' });
    me.send({ type: 'wake' });
    expect(states).toEqual([{ up: 'walk' }, { up: 'run' }, 'down', { up: 'run' }]);
    expect([me.actor.getSnapshot().context, emitted]).toEqual([{ naps: 1 }, ['snore']]);
    expect([me.hasStateTag('fast'), me.matches('up'), me.matches({ up: 'run' }), me.matches('up.walk')]).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(() => me.matches('up.rnu')).toThrow('Did you mean "up.run"?');
  });

  it('finds its instance with instanceOf, from a child too', () => {
    const found: Instance[] = [];
    const entry = ({ self }: any) => found.push(instanceOf(self));
    const Thing = thing({ machine: createMachine({ entry, invoke: { src: createMachine({ entry }) } }) });
    const game = makeGame([Thing]);
    game.spawn(Thing);
    game.spawn(Thing);
    expect(found.map(({ id }) => id)).toEqual([1, 1, 2, 2]);
    expect(() => instanceOf({} as never)).toThrow("needs an instance's actor");
  });
});
