import fc from 'fast-check';
import { createGame, defineObject, record } from 'tickstage';
import { expect, test } from 'vitest';
import { assign, cancel, createMachine, raise, sendParent, sendTo } from 'xstate';

const EVENTS = ['ping', 'pong', 'tag.shout', 'alarm.bell', 'pressed.fire', 'tweenEnd.slide', 'collisionStart.*'];

// Timers that lead to more timers have ids, or their number would double with each round.
const DEEDS = {
  alarm: (me, n) => me.setAlarm('bell', n),
  later: (me, n) => me.sendLater({ type: 'ping' }, n * 0.013, 'seconds', { loop: n % 2 === 0, id: `later${n % 2}` }),
  cancel: (me) => me.cancel('later0'),
  source(me, n) {
    me.game.timeSource(`source${n}`)?.destroy();
    me.game
      .createTimeSource({
        name: `source${n}`,
        period: n * 0.021,
        units: 'seconds',
        reps: 3,
        expiry: 'nearest',
        target: me,
        event: { type: 'pong' },
      })
      .start();
  },
  tween: (me, n) => me.tween({ x: me.game.random.float(60) }, n, 'steps', { ease: 'backInOut', id: 'slide' }),
  timeline: (me, n) => me.startTimeline('beat', { speed: n / 4, loop: true }),
  move: (me, n) => Object.assign(me, { direction: n * 37, speed: n / 3, friction: 0.1 }),
  spawn(me, n) {
    if (me.game.globals.spawned++ >= me.game.stepCount / 6) me.game.globals.spawned--;
    else me.vars.friend = me.game.spawn(me.object, { x: n * 5, owner: n > 6 ? me : undefined });
  },
  poke: (me) => me.vars.friend?.sendLater({ type: 'pong' }, 1, 'steps', { id: 'poke' }),
  nap: (me, n) => (n % 2 ? me.vars.friend?.deactivate() : me.game.activateAll()),
  kill: (me) => me.vars.friend?.destroy(),
  shout: (me) => me.sendLater({ type: 'shout' }, 2, 'steps', { id: 'shout' }),
  travel: (me, n) => n > 7 && me.game.gotoRoom(n % 2 ? 'first' : 'second'),
  freeze: (me, n) => n > 7 && me.game.freeze(2),
};

/** Builds a machine from a seed. Its actions all go through the object's `act`. */
function randomMachine(random, isChild = false) {
  const act = () => ({ type: 'act', params: [random.pick(Object.keys(DEEDS)), random.int(1, 9)] });
  const way = (targets) => ({
    target: random.pick(targets),
    reenter: true,
    actions: [act(), assign({ n: ({ context }) => context.n + 1 })],
  });
  const state = (depth, siblings) => {
    const node: any = { entry: [act()], exit: random.chance(0.3) ? act() : [], on: {}, after: {} };
    if (siblings.length > 0) {
      for (let i = random.int(2); i > 0; i--) node.on[random.pick(EVENTS)] = way(siblings);
      for (let i = random.int(2); i > 0; i--)
        node.after[random.pick([random.int(10, 300), `${random.int(1, 12)} steps`])] = way(siblings);
    }
    if (random.chance(0.2))
      node.entry.push(cancel('again'), raise({ type: 'ping' }, { id: 'again', delay: random.int(20, 200) }));
    if (isChild && random.chance(0.4)) node.entry.push(sendParent({ type: 'pong' }, { delay: random.int(20, 90) }));
    if (!isChild && random.chance(0.2)) {
      const id = `child${random.int(1e6)}`;
      node.invoke = { id, src: randomMachine(random, true) };
      node.on.ping ??= { actions: sendTo(id, { type: 'ping' }, { delay: 30 }) };
    }
    if (depth === 0 || (siblings.length > 0 && random.chance(0.4))) return node;
    if (random.chance(0.35))
      return { ...node, type: 'parallel', states: { p: state(depth - 1, []), q: state(depth - 1, []) } };
    const inner = () => state(depth - 1, ['a', 'b', 'c']);
    const states = { a: inner(), b: inner(), c: inner() };
    if (states.a.initial) {
      states.a.states.last = { type: 'history', history: random.pick(['shallow', 'deep']) };
      states.b.after[random.int(10, 99)] = 'a.last';
    }
    return { ...node, initial: 'a', states };
  };
  return createMachine({ context: { n: 0 }, ...state(isChild ? 1 : 3, []) });
}

/** Returns a maker of one random game, and of the log of all that it does. */
function randomGame(seed) {
  const { random } = createGame({ objects: [], seed });
  const blueprints = ['ant', 'bee'].map((name) => ({
    name,
    machine: randomMachine(random),
    persistent: random.chance(0.3),
    runsWhilePaused: random.chance(0.3),
  }));
  const persistent = random.chance(0.5);
  return () => {
    const log: string[] = [];
    const note = (me, { type }, what = '') =>
      log.push(
        `${me.game.stepCount} ${me.id} ${type} ${what} ${me.x} ${JSON.stringify(me.state)} ${me.vars.friend?.x}`,
      );
    const objects = blueprints.map((blueprint) =>
      defineObject({
        ...blueprint,
        mask: { width: 10, height: 10 },
        actions: {
          act(me, event, [deed, n]) {
            note(me, event, deed);
            DEEDS[deed](me, n);
          },
        },
        on: {
          shout: (me) => me.game.broadcast('shout', me),
          'collisionEnd.*': note,
          destroy: note,
          roomStart: note,
          pong: note,
        },
      }),
    );
    const instances = objects.map((object, i) => ({ object, x: i * 8 }));
    const game = createGame({
      objects,
      seed,
      rooms: [
        { name: 'first', instances, persistent },
        { name: 'second', instances },
      ],
      timelines: [
        { name: 'beat', moments: { 2: (me) => note(me, { type: 'moment' }), 9: (me) => me.send({ type: 'ping' }) } },
      ],
      input: { fire: 'Space' },
      globals: { spawned: 0 },
    });
    game.start();
    return { game, log };
  };
}

function advance(game, until) {
  while (game.stepCount < until) {
    const step = game.stepCount;
    if (step % 13 === 3) game.input.tap('Space');
    if (step % 17 === 5) game.all().at(-1)?.send({ type: 'ping' });
    if (step % 40 === 30) game.pause();
    if (step % 40 === 34) game.resume();
    game.step();
  }
}

const STEPS = 90;

test('random games that are saved and loaded at random steps do what unbroken ones do', () => {
  let deeds = 0;
  const property = fc.property(
    fc.nat(),
    fc.uniqueArray(fc.nat(STEPS), { minLength: 1, maxLength: 4 }),
    (seed, stops) => {
      const make = randomGame(seed);
      const unbroken = make();
      advance(unbroken.game, STEPS);
      let run = make();
      const log: string[] = [];
      for (const stop of stops.toSorted((a, b) => a - b)) {
        advance(run.game, stop);
        log.push(...run.log);
        const save = run.game.save();
        run = make();
        run.log.length = 0;
        run.game.load(save);
      }
      advance(run.game, STEPS);
      expect([...log, ...run.log]).toEqual(unbroken.log);
      expect(run.game.hash()).toBe(unbroken.game.hash());
      deeds += unbroken.log.length;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
  expect(deeds).toBeGreaterThan(10_000);
});

test('random games seek to any step, and then do again what they did', () => {
  const property = fc.property(
    fc.nat(),
    fc.array(fc.nat(STEPS - 1), { minLength: 1, maxLength: 4 }),
    (seed, targets) => {
      const { game, log } = randomGame(seed)();
      const recording = record(game, { keyframeEvery: 25 });
      const past = [{ hash: game.hash(), logged: log.length }];
      for (let step = 1; step <= STEPS; step++) {
        advance(game, step);
        past.push({ hash: game.hash(), logged: log.length });
      }
      const whole = [...log];
      for (const target of targets) {
        recording.seek(target);
        expect(game.hash()).toBe(past[target].hash);
      }
      log.length = 0;
      const from = game.stepCount;
      game.step(STEPS - from);
      expect(log).toEqual(whole.slice(past[from].logged));
    },
  );
  fc.assert(property, { seed: 2, numRuns: 20 });
});
