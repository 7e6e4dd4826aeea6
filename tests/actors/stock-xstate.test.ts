import { createGame, defineObject } from 'tickstage';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createActor, createMachine, raise } from 'xstate';
import { alone, settlePromises } from '../support/games.js';
import { EVENTS, randomMachine, STEP_MS } from './random-machine.js';

const SEEDS = Number(process.env.SEEDS ?? 100);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const STEPS = 30;

/** XState's `SimulatedClock` fires timers that are due together in no fixed order; real timers keep theirs. */
function orderedClock() {
  const timers = new Map<object, { due: number; fire: () => void }>();
  let now = 0;
  return {
    setTimeout(fire, ms) {
      const timer = { due: now + ms, fire };
      timers.set(timer, timer);
      return timer;
    },
    timers,
    clearTimeout: (timer) => timers.delete(timer),
    step() {
      now += STEP_MS;
      for (const timer of [...timers.values()]) if (timer.due <= now && timers.delete(timer)) timer.fire();
    },
  };
}

/** Session ids are numbered differently, and show as the ids of children that have none. */
const plain = (text: string) => text.replace(/\b(x|\d+):\d+|thing-\d+/g, 'ID');

function describeSnapshot(snapshot): unknown {
  const { value, context, status, output, error, tags, children = {}, historyValue = {} } = snapshot;
  if (status === 'error') return [status, String(error)];
  return [
    [value, context, status, output, tags && [...tags], snapshot.getMeta?.()],
    Object.entries<any>(historyValue).map(([id, nodes]) => [id, nodes.map((node) => node.id)]),
    Object.entries<any>(children).map(([key, child]) => [key, describeSnapshot(child.getSnapshot())]),
  ];
}

/** One actor under test, and all that it has done since it was last compared. */
class Side {
  log: string[] = [];
  /** Settles the promises that it has invoked. */
  promises: (() => void)[] = [];
  actor: any;

  note = (...parts: unknown[]) => void this.log.push(plain(JSON.stringify(parts)));

  attach(actor, watched: boolean) {
    this.actor = actor;
    actor.system._logger = actor._actorScope.logger = this.note;
    actor.on('*', (event) => this.note('emitted', event));
    if (!watched) return;
    actor.subscribe({
      next: (snapshot) => this.note('next', describeSnapshot(snapshot)),
      error: (error) => this.note('error', String(error)),
      complete: () => this.note('complete'),
    });
    actor.system.inspect(({ type, actorRef, sourceRef, event, action }) => {
      this.note(type, actorRef.id, sourceRef?.id, event?.type, action?.type);
    });
  }

  take() {
    const snapshot = this.actor.getSnapshot();
    const active = snapshot.status === 'active';
    const can = active && EVENTS.map((type) => snapshot.can({ type, n: 1 }));
    const names = active && Object.keys(this.actor.system.getAll());
    return { log: this.log.splice(0), state: plain(JSON.stringify([describeSnapshot(snapshot), can, names])) };
  }
}

async function compare(seed: number): Promise<number> {
  const { random } = createGame({ objects: [], seed });
  const sides = new Map<unknown, Side>();
  const { machine, code } = randomMachine(random, (self) => sides.get(self.system) as Side);
  // Half of the games have the object implement the names. Its code runs at once on the way into the initial state.
  const named = random.chance(0.5);
  const stock = machine.provide(code);
  const asObjectCode = (sort) =>
    Object.fromEntries(
      Object.entries<any>(code[sort]).map(([name, run]) => [
        name,
        (me, event, params) => run({ event, self: me.actor }, params),
      ]),
    );
  const Thing = defineObject({
    name: 'thing',
    machine: named ? machine : stock,
    ...(named && { actions: asObjectCode('actions'), guards: asObjectCode('guards'), delays: asObjectCode('delays') }),
    on: {
      create(me: any) {
        const side = new Side();
        sides.set(me.actor.system, side);
        side.attach(me.actor, me.vars.watched);
      },
    },
  } as any);
  const game = createGame({ objects: [Thing], stepsPerSecond: 1000 / STEP_MS });
  game.errors$.subscribe(() => {});
  const pairs = [false, false, true].map((watched) => {
    const vars = { watched, n: random.int(3) };
    const clock = orderedClock();
    const theirs = new Side();
    const actor = createActor(stock, { clock, input: vars, logger: theirs.note });
    sides.set(actor.system, theirs);
    theirs.attach(actor, watched);
    // The one difference: XState leaves the children of a failed machine running, and the engine stops them.
    const { scheduler } = actor.system as any;
    const { cancelAll } = scheduler;
    scheduler.cancelAll = (ended) => {
      cancelAll(ended);
      const { status, children = {} } = ended.getSnapshot();
      if (status === 'error' && ended !== actor) for (const child of Object.values<any>(children)) child._stop();
    };
    actor.subscribe({ error: () => Object.assign(theirs, { note: () => {} }) });
    actor.start();
    const me = game.spawn(Thing, { vars });
    return { me, clock, theirs, ours: sides.get(me.actor.system) as Side, over: false };
  });
  let compared = 0;
  const check = (pair: (typeof pairs)[number], when: string) => {
    const [ours, theirs] = [pair.ours.take(), pair.theirs.take()];
    const { status } = pair.theirs.actor.getSnapshot();
    pair.over = status !== 'active';
    if (when === 'start') {
      // Under createActor, nobody can inspect this much from outside.
      const early = /^\["@xstate\.(actor|microstep)"/;
      for (const side of [ours, theirs]) side.log = side.log.filter((line) => !early.test(line));
      // The object's first actions come before its children start, so if one throws, none does.
      if (named && status === 'error') for (const side of [ours, theirs]) side.log = [];
      if (named) for (const side of [ours, theirs]) side.log.sort();
    }
    if (pair.over) {
      // What is left of its children then is stopped by the engine alone.
      const cleanUp = status === 'error' ? /^\["(@xstate|stop)/ : /^\["@xstate.*"xstate\.stop"|^\["stop/;
      for (const side of [ours, theirs]) side.log = side.log.filter((line) => !cleanUp.test(line));
    }
    expect(ours, `seed ${seed}, ${when}`).toEqual(theirs);
    expect([pair.me.faulted, pair.me.exists], `seed ${seed}, ${when}`).toEqual([status === 'error', status !== 'done']);
    compared += ours.log.length;
    // Delayed events that each cause several more would grow without bound.
    if (pair.clock.timers.size < 100) return;
    pair.over = true;
    pair.me.destroy();
  };
  const running = () => pairs.filter(({ over }) => !over);
  for (const pair of pairs) check(pair, 'start');
  for (let step = 1; step <= STEPS; step++) {
    game.step();
    for (const pair of running()) {
      pair.clock.step();
      check(pair, `step ${step}`);
    }
    for (const pair of running()) {
      const event = { type: random.pick(EVENTS), n: random.int(3), to: random.pick(['#mx', '#my', '#mxy']) };
      (random.chance(0.5) ? pair.me : pair.me.actor).send(event);
      pair.theirs.actor.send(event);
      check(pair, `${event.type} after step ${step}`);
    }
    if (running().every(({ ours }) => ours.promises.length === 0) || random.chance(0.5)) continue;
    // A result waits for the start of the next step, which is where it is compared.
    for (const { ours, theirs } of running()) for (const { promises } of [ours, theirs]) promises.shift()?.();
    await settlePromises();
  }
  return compared;
}

test(
  'on random machines, snapshots, effects, notifications and their order equal those of stock XState',
  async () => {
    // XState warns of events that reach a stopped child.
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    let compared = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      compared += await compare(seed).catch((error) => {
        console.error(`Run this seed alone with FIRST_SEED=${seed} SEEDS=1.`);
        throw error;
      });
      warn.mockClear();
    }
    expect(compared).toBeGreaterThanOrEqual(SEEDS < 50 ? 0 : SEEDS * 200);
  },
  120_000 + SEEDS * 1000,
);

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

test('a state that a raised event leads through is entered every time', () => {
  const entered = vi.fn();
  const states = {
    a: { on: { go: 'through' } },
    through: { entry: [entered, raise({ type: 'on' })], on: { on: 'a' } },
  };
  const me = alone({ machine: createMachine({ initial: 'a', states }) });
  for (let i = 0; i < 3; i++) me.send({ type: 'go' });
  expect(entered).toHaveBeenCalledTimes(3);
});
