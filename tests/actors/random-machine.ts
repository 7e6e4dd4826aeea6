import { Observable } from 'rxjs';
import * as xstate from 'xstate';

const { and, assign, cancel, createMachine, emit, enqueueActions, forwardTo, log, not, or, raise } = xstate as any;
const { sendParent, sendTo, spawnChild, stateIn, stopChild } = xstate as any;
const { fromCallback, fromEventObservable, fromObservable, fromPromise, fromTransition } = xstate as any;

export const STEP_MS = 20;
export const EVENTS = ['a', 'b', 'c', 'c.one', 'c.one.more', 'c.two', 'unheard', 'respawn', 'xstate.route'];
const DESCRIPTORS = ['a', 'b', 'c.one', 'c.two', 'c.*', 'c.one.*', '*', 'up'];
/** Whatever can cause another event or microstep uses up fuel, so that every loop ends. */
const burn = assign({ fuel: ({ context }) => context.fuel - 1 });
const count = assign({ n: ({ context }) => context.n + 1 });

/**
 * A machine of every documented feature of XState 5, and the code for its names. Some are mostly plain transitions,
 * which the engine learns and then takes by itself. `sideOf` gives an actor's place for notes and pending promises.
 */
export function randomMachine(random, sideOf) {
  const richness = random.pick([0.03, 0.1, 0.25]);
  const sometimes = (scale = 1) => random.chance(richness * scale);
  const oneOf = (...makers) => random.pick(makers)();
  const note = (self, ...parts) => sideOf(self).note(...parts);
  const fuelled = (...actions) =>
    enqueueActions(({ context, enqueue }) => {
      if (context.fuel > 0) for (const action of [burn, ...actions]) enqueue(action);
    });
  let made = 0;

  const code = {
    actions: { note: ({ self, event }, label) => note(self, label, event.type) },
    guards: { big: ({ event }, least) => (event.n ?? 0) >= least, yes: () => true },
    delays: { late: () => STEP_MS * 4, byEvent: ({ event }) => STEP_MS * (1 + (event.n ?? 0)) },
  };
  const actors = {
    promise: fromPromise(({ self, input, signal }) => {
      note(self, 'promise', input);
      signal.addEventListener('abort', () => note(self, 'stop promise'));
      return new Promise((resolve, reject) =>
        sideOf(self).promises.push(() => (input.n % 4 === 3 ? reject('rejected') : resolve(input.n))),
      );
    }),
    callback: fromCallback(({ self, input, receive, sendBack, emit }) => {
      note(self, 'callback', input);
      let answers = 3;
      receive((event) => {
        note(self, 'received', event.type);
        emit({ type: 'heard' });
        if (answers-- > 0) sendBack({ type: 'up' });
      });
      return () => note(self, 'stop callback');
    }),
    observable: fromObservable(
      ({ input }) =>
        new Observable((subscriber) => {
          subscriber.next(input.n);
          if (input.n % 4 === 1) subscriber.complete();
          if (input.n % 8 === 2) subscriber.error('broken');
        }),
    ),
    events: fromEventObservable(
      ({ input }) => new Observable((to) => void (input.fuel > 0 && to.next({ type: 'up' }))),
    ),
    reducer: fromTransition((state, { type }) => ({ seen: state.seen + 1, type }), { seen: 0 }),
  } as Record<string, unknown>;

  function build(isChild: boolean) {
    const nodes: any[] = [];
    const logic = () => {
      const name = random.pick(Object.keys(actors));
      return random.chance(0.7) ? name : actors[name];
    };
    const input = () => (random.chance(0.7) ? ({ context: { n, fuel } }) => ({ n, fuel }) : { n: 1, fuel: 0 });
    const event = () => ({ type: random.pick(EVENTS.slice(0, 6)), n: random.int(2) });
    const delay = () =>
      random.pick([STEP_MS, STEP_MS * 3, 'fixed', ({ context }) => STEP_MS * (1 + (context.n % 3)), ...ownDelays]);
    const ownDelays = isChild ? [] : ['late', 'byEvent'];
    const guard = (depth = 2) =>
      oneOf(
        () => (args) => args.context.n % 2 === 0,
        () => (args) => args.event.n === 1,
        () => 'odd',
        () => (isChild ? 'odd' : { type: 'big', params: random.chance(0.5) ? 1 : ({ context }) => context.n % 3 }),
        () => stateIn(random.pick(['#mx', '#my', 'x', { y: 'x' }])),
        () => (depth > 0 ? not(guard(depth - 1)) : 'odd'),
        () => (depth > 0 ? random.pick([and, or])([guard(depth - 1), isChild ? 'odd' : 'yes']) : 'odd'),
      );
    const toKid = (action) =>
      enqueueActions(({ enqueue, system }) => {
        if (system.get('kid')) enqueue(action(({ system }) => system.get('kid')));
      });
    const special = (label) => {
      const [sent, wait, src, given, id] = [event(), delay(), logic(), input(), `spawned${made++}`];
      const [timer, check, syncSnapshot] = [random.pick(['one', 'two']), guard(), random.chance(0.5)];
      return oneOf(
        () => count,
        () => assign(({ context, event }) => ({ n: context.n + (event.n ?? 2) })),
        () => assign({ bag: [label] }),
        () => 'count',
        () => fuelled(raise(sent)),
        () => fuelled(sendTo(({ self }) => self, sent)),
        () => raise(sent, { delay: wait }),
        // XState's own scheduler loses track of a timer whose id is used again.
        () => [cancel(timer), raise(() => sent, { delay: wait, id: timer })],
        () => [cancel(timer), sendTo(({ self }) => self, sent, { delay: wait, id: timer })],
        () => cancel(() => timer),
        () => emit(({ context }) => ({ type: 'said', n: context.n })),
        () => (isChild ? count : log(({ context }) => context.n, label)),
        () => (isChild ? fuelled(sendParent({ type: 'up' })) : fuelled(toKid(forwardTo))),
        () => (isChild ? sendParent(sent, { delay: wait }) : fuelled(toKid((to) => sendTo(to, sent)))),
        () => fuelled(stopChild(id), spawnChild(src, { id, input: given, syncSnapshot })),
        () => fuelled(spawnChild(src, { id: ({ context }) => `${id}_${context.fuel}`, input: given })),
        () => fuelled(assign(({ spawn, context }) => void spawn(src, { input: { n: context.n, fuel: 0 } }))),
        () => fuelled(spawnChild(src, { input: given })),
        () => fuelled(spawnChild(src, { id: 'twin', input: given })),
        () => stopChild(`spawned${random.int(made)}`),
        () =>
          enqueueActions(({ enqueue, check: passes }) => {
            if (passes(check)) enqueue.assign({ n: ({ context }) => context.n + 3 });
            else enqueue.raise(sent, { delay: wait });
          }),
        () =>
          ({ context }) => {
            if (context.n % 7 === 6) throw new Error(label);
          },
      );
    };
    const actions = (label) =>
      Array.from({ length: random.int(2) }, () => {
        if (sometimes(1.5)) return special(label);
        if (isChild || random.chance(0.5))
          return ({ context, event, self }) => note(self, label, context.n, event.type);
        return { type: 'note', params: sometimes() ? ({ context }) => `${label} ${context.n}` : label };
      }).flat();

    const state = (id, depth) => {
      const node: any = { id, entry: actions(`enter ${id}`), exit: actions(`exit ${id}`), tags: id, on: {} };
      if (sometimes()) node.meta = { id };
      if (depth < 3 && sometimes()) node.route = {};
      nodes.push(node);
      if (depth === 0 || (id !== 'm' && random.chance(0.35))) return node;
      node.states = Object.fromEntries(['x', 'y'].map((key) => [key, state(id + key, depth - 1)]));
      const add = (key, more) => {
        node.states[key] = { id: id + key, ...more };
        nodes.push(node.states[key]);
      };
      if (sometimes()) add('last', { type: 'history', history: random.pick(['shallow', 'deep']) });
      if (random.chance(0.3)) return Object.assign(node, { type: 'parallel' });
      if (random.chance(id !== 'm' ? 0.2 : isChild ? 0.6 : 0.1))
        add('end', { type: 'final', output: random.pick([{ fixed: [1] }, ({ context }) => context.n]) });
      return Object.assign(node, {
        initial: sometimes(0.5) ? { target: 'x', actions: actions(`initial ${id}`) } : 'x',
      });
    };
    const root = state('m', isChild ? 2 : 3);
    // Targeting the root, or a history from inside, enters states without leaving them, which doubles their timers.
    const hasAfter = random.chance(0.75);
    const target = (from) => {
      const inside = ({ id, type }) => type === 'history' && (from.id.startsWith(id.slice(0, -4)) || from === root);
      const { id, type } = random.pick(hasAfter ? nodes.slice(1).filter((node) => !inside(node)) : nodes);
      return type === 'parallel' && random.chance(0.3) ? [`#${id}x`, `#${id}y`] : `#${id}`;
    };
    const way = (from, label) => ({
      target: random.chance(0.85) ? target(from) : undefined,
      reenter: (from !== root || !hasAfter) && random.chance(0.3),
      guard: sometimes() ? guard() : undefined,
      actions: actions(label),
    });
    /** A transition that the machine itself can set off. */
    const limited = (from, label, more = guard()) => ({
      ...way(from, label),
      guard: and([({ context }) => context.fuel > 0, more]),
      actions: [burn, ({ self, event }) => note(self, label, event.type, event.output, event.snapshot?.context)],
    });
    const open = () => true;
    for (const node of nodes.filter(({ on }) => on)) {
      for (const name of DESCRIPTORS) {
        if (!random.chance(name === '*' ? richness / 2 : 0.2)) continue;
        const label = `${name} in ${node.id}`;
        if (name === '*' || name === 'up') node.on[name] = limited(node, label, open);
        else if (sometimes(0.3)) node.on[name] = undefined;
        else
          node.on[name] = sometimes() ? [{ ...way(node, label), guard: guard() }, way(node, label)] : way(node, label);
      }
      if (sometimes(0.5)) node.always = limited(node, `always ${node.id}`);
      if (node.states && node !== root && random.chance(0.5)) node.onDone = limited(node, `done ${node.id}`, open);
      if (hasAfter && random.chance(0.3))
        node.after = { [random.pick([STEP_MS * 3, 'fixed', ...ownDelays])]: way(node, `after ${node.id}`) };
      if (!sometimes()) continue;
      node.invoke = { src: logic(), input: input(), ...(random.chance(0.5) && { id: `in${node.id}` }) };
      for (const key of ['onDone', 'onError', 'onSnapshot'])
        if (random.chance(key === 'onError' ? 0.9 : 0.5)) node.invoke[key] = limited(node, `${key} ${node.id}`, open);
    }
    if (!isChild && sometimes(3))
      root.on.respawn = {
        actions: [stopChild('kid'), spawnChild(logic(), { id: 'kid', systemId: 'kid', input: input() })],
      };
    if (!isChild && root.invoke) root.invoke.systemId = root.on.respawn || !hasAfter ? undefined : 'kid';
    const fuel = isChild ? 4 : 25;
    const context = random.chance(0.5) ? { n: 0, fuel, bag: [] } : ({ input }) => ({ n: input.n, fuel });
    return createMachine(
      { ...root, context, output: ({ event }) => event.output },
      {
        actors: { ...actors },
        actions: { count },
        guards: { odd: ({ context }) => context.n % 2 === 1 },
        delays: { fixed: STEP_MS * 2 },
      },
    );
  }

  actors.grandchild = build(true);
  actors.child = build(true);
  return { machine: build(false), code };
}
