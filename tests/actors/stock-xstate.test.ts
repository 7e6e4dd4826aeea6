import fc from 'fast-check';
import { createGame, defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { assign, createActor, createMachine, fromCallback, raise, SimulatedClock } from 'xstate';

const EVENTS = ['a', 'b', 'c.one', 'c.two'];
const STEP_MS = 20;

/** Mostly plain transitions, which the engine learns, among every kind that it must leave to XState. */
function randomConfig(random, note) {
  const nodes: any[] = [];
  const rare = () => random.chance(0.05);
  const actions = (label) =>
    Array.from({ length: random.int(2) }, () => {
      if (rare()) return assign({ n: ({ context }) => context.n + 1 });
      if (rare()) return { type: 'note', params: ({ context }) => `${label} ${context.n}` };
      return random.chance(0.5)
        ? { type: 'note', params: label }
        : ({ context, event, self }) => note(self, `${label} ${context.n} ${event.type}`);
    });
  const build = (id, depth) => {
    const node: any = { id, entry: actions(`enter ${id}`), exit: actions(`exit ${id}`), tags: id, on: {} };
    nodes.push(node);
    if (rare()) node.invoke = { src: fromCallback(({ self }) => note(self._parent, `start ${id}`)) };
    if (depth === 0 || (depth < 3 && random.chance(0.35))) return node;
    node.states = Object.fromEntries(['x', 'y'].map((key) => [key, build(id + key, depth - 1)]));
    if (random.chance(0.3)) return Object.assign(node, { type: 'parallel' });
    if (depth < 3 && random.chance(0.15)) node.states.end = nodes[nodes.push({ id: `${id}end`, type: 'final' }) - 1];
    if (random.chance(0.03)) node.states.last = nodes[nodes.push({ id: `${id}last`, type: 'history' }) - 1];
    return Object.assign(node, {
      initial: random.chance(0.02) ? { target: 'x', actions: actions(`initial ${id}`) } : 'x',
    });
  };
  const root = build('m', 3);
  // Targeting the root enters states without leaving them, after which XState's own clock cannot cancel their timers.
  const hasTimers = random.chance(0.7);
  const way = (label) => ({
    target: random.chance(0.85)
      ? `#${random.pick(nodes.slice(hasTimers || random.chance(0.9) ? 1 : 0)).id}`
      : undefined,
    reenter: random.chance(0.3),
    guard: rare() ? ({ context }) => context.n % 2 === 0 : undefined,
    actions: actions(label),
  });
  for (const node of nodes.filter(({ on }) => on)) {
    for (const name of [...EVENTS, 'c.*']) if (random.chance(0.25)) node.on[name] = way(`${name} in ${node.id}`);
    if (rare()) node.on.b = { actions: raise({ type: 'a' }) };
    if (rare())
      node.always = {
        guard: ({ context }) => context.n % 3 === 1 && context.n < 50,
        target: way('').target,
        actions: assign({ n: ({ context }) => context.n + 1 }),
      };
    if (hasTimers && node !== root && random.chance(0.3))
      node.after = { [random.pick(['late', STEP_MS * 3])]: way(`after ${node.id}`) };
  }
  return { ...root, context: { n: 0 } };
}

const seen = ({ value, context, tags, status, children, historyValue }) =>
  JSON.stringify([value, context, [...tags], status, Object.keys(children), Object.keys(historyValue)]);

test('on random machines, snapshots, actions and their order equal those of stock XState', () => {
  let compared = 0;
  const property = fc.property(fc.nat(), (seed) => {
    const { random } = createGame({ objects: [], seed });
    const logs = new Map<unknown, string[]>();
    const note = (actor, text) => void logs.set(actor, [...(logs.get(actor) ?? []), text]);
    const machine = createMachine(randomConfig(random, note));
    const Thing = defineObject({
      name: 'thing',
      machine,
      delays: { late: () => STEP_MS * 5 },
      actions: { note: (me, event, label) => note(me.actor, `${label} on ${event.type}`) },
    });
    const game = createGame({ objects: [Thing], stepsPerSecond: 50 });
    const stock = machine.provide({
      delays: { late: STEP_MS * 5 },
      actions: { note: ({ self, event }, label) => note(self, `${label} on ${event.type}`) },
    });
    const pairs = [0, 1, 2].map(() => {
      const clock = new SimulatedClock();
      return { me: game.spawn(Thing), clock, actor: createActor(stock, { clock }).start() };
    });
    // The one difference: XState starts the initial state's children before its actions, and the engine after them.
    const isStart = (line) => Number(line.startsWith('start'));
    for (const { actor } of pairs) logs.get(actor)?.sort((a, b) => isStart(a) - isStart(b));
    for (let step = 0; step < 40; step++) {
      game.step();
      for (const { me, actor, clock } of pairs.filter((pair) => pair.actor.getSnapshot().status === 'active')) {
        clock.increment(STEP_MS);
        // The engine checks `always` after each step, and sends only what some active state takes.
        actor.send({ type: 'xstate.init' });
        const event = { type: random.pick(EVENTS) };
        me.send(event);
        if (actor.getSnapshot().status === 'active') actor.send(event);
        expect([seen(me.actor.getSnapshot()), logs.get(me.actor)]).toEqual([
          seen(actor.getSnapshot()),
          logs.get(actor),
        ]);
        compared += logs.get(actor)?.length ?? 0;
        logs.delete(actor);
        logs.delete(me.actor);
      }
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300, endOnFailure: true });
  expect(compared).toBeGreaterThan(20_000);
});

describe('a transition that has been noted', () => {
  function toggles(onEntry = (_me) => {}) {
    const Toggle = defineObject({
      name: 'toggle',
      machine: createMachine({
        initial: 'off',
        states: { off: { after: { '1 step': 'on' } }, on: { entry: 'enter', after: { '1 step': 'off' } } },
      }),
      actions: { enter: (me) => onEntry(me) },
    });
    const game = createGame({ objects: [Toggle] });
    const me = game.spawn(Toggle);
    game.step(4);
    return { game, me };
  }

  test('is heard by whoever subscribes to the actor, even in one of its own actions', () => {
    const heard: unknown[] = [];
    const { game } = toggles((me) => me.game.stepCount === 5 && me.actor.subscribe(({ value }) => heard.push(value)));
    game.step(2);
    expect(heard).toEqual(['on', 'off']);
  });

  test("is seen whole by XState's inspection", () => {
    const { game, me } = toggles();
    const types = new Set();
    me.actor.system.inspect(({ type }) => types.add(type));
    game.step();
    expect([...types]).toEqual(['@xstate.event', '@xstate.action', '@xstate.microstep', '@xstate.snapshot']);
  });

  test('leaves the actor stopped when one of its actions destroys the instance', () => {
    const { game, me } = toggles((me) => me.game.stepCount === 5 && me.destroy());
    game.step();
    expect(me.actor.getSnapshot()).toMatchObject({ status: 'stopped', value: 'on' });
  });
});
