import { createGame, defineObject, instanceOf } from 'tickstage';
import { expect, test } from 'vitest';
import { fromCallback, setup } from 'xstate';
import { seeds } from '../support/games.js';

// A game is described as data in which every state, delay, child and placing has a number of its own. The game logs
// those numbers, so that what a patched game does can be held to what the two descriptions say that it must.

const STEP_MS = 20;

function designer(random) {
  let last = 0;
  const uid = () => ++last;
  const after = () => ({ uid: uid(), steps: 20 + 3 * last + random.int(1) });
  const invoke = (depth) => ({
    uid: uid(),
    inline: random.chance(0.3),
    machine: depth > 0 && random.chance(0.5) ? state(1, 0) : null,
  });
  const some = (most, make) => Array.from({ length: random.int(most) }, make);
  const state = (depth, childDepth) => ({
    uid: uid(),
    afters: some(2, after),
    invokes: some(1, () => invoke(childDepth)),
    parallel: random.chance(0.3),
    states: depth > 0 ? some(2, () => state(depth - 1, childDepth)) : [],
  });
  const placing = () => ({ uid: uid(), x: last });
  return { uid, after, invoke, state, placing, some };
}

const statesIn = (state) => [
  state,
  ...state.states.flatMap(statesIn),
  ...state.invokes.flatMap(({ machine }) => (machine ? statesIn(machine) : [])),
];

const PATCHES = {
  addAfter: ({ state, design }) => state.afters.unshift(design.after()),
  removeAfter: ({ state }) => state.afters.pop(),
  retuneAfter: ({ state, design }) =>
    state.afters[0] && Object.assign(state.afters[0], { steps: design.after().steps }),
  replaceAfter: ({ state, design }) => state.afters.splice(0, 1, design.after()),
  addInvoke: ({ state, design }) => state.invokes.unshift({ ...design.invoke(1), inline: false }),
  removeInvoke: ({ state }) => state.invokes.shift(),
  replaceInvoke: ({ state, design }) => state.invokes.splice(0, 1, { ...design.invoke(1), inline: false }),
  addState: ({ state, design }) => state.states.push(design.state(1, 0)),
  flatten: ({ state }) => state.states.splice(0),
  removeRegion: ({ state }) => state.parallel && state.states.pop(),
  addField: ({ plan, design }) => Object.assign(plan.stats, { [`f${design.uid()}`]: 7 }),
  addPlacing: ({ room, design, random }) => room.splice(random.int(room.length), 0, design.placing()),
  removePlacing: ({ room, random }) => room.splice(random.int(room.length), 1),
  reorderPlacings: ({ room }) => room.reverse(),
};

function build(plan) {
  const log: [what: string, uid: number, step: number][] = [];
  const running = new Set();
  const actors = {};
  const note = (type, uid) => ({ type: 'note', params: [type, uid] });
  const configOf = (state, next?) => ({
    meta: state.uid,
    entry: note('entry', state.uid),
    on: next && { next },
    after: Object.fromEntries(state.afters.map(({ uid, steps }) => [steps * STEP_MS, { actions: note('after', uid) }])),
    invoke: state.invokes.map(({ uid, inline, machine }) => {
      const callback = fromCallback(({ self }) => {
        const key = `${instanceOf(self).id} ${uid}`;
        running.add(key);
        return () => running.delete(key);
      });
      actors[`a${uid}`] = machine ? machineOf(machine) : callback;
      return { src: inline ? actors[`a${uid}`] : `a${uid}` };
    }),
    ...(state.states.length > 0 && (state.parallel ? { type: 'parallel' } : { initial: `s${state.states[0].uid}` })),
    states: Object.fromEntries(
      state.states.map((inner, i) => [
        `s${inner.uid}`,
        configOf(inner, !state.parallel && state.states[i + 1] ? `s${state.states[i + 1].uid}` : undefined),
      ]),
    ),
  });
  const machineOf = (state) => {
    const config = { ...configOf(state), context: () => ({ stats: { ...plan.stats } }) };
    return setup({ actors: { ...actors } }).createMachine(config);
  };
  const Hero = defineObject({
    name: 'hero',
    persistent: true,
    vars: { stats: plan.stats },
    machine: machineOf(plan.root),
    actions: { note: (me, _, [what, uid]) => log.push([what, uid, me.game.stepCount]) },
  });
  const Coin = defineObject({ name: 'coin', vars: { uid: 0 } });
  const rooms = plan.rooms.map((placings, index) => ({
    name: `room${index}`,
    persistent: true,
    instances: placings.map(({ uid, x, hero }) => ({
      object: hero ? Hero : Coin,
      x,
      vars: { uid },
      ...(plan.hasIds && { id: uid }),
    })),
  }));
  return {
    game: createGame({ objects: [Hero, Coin], rooms, globals: { stats: plan.stats }, stepsPerSecond: 1000 / STEP_MS }),
    Hero,
    Coin,
    log,
    running,
  };
}

/** The numbers of an actor's active states, with its children's. */
function activeIn(actor) {
  const snapshot = actor.getSnapshot();
  return [...Object.values(snapshot.getMeta?.() ?? {}), ...Object.values(snapshot.children ?? {}).flatMap(activeIn)];
}

function tryPatch(seed) {
  const { random } = createGame({ objects: [], seed });
  const design = designer(random);
  const plan: any = {
    root: design.state(2, 1),
    stats: { hp: 1 },
    hasIds: random.chance(0.5),
    rooms: [0, 1].map(() => design.some(4, design.placing)),
  };
  plan.rooms[0].push({ ...design.placing(), hero: true });
  const old = build(plan);
  const collected = new Set();
  old.game.start();
  const hero = old.game.first(old.Hero);
  for (let step = random.int(1, 90); step > 0; step--) {
    if (random.chance(0.03)) hero.send({ type: 'next' });
    if (random.chance(0.05)) old.game.gotoRoom(`room${random.int(1)}`);
    const coin = random.chance(0.04) && old.game.first(old.Coin);
    if (coin) collected.add(coin.vars.uid);
    if (coin) coin.destroy();
    old.game.step();
  }
  const savedAt = old.game.stepCount;
  const wasActive = activeIn(hero.actor);

  const patched = structuredClone(plan);
  const touched = new Set();
  for (let count = random.int(1, 4); count > 0; count--) {
    const [state, room] = [random.pick(statesIn(patched.root)), random.pick(patched.rooms)];
    // Removing a state and adding another beside it looks like a rename, which is refused.
    if (!touched.has(state)) PATCHES[random.pick(Object.keys(PATCHES))]({ plan: patched, state, room, design, random });
    touched.add(state);
  }
  const { game, Hero, Coin, log, running } = build(patched);
  game.load(old.game.save());
  const me = game.first(Hero);
  const active = activeIn(me.actor);
  const states = statesIn(patched.root).filter(({ uid }) => active.includes(uid));
  const sorted = (list) => [...list].map(String).sort();

  const kept = statesIn(patched.root).filter(({ uid }) => wasActive.includes(uid));
  expect(active, 'the states that still exist stay active').toEqual(expect.arrayContaining(kept.map(({ uid }) => uid)));
  const entered = active.filter((uid) => !wasActive.includes(uid));
  expect(sorted(log.map(([, uid]) => uid)), 'new states, and only those, are entered').toEqual(sorted(entered));
  const invokes = states.flatMap((state) => state.invokes);
  expect(sorted(running), 'what is invoked runs').toEqual(
    sorted(invokes.flatMap(({ uid, machine }) => (machine ? [] : `${me.id} ${uid}`))),
  );
  expect(active).toEqual(expect.arrayContaining(invokes.flatMap(({ machine }) => machine?.uid ?? [])));
  expect([me.vars.stats, game.globals.stats, me.actor.getSnapshot().context.stats]).toEqual(
    Array(3).fill(patched.stats),
  );

  const oldAfters = new Map(
    statesIn(plan.root).flatMap((state) => state.afters.map((after) => [after.uid, after.steps])),
  );
  const due = states.flatMap((state) =>
    state.afters.flatMap(({ uid, steps }) => {
      const since = old.log.findLast(([what, which]) => what === 'entry' && which === state.uid)?.[2];
      const at = oldAfters.has(uid) && wasActive.includes(state.uid) ? since + oldAfters.get(uid) : savedAt + steps;
      return at > savedAt ? `${uid} ${at}` : [];
    }),
  );
  log.length = 0;
  game.step(30 + 3 * design.uid(), { draw: false });
  expect(sorted(log.map(([, uid, step]) => `${uid} ${step}`)), 'each delay ends on time').toEqual(sorted(due));

  for (const [index, placings] of patched.rooms.entries()) {
    game.gotoRoom(`room${index}`);
    game.step();
    const wanted = placings.filter(({ uid, hero }) => !hero && !collected.has(uid)).map(({ uid }) => uid);
    // Without ids, one coin gone and another come is one that has moved.
    const hasSwap =
      plan.rooms[index].some(({ uid }) => !placings.some((each) => each.uid === uid)) &&
      placings.some(({ uid }) => !plan.rooms[index].some((each) => each.uid === uid));
    if (plan.hasIds || !hasSwap)
      expect(sorted(game.all(Coin).map(({ vars }) => vars.uid)), 'the coins').toEqual(sorted(wanted));
    expect(game.count(Hero)).toBe(1);
  }
  return due.length + entered.length;
}

test('a save of a random game goes on in a random patch of it as the two descriptions say', { timeout: 0 }, () => {
  let checked = 0;
  for (const seed of seeds(150)) {
    try {
      checked += tryPatch(seed);
    } catch (error) {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    }
  }
  expect(checked).toBeGreaterThan(200);
});
