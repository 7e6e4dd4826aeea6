import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { assign, cancel, createMachine, raise } from 'xstate';

const SEEDS = Number(process.env.SEEDS ?? 60);
const EVENTS = ['a', 'b', 'c'];

/** Mostly of what the engine can run without an actor, with now and then something that needs one. */
function randomObject(random, log: unknown[]) {
  const ids: string[] = [];
  const nodes: any[] = [];
  const action = (label: string) =>
    random.chance(0.75)
      ? random.pick([{ type: 'note', params: label }, 'roll', 'risk', cancel('later')])
      : random.pick([
          raise({ type: 'b' }, { delay: 'spell', id: 'later' }),
          assign({ n: ({ context }: any) => (context.n ?? 0) + 1 }),
          assign(({ event }) => ({ last: event.type })),
          assign({ kid: ({ context, spawn }: any) => context.kid ?? spawn('kid', { id: 'kid' }) }),
          ({ context, event }) => log.push([label, context.n, event.type]),
          ({ self }) => log.push(self.getSnapshot().value),
        ]);
  const actions = (label: string) => Array.from({ length: random.int(2) }, () => action(label));
  const state = (id: string, depth: number) => {
    const node: any = { id, entry: actions(`enter ${id}`), exit: actions(`exit ${id}`), on: {} };
    nodes.push(node);
    if (id !== 'm') ids.push(`#${id}`);
    if (depth === 0 || (id !== 'm' && random.chance(0.5))) return node;
    node.states = { x: state(`${id}x`, depth - 1), y: state(`${id}y`, depth - 1) };
    return Object.assign(node, random.chance(0.3) ? { type: 'parallel' } : { initial: random.pick(['x', 'y']) });
  };
  const root = state('m', 2);
  for (const node of nodes) {
    const way = () => ({ target: random.chance(0.8) ? random.pick(ids) : undefined, actions: actions(node.id) });
    for (const type of EVENTS) if (random.chance(0.3)) node.on[type] = way();
    if (random.chance(0.4)) node.after = { [random.pick(['spell', '2 steps'])]: way() };
  }
  const kid = createMachine({
    initial: 'a',
    states: { a: { after: { '1 step': { actions: 'roll', target: 'b' } } }, b: {} },
  });
  const context = random.chance(0.5) ? { n: 0, list: [] } : undefined;
  return defineObject({
    name: 'thing',
    vars: { luck: 0 },
    machine: createMachine({ ...root, context }).provide({ actors: { kid } } as any),
    delays: { spell: (me) => (me.game.random.chance(0.01) ? 'never' : me.game.random.int(1, 60)) },
    actions: {
      note: (me, event, label) => log.push([me.id, label, event.type, me.state]),
      roll(me) {
        me.vars.luck += me.game.random.int(9);
      },
      risk(me) {
        const roll = me.game.random.int(40);
        if (roll === 0) throw new Error('unlucky');
        if (roll === 1) me.destroy();
        if (roll === 2) log.push(me.actor.getSnapshot().value);
        if (roll === 3) me.send({ type: 'c' });
      },
    },
    // Whoever subscribes sends every transition XState's own way.
    on: { create: (me) => (me.game as any).watches && me.actor.subscribe(() => {}) },
  } as any);
}

function play(seed: number, watches: boolean) {
  const { random } = createGame({ objects: [], seed });
  const log: unknown[] = [];
  const Thing = randomObject(random, log);
  const game = Object.assign(createGame({ objects: [Thing], seed }), { watches });
  game.errors$.subscribe((error) => log.push(error.message));
  const all: any[] = [];
  let snapshot = game.snapshot();
  for (let step = 0; step < 30; step++) {
    if (step < 12) all.push(game.spawn(Thing));
    for (const me of game.all()) if (random.chance(0.4)) me.send({ type: random.pick(EVENTS) });
    game.step();
    log.push(game.hash());
    if (step === 8) snapshot = game.snapshot();
    if (step === 14) game.restore(snapshot);
    if (step === 18) random.pick(all).destroy();
  }
  const fork = game.fork();
  fork.errors$.subscribe(() => {});
  fork.step(5);
  const actors = all.map(({ actor }) => {
    const now = actor.getSnapshot();
    return [now.status, now.value, now.context.n, Object.keys(now.children), EVENTS.map((type) => now.can({ type }))];
  });
  return { log, actors, forked: fork.hash(), saved: game.save() };
}

test('an instance whose actor nobody has asked for goes as one that XState runs', () => {
  for (let seed = 0; seed < SEEDS; seed++) expect(play(seed, false), `seed ${seed}`).toEqual(play(seed, true));
});

test('an actor that is first asked for late is running, and is the same from then on', () => {
  const Door = defineObject({
    name: 'door',
    machine: createMachine({
      context: { knocks: 0 },
      initial: 'shut',
      states: {
        shut: { on: { knock: { actions: assign({ knocks: ({ context }) => context.knocks + 1 }) }, open: 'open' } },
        open: { after: { '3 steps': 'shut' } },
      },
    }),
  });
  const game = createGame({ objects: [Door] });
  const doors = [game.spawn(Door), game.spawn(Door)];
  for (const door of doors) for (const type of ['knock', 'knock', 'open']) door.send({ type });
  const { actor } = doors[1];
  const heard: unknown[] = [];
  actor.subscribe(({ value, context }) => heard.push([value, context.knocks]));
  game.step(3);
  actor.send({ type: 'knock' });
  expect(heard).toEqual([
    ['shut', 2],
    ['shut', 3],
  ]);
  expect(doors[1].actor).toBe(actor);
});
