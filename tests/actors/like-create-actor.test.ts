import { instanceOf, verifyDeterminism } from 'tickstage';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  Actor,
  createMachine,
  enqueueActions,
  fromCallback,
  fromPromise,
  initialTransition,
  not,
  sendTo,
  spawnChild,
  toPromise,
  transition,
} from 'xstate';
import { alone, boom, collect, faultsOf, makeGame, thing } from '../support/games.js';

const go = { type: 'go' };
const chain = createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: { on: { go: 'c' } }, c: {} } });

describe('always', () => {
  const dragging = (always) =>
    createMachine({ initial: 'idle', states: { idle: { on: { drag: 'held' } }, held: { always }, lost: {} } });
  const guards = {
    let: (_, event) => !event.held,
    far: (_, __, at) => at.x > 9,
    gone: (me) => me.x > 0,
  };

  it.each([
    ({ event }) => event.type !== 'drag',
    ({ event }) => !('held' in event),
    not(({ event }: any) => event.held),
    'let',
    { type: 'far', params: ({ event }) => event.at },
  ])('guard %# sees only real events, and keeps no later one from watching the world', (guard) => {
    const machine = dragging([
      { guard, target: 'idle' },
      { guard: 'gone', target: 'lost' },
    ]);
    const me = alone({ machine, guards });
    me.send({ type: 'drag', held: true, at: { x: 1 } });
    me.game.step(2);
    expect(me.state).toBe('held');
    me.x = 1;
    me.game.step();
    expect(me.state).toBe('lost');
  });

  it('without guard or target runs with events, and not with steps', () => {
    const heard: string[] = [];
    const me = alone({ machine: createMachine({ always: { actions: ({ event }) => heard.push(event.type) } }) });
    me.game.step(3);
    me.send(go);
    expect(heard).toEqual(['xstate.init', 'go']);
  });
});

describe('the first entry actions', () => {
  it("see the context also when they are the object's", () => {
    const seen: unknown[] = [];
    alone({
      machine: createMachine({ context: { hp: 3 }, entry: 'look' }),
      actions: { look: (me) => seen.push(me.actor.getSnapshot().context.hp) },
    });
    expect(seen).toEqual([3]);
  });

  it('have run when an inline input looks at the instance', () => {
    const seen: unknown[] = [];
    alone({
      machine: createMachine({
        entry: ({ self }) => Object.assign(instanceOf(self), { x: 7 }),
        invoke: { src: fromCallback(({ input }) => void seen.push(input)), input: ({ self }) => instanceOf(self).x },
      }),
    });
    expect(seen).toEqual([7]);
  });

  it('end at the one that throws', () => {
    const late = vi.fn();
    const me = alone({ machine: createMachine({ entry: ['boom', late] }), actions: { boom } });
    expect([me.faulted, late.mock.calls.length]).toEqual([true, 0]);
  });

  it('stop the children that had started, if one throws', () => {
    const log: string[] = [];
    const src = fromCallback(() => () => log.push('stopped'));
    const me = alone({ machine: createMachine({ entry: boom, invoke: { src } }) });
    expect(() => me.game.step()).toThrow('failed on "create"');
    expect(log).toEqual(['stopped']);
  });
});

describe('sendTo', () => {
  function answering(delay?: number) {
    const heard: number[] = [];
    const me = alone({
      machine: createMachine({ on: { ask: { actions: sendTo(({ event }) => event.from, go, { delay }) } } }),
      on: { go: (me) => heard.push(me.id) },
    });
    return { me, heard, faults: faultsOf(me.game) };
  }

  it.each([undefined, 20])('reaches an instance, with the delay %s', (delay) => {
    const { me, heard } = answering(delay);
    me.send({ type: 'ask', from: me.game.spawn(me.object) });
    me.game.step();
    expect(heard).toEqual([2]);
  });

  it.each([undefined, 20])('faults the sender if its target is no actor, with the delay %s', (delay) => {
    const { me, faults } = answering(delay);
    me.send({ type: 'ask', from: {} });
    expect([me.faulted, faults.map(({ message }) => message)]).toEqual([true, [expect.stringMatching('sendTo needs')]]);
  });
});

describe('subscribers', () => {
  it('of state$ get the states in order when one of them causes the next', () => {
    const me = alone({ machine: chain });
    me.state$.subscribe((state) => state === 'b' && me.send(go));
    const later = collect(me.state$);
    me.send(go);
    expect(later).toEqual(['a', 'b', 'c']);
  });

  it('of state$ get them in order when the first value causes the next', () => {
    const me = alone({ machine: chain });
    const seen: unknown[] = [];
    me.state$.subscribe((state) => {
      me.send(go);
      seen.push(state);
    });
    expect(seen).toEqual(['a', 'b', 'c']);
  });

  it('of the actor find the instance in the state that they are told of', () => {
    const me = alone({ machine: chain });
    const agrees: boolean[] = [];
    me.actor.subscribe(({ value }) => agrees.push(me.matches(value)));
    me.send(go);
    expect(agrees).toEqual([true]);
  });

  it.each([
    ['an action', { machine: createMachine({ on: { go: { actions: boom } } }) }],
    ['a handler', { machine: chain, on: { go: boom } }],
    ['a handler without a machine', { on: { go: boom } }],
  ])('hear of a fault in %s as an error, before or after it', async (_, behaviour) => {
    const me = alone(behaviour);
    const faults = faultsOf(me.game);
    const before = toPromise(me.actor);
    me.actor.subscribe(() => {});
    me.send(go);
    await expect(before).rejects.toThrow('boom');
    await expect(toPromise(me.actor)).rejects.toThrow('boom');
    expect([faults.length, me.actor.getSnapshot().status]).toEqual([1, 'error']);
  });
});

it('a delay that only enqueueActions names can be in steps, or is missed aloud', () => {
  const lit = (delay) =>
    alone({
      machine: createMachine({
        entry: enqueueActions(({ enqueue }) => enqueue.raise(go, { delay })),
        initial: 'a',
        states: { a: { on: { go: 'b' } }, b: {} },
      }),
    });
  const me = lit('14 steps');
  expect(me.game.stepUntil(() => me.matches('b'), { max: 20 })).toBe(14);
  expect(() => lit('fuse').game.step()).toThrow('Nobody implements the delay "fuse"');
});

it.each(['printer.ready', 'zoomEnd', 'redraw', 'dressed.up'])('a machine may name an event "%s"', (type) => {
  const me = alone({ machine: createMachine({ initial: 'a', states: { a: { on: { [type]: 'b' } }, b: {} } }) });
  me.send({ type });
  expect(me.state).toBe('b');
});

it('stopping the actor ends the instance', () => {
  const me = alone({ machine: chain });
  me.actor.stop();
  me.send(go);
  expect([me.exists, me.actor.getSnapshot().status, me.state]).toEqual([false, 'stopped', 'a']);
});

it("XState's pure functions and a child's can() work, with the object's guards, and change nothing", () => {
  const config = { initial: 'a', states: { a: { on: { go: { guard: 'ready', target: 'b' } } }, b: {} } };
  const me = alone({
    machine: createMachine({ ...config, invoke: { id: 'kid', src: createMachine(config) } }),
    guards: { ready: (me) => me.exists },
  });
  for (const _ of ['as spawned', 'as loaded']) {
    const root = me.actor.getSnapshot();
    for (const snapshot of [root, root.children.kid.getSnapshot()]) {
      expect([snapshot.can(go), transition(snapshot.machine, snapshot, go)[0].value]).toEqual([true, 'b']);
      expect(initialTransition(snapshot.machine)[0].value).toBe('a');
    }
    expect(me.state).toBe('a');
    me.game.load(me.game.save());
  }
});

it('a machine wrapped as higher-level logic runs through its wrapper, also after a load', () => {
  const inner = createMachine({ initial: 'a', states: { a: { after: { 60: 'b' } }, b: {} } });
  const wrapped = vi.fn(inner.transition);
  const me = alone({
    machine: createMachine({ invoke: { id: 'kid', src: { ...inner, transition: wrapped } as never } }),
  });
  me.game.step();
  me.game.load(me.game.save());
  wrapped.mockClear();
  me.game.step(2);
  expect([me.actor.getSnapshot().children.kid.getSnapshot().value, wrapped.mock.calls.length]).toEqual(['b', 1]);
});

describe('verifyDeterminism', () => {
  const loading = (load, step) => () => {
    const states = { loading: { invoke: { src: fromPromise(load), onDone: 'playing' } }, playing: {} };
    const machine = createMachine({ initial: 'loading', states });
    return alone({ machine, during: { playing: { step } } } as never).game;
  };
  const quick = async () => await Promise.resolve(1);

  it('checks what comes after a promise', async () => {
    const walk = vi.fn((me) => me.x++);
    await verifyDeterminism(loading(quick, walk), { steps: 5 });
    expect(walk).toHaveBeenCalledTimes(4 * 5);
    const roll = (me) => Object.assign(me, { x: Math.random() });
    await expect(verifyDeterminism(loading(quick, roll))).rejects.toThrow('Not deterministic in step 1');
  });

  it('does not pass a game that it could not get into', async () => {
    const never = () => new Promise(() => {});
    await expect(verifyDeterminism(loading(never, boom), { steps: 5 })).rejects.toThrow('never settled');
  });
});

it('createGame refuses an XState whose internals differ', () => {
  const spy = vi.spyOn(Actor.prototype, 'send').mockImplementation(function (this: any, event) {
    this.mailbox.enqueue(event);
  });
  onTestFinished(() => spy.mockRestore());
  expect(() => makeGame([thing()])).toThrow('cannot run on this version of XState: "_relay" has changed');
});

it('saving and ending an instance look at each child and delay a fixed number of times', () => {
  const kid = createMachine({ after: { 1000: {} } });
  const looks = (children: number): number => {
    const spawn = spawnChild('kid', { id: ({ event }) => event.id });
    const me: any = alone({ machine: createMachine({ on: { go: { actions: spawn } } }, { actors: { kid } }) });
    for (let i = 0; i < children; i++) me.send({ type: 'go', id: `kid${i}` });
    let count = 0;
    const counted = (owner, key, value = owner[key]) =>
      Object.defineProperty(owner, key, { enumerable: true, get: () => ++count && value });
    const list = me.actor.getSnapshot().children;
    for (const key of Object.keys(list)) counted(list, key);
    for (const delay of me.timers.pending) counted(delay, 'source');
    me.game.save();
    me.destroy();
    return count;
  };
  expect(looks(200)).toBeLessThanOrEqual(looks(20) * 10);
});
