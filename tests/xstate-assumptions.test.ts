// Each test pins one internal of stock XState or RxJS that src/actors leans on, so that an upgrade fails by name.
import { map, Observable } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { and, createActor, createMachine, fromCallback, fromPromise, not, or, raise, setup, spawnChild } from 'xstate';
import { boom, settlePromises } from './support/games.js';

const machineOf = (config: any, implementations?: any): any => createMachine(config, implementations);
const actorOf = (config: any, options?: any): any => createActor(machineOf(config), options);
const toggle = { initial: 'a', states: { a: { on: { go: 'b', stay: { actions: () => {} } } }, b: {} } };

/** Calls `see` with the arguments of each call of a method, which then goes on as before. */
function watch(owner: any, method: string, see: (...args: any[]) => void): void {
  const stock = owner[method];
  owner[method] = (...args: unknown[]) => {
    see(...args);
    return stock.apply(owner, args);
  };
}

describe('a system', () => {
  it('hands delays, cancels and ends to whatever is its scheduler now', () => {
    const calls: unknown[] = [];
    const actor = actorOf({
      id: 'm',
      initial: 'a',
      states: { a: { on: { go: 'b' } }, b: { after: { 50: 'a' }, on: { go: 'a' } } },
    });
    const note =
      (name: string) =>
      (source: unknown, ...rest: unknown[]) =>
        calls.push([name, source === actor, ...rest.map((each) => (each === actor ? 'self' : each))]);
    actor.system.scheduler = { schedule: note('schedule'), cancel: note('cancel'), cancelAll: note('cancelAll') };
    actor.start().send({ type: 'go' });
    actor.send({ type: 'go' });
    actor.stop();
    const type = 'xstate.after.50.m.b';
    expect(calls).toEqual([
      ['schedule', true, 'self', { type }, 50, type],
      ['cancel', true, type],
      ['cancelAll', true],
    ]);
  });

  it('numbers new actors with _bookId', () => {
    const actor = actorOf({ on: { go: { actions: spawnChild(machineOf({}), { id: 'child' }) } } });
    actor.system._bookId = () => 'ours';
    actor.start().send({ type: 'go' });
    expect(actor.getSnapshot().children.child.sessionId).toBe('ours');
  });

  it("passes a promise's result through _relay, from its actor to itself", async () => {
    const seen: unknown[] = [];
    const actor: any = createActor(fromPromise(async () => 1));
    actor.system._relay = (source: unknown, target: unknown, event: any) => seen.push([source === target, event.type]);
    actor.start();
    await settlePromises();
    expect([seen, actor.getSnapshot().status]).toEqual([[[true, 'xstate.promise.resolve']], 'active']);
  });

  it('announces a new actor to _sendInspectionEvent while its logic can still be swapped', () => {
    const actor = actorOf({ on: { go: { actions: spawnChild(machineOf({}), { id: 'child' }) } } }).start();
    let hasScope = false;
    watch(actor.system, '_sendInspectionEvent', ({ type, actorRef }) => {
      if (type !== '@xstate.actor') return;
      actorRef.logic = machineOf(toggle);
      hasScope = typeof actorRef._actorScope.actionExecutor === 'function';
    });
    actor.send({ type: 'go' });
    expect([actor.getSnapshot().children.child.getSnapshot().value, hasScope]).toEqual(['a', true]);
  });
});

describe('an actor', () => {
  it('hands what a deferred effect throws to _error, and ends its observers in _complete', () => {
    const calls: unknown[] = [];
    const actor = actorOf({ on: { go: { actions: () => actor._deferred.push(boom) } } }).start();
    actor._error = (error: Error) => calls.push(error.message, actor._snapshot.status);
    actor._complete = () => calls.push(actor.observers.size);
    actor.subscribe({ complete: () => calls.push('complete') });
    actor.send({ type: 'go' });
    actor._stop();
    expect(calls).toEqual(['boom', 'error', 1]);
  });

  it('takes every event through _send, a method of its prototype', () => {
    const actor = actorOf(toggle).start();
    actor._send = () => {};
    actor.send({ type: 'go' });
    expect(actor._snapshot.value).toBe('a');
    Object.getPrototypeOf(actor)._send.call(actor, { type: 'go' });
    expect(actor._snapshot.value).toBe('b');
  });

  it('runs actions through _actorScope.actionExecutor, unknown ones without exec', () => {
    const seen: unknown[] = [];
    const actor = actorOf({ on: { go: { actions: { type: 'lost', params: 1 } } } }).start();
    actor._actorScope.actionExecutor = ({ type, info, params, exec }: any) =>
      seen.push(type, info.self === actor, params, exec);
    actor.send({ type: 'go' });
    expect(seen).toEqual(['lost', true, 1, undefined]);
  });

  it('starts from whatever is in _snapshot', () => {
    const actor = actorOf(toggle);
    actor._snapshot = actor.logic.resolveState({ value: 'b', context: {} });
    expect(actor.start().getSnapshot().value).toBe('b');
  });

  it('keeps the effects of a transition in _deferred until it is over', () => {
    let started = false;
    const child = fromCallback(() => {
      started = true;
    });
    const actor: any = actorOf({
      on: { go: { actions: [spawnChild(child), () => actor._deferred.splice(0)] } },
    }).start();
    actor.send({ type: 'go' });
    expect(started).toBe(false);
  });

  it('finishes its transition after _stop, showing the old state meanwhile, and then stops its children', () => {
    const log: unknown[] = [];
    const actor: any = actorOf({
      invoke: { src: fromCallback(() => () => log.push('child stops')) },
      initial: 'a',
      states: { a: { on: { go: 'b' } }, b: { entry: [() => actor._stop(), () => log.push(actor._snapshot.value)] } },
    }).start();
    actor.send({ type: 'go' });
    expect(log).toEqual(['a', 'child stops']);
  });

  it('leaves its children running when it throws', () => {
    const actor = actorOf({ invoke: { id: 'child', src: fromCallback(() => {}) }, on: { go: { actions: boom } } });
    actor.subscribe({ error: () => {} });
    actor.start().send({ type: 'go' });
    const { status, children } = actor._snapshot;
    expect([status, children.child._snapshot.status, children.child._parent === actor]).toEqual([
      'error',
      'active',
      true,
    ]);
  });
});

describe('a machine', () => {
  it('takes its first context from _getPreInitialState', () => {
    const machine = machineOf({ context: { n: 1 } });
    const stock = machine._getPreInitialState;
    machine._getPreInitialState = (...args: unknown[]) => ({ ...stock.apply(machine, args), context: { n: 2 } });
    expect(createActor(machine).getSnapshot().context).toEqual({ n: 2 });
  });

  it('is marked by __xstatenode, and has transition and getInitialSnapshot bound and replaceable', () => {
    const machine = machineOf(toggle);
    const { transition, getInitialSnapshot } = machine;
    const calls: string[] = [];
    machine.transition = (...args: unknown[]) => calls.push('transition') && transition(...args);
    machine.getInitialSnapshot = (...args: unknown[]) => calls.push('initial') && getInitialSnapshot(...args);
    createActor(machine).start().send({ type: 'go' });
    expect([calls, '__xstatenode' in machine]).toEqual([['initial', 'transition'], true]);
  });

  it('gets nodes, transitions and implementations of its own from provide', () => {
    const source = machineOf({ exit: ['a'], on: { '*': { guard: 'g' } } });
    const copy = source.provide({});
    copy.root.exit.push('b');
    copy.root.transitions.get('*')[0].guard = 'h';
    copy.implementations.delays.d = 1;
    const fresh = source.provide({});
    expect([fresh.root.exit, fresh.root.transitions.get('*')[0].guard, fresh.implementations.delays]).toEqual([
      ['a'],
      'g',
      {},
    ]);
  });

  it('has no limit on microsteps until options.maxIterations is set', () => {
    const machine = machineOf({ initial: 'a', states: { a: { always: 'b' }, b: { always: 'a' } } });
    expect(machine.options.maxIterations).toBe(Infinity);
    machine.options = { maxIterations: 5 };
    expect(createActor(machine).getSnapshot().status).toBe('error');
  });

  it('answers xstate.init by looking only at always transitions', () => {
    let ready = false;
    const actor = actorOf({
      initial: 'a',
      states: { a: { always: { guard: () => ready, target: 'b' }, on: { '*': 'c' } }, b: {}, c: {} },
    }).start();
    ready = true;
    actor.send({ type: 'xstate.init' });
    expect(actor.getSnapshot().value).toBe('b');
  });

  it('lists active states in _nodes, in the same array until they change', () => {
    const actor = actorOf(toggle).start();
    const nodes = actor._snapshot._nodes;
    actor.send({ type: 'stay' });
    expect(actor._snapshot._nodes).toBe(nodes);
    expect(nodes.toSorted((a: any, b: any) => a.order - b.order).map((node: any) => node.path)).toEqual([[], ['a']]);
  });

  it('files after and onDone under transitions, and names an inline invoke after its state', () => {
    const { root } = machineOf({ id: 'm', after: { rest: {} }, invoke: { id: 'i', src: machineOf({}), onDone: {} } });
    expect([...root.transitions.keys()].sort()).toEqual(['xstate.after.rest.m', 'xstate.done.actor.i']);
    expect([root.invoke[0].src, root.entry[0].delay]).toEqual(['xstate.invoke.0.m', 'rest']);
  });

  it("turns a child's error that it does not handle into a snapshot of status error", () => {
    const actor = actorOf({}).start();
    const event = { type: 'xstate.error.actor.child', error: 'why' };
    expect(actor.logic.transition(actor._snapshot, event, actor._actorScope)).toMatchObject({
      status: 'error',
      error: 'why',
    });
  });

  it('gives snapshots a "can" that works on any other through this', () => {
    const machine = machineOf(toggle);
    const [a, b] = [{}, 'b'].map((value) => machine.resolveState({ value, context: {} }));
    expect([b.can.call(a, { type: 'go' }), a.can.call(b, { type: 'go' })]).toEqual([true, false]);
  });
});

describe('built-in guards and actions', () => {
  it('show the names that they use', () => {
    const guards: any[] = [not('a'), and(['a']), or(['a'])];
    expect(guards.map((guard) => guard.guards)).toEqual([['a'], ['a'], ['a']]);
    expect([(raise({ type: 'a' }, { delay: 'rest' as never }) as any).delay, (spawnChild('child') as any).src]).toEqual(
      ['rest', 'child'],
    );
  });

  it('or() can be asked directly, through check', () => {
    const snapshot = createActor(
      setup({ guards: { yes: () => true, no: () => false } }).createMachine({}),
    ).getSnapshot();
    const ask = (guard: any) => guard.check(snapshot, { context: {}, event: { type: 'a' } }, guard);
    expect([ask(or(['no', 'yes'])), ask(or(['no']))]).toEqual([true, false]);
  });
});

it('in RxJS, "destination" leads from a source\'s subscriber to the subscription at the end of the pipe', () => {
  let first: any;
  const source = new Observable((subscriber) => {
    first = subscriber;
  });
  const root = source.pipe(map(String), map(Number)).subscribe();
  expect(first.destination.destination).toBe(root);
});
