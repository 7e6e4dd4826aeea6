import { tap } from 'rxjs';
import { InstanceFault } from 'tickstage';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { assign, createMachine, fromCallback, sendTo } from 'xstate';
import { alone, type Behaviour, boom, faultsOf, logging, makeGame, thing } from '../support/games.js';

const onStep = (step: any) => createMachine({ initial: 'a', states: { a: { on: { step } }, b: {} } });
const invoking = (src: any) =>
  createMachine({ initial: 'a', states: { a: { on: { step: 'b' } }, b: { invoke: { src } } } });

describe('code that throws', () => {
  it.each<[string, Behaviour]>([
    ['a handler', { on: { step: boom } }],
    ['a draw handler', { on: { draw: boom } }],
    ['a named action', { machine: onStep({ actions: 'act' }), actions: { act: boom } }],
    ['an inline action', { machine: onStep({ actions: boom }) }],
    ['an assign', { machine: onStep({ actions: assign(boom) }) }],
    ['a named guard', { machine: onStep({ guard: 'ask' }), guards: { ask: boom } }],
    ['an inline guard', { machine: onStep({ guard: boom }) }],
    ['a child machine', { machine: invoking(createMachine({ entry: boom })) }],
    ['a callback actor', { machine: invoking(fromCallback(boom)) }],
    ['a stream', { streams: (me) => [me.game.phase$('step').pipe(tap(boom))] }],
  ])('in %s is reported once, and leaves the instance inert', (_, behaviour) => {
    const me = alone(behaviour, {}, { speed: 1 });
    const faults = faultsOf(me.game);
    me.setAlarm('a', 9);
    me.game.step(3);
    expect(faults.map(({ cause }) => (cause as Error).message)).toEqual(['boom']);
    expect([me.faulted, me.exists, me.getAlarm('a')]).toEqual([true, true, -1]);
    expect(me.x).toBeLessThan(2);
  });

  it('lets the step finish, and is then thrown if nobody listens', () => {
    const log: string[] = [];
    const Thing = thing({
      machine: createMachine({ initial: 'idle', states: { idle: {} } }),
      on: { step: (me) => me.name === 'bad' && boom(), ...logging(log, 'endStep', 'destroy', 'cleanUp') },
    });
    const game = makeGame([Thing]);
    const bad = game.spawn(Thing, { name: 'bad' });
    game.spawn(Thing, { name: 'good' });
    expect(() => game.step(5)).toThrow('Object "thing" (id 1) in state "idle" failed on "step" in step 1: boom');
    game.step();
    bad.destroy();
    expect(log).toEqual(['good endStep', 'good endStep', 'bad cleanUp']);
  });

  it('between steps does not reach the sender, and is thrown by the next step', () => {
    const me = alone({ on: { hi: boom } });
    me.send({ type: 'hi' });
    expect(() => me.game.step()).toThrow(InstanceFault);
  });

  it('gives a fault that carries its facts', () => {
    const me = alone({ machine: onStep({ target: 'b', actions: boom }) });
    const faults = faultsOf(me.game);
    me.game.step();
    expect(faults[0]).toMatchObject({ object: 'thing', id: 1, state: 'a', event: 'step', step: 1 });
    expect(faults[0].instance).toBe(me);
  });

  it('in an action stops an invoked callback, even one that the transition was leaving', () => {
    const log: string[] = [];
    const invoke = (name: string) => ({ src: fromCallback(() => () => log.push(name)) });
    const me = alone({
      machine: createMachine({
        invoke: invoke('outer'),
        initial: 'a',
        states: { a: { invoke: invoke('inner'), on: { step: 'b' } }, b: { entry: boom } },
      }),
    });
    const faults = faultsOf(me.game);
    me.game.step(2);
    expect([faults.length, log.sort()]).toEqual([1, ['inner', 'outer']]);
  });

  it('in destroy still gives cleanUp and removes the instance', () => {
    const log: string[] = [];
    const me = alone({ on: { destroy: boom, ...logging(log, 'cleanUp') } });
    const faults = faultsOf(me.game);
    me.destroy();
    expect([log, me.exists, faults.length]).toEqual([['cleanUp'], false, 1]);
  });

  it("in a child is the machine's own business if it has onError", () => {
    const me = alone({
      machine: createMachine({
        initial: 'a',
        states: { a: { invoke: { src: fromCallback(boom), onError: 'b' } }, b: {} },
      }),
    });
    expect([me.state, me.faulted]).toEqual(['b', false]);
  });
});

describe('a loop that never ends', () => {
  const again = { type: 'again' };
  const selfSending = createMachine({ on: { again: { actions: sendTo(({ self }) => self, again) } } });

  it.each<[string, Behaviour]>([
    ['sends', { on: { again: (me) => me.send(again) } }],
    ['sends that branch', { on: { again: (me) => [me.send(again), me.send(again)] } }],
    [
      'sends from an action',
      { machine: createMachine({ on: { again: { actions: 'act' } } }), actions: { act: (me) => me.send(again) } },
    ],
    ['sendTo', { machine: selfSending }],
    [
      'broadcasts',
      { on: { again: (me) => me.game.broadcast('again'), 'tag.again': (me) => me.game.broadcast('again') } },
    ],
  ])('of %s is cut off with the chain', (_, behaviour) => {
    const me = alone(behaviour);
    const faults = faultsOf(me.game);
    me.send(again);
    expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(/never ends.*again.*→.*again/)]);
  });

  it('between two machines is cut off', () => {
    const Thing = thing({
      machine: createMachine({ on: { again: { actions: 'pass' } } }),
      actions: { pass: (me) => me.game.get(3 - me.id)?.send(again) },
    });
    const game = makeGame([Thing]);
    game.spawn(Thing);
    game.spawn(Thing).send(again);
    expect(() => game.step()).toThrow('never ends');
  });

  it.each([undefined, createMachine({})])('of spawns is cut off', (machine) => {
    const { game } = alone({ machine, on: { create: (me) => me.game.spawn(me.object) } });
    expect(() => game.step()).toThrow('never ends');
  });

  it('of always transitions is an error', () => {
    const me = alone({
      machine: createMachine({
        initial: 'idle',
        states: { idle: { on: { step: 'a' } }, a: { always: 'b' }, b: { always: 'a' } },
      }),
    });
    expect(() => me.game.step()).toThrow(/infinite loop/i);
  });
});

it("an error in a user's own subscriber goes RxJS's way, and faults nobody", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const me = alone({ on: { step: (me) => me.game.broadcast('hi') } });
  me.game.tag$('hi').subscribe(boom);
  me.game.step();
  expect(me.faulted).toBe(false);
  expect(() => vi.runAllTimers()).toThrow('boom');
});
