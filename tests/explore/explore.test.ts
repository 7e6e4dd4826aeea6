import { createGame, createSaveSlots, defineObject, replay } from 'tickstage';
import { explore, mergeReports, problemsOf, readReport, reportPage, writeReport } from 'tickstage/explore';
import { fromSequence, sequences } from 'tickstage/sequences';
import { describe, expect, test } from 'vitest';
import { createMachine, fromPromise, setup } from 'xstate';
import { fighter, gunner } from '../../bench/planted/action.js';
import { crates } from '../../bench/planted/grids.js';
import { oneOfEach } from '../../bench/planted/kit.js';
import { shop } from '../../bench/planted/pages.js';

const input = { a: 'KeyA', b: 'KeyB' };
const gameOf =
  (config, options = {}) =>
  () =>
    oneOfEach({ objects: [defineObject({ name: 'thing', ...config })], input, globals: { won: false }, ...options });
const goals = { won: (game) => game.globals.won };

function untilProblem() {
  const stop = new AbortController();
  return { steps: 50_000, signal: stop.signal, onProgress: ({ problems }) => problems > 0 && stop.abort() };
}

/** The game after the recording, and what it reported on the way. */
function replayed(game, { recording, step }) {
  const errors: string[] = [];
  game.errors$.subscribe((error) => errors.push(error.message));
  replay(game, recording);
  game.step(step);
  return { game, errors };
}

describe('findings', () => {
  test('a fault behind ten inputs comes once, with a recording of no more than those', async () => {
    const { faults } = await explore(() => fighter.make(false), untilProblem());
    expect(faults).toHaveLength(1);
    expect(faults[0].inputs.length).toBeLessThanOrEqual(10);
    expect(replayed(fighter.make(false), faults[0]).errors).toEqual([faults[0].error.message]);
  });

  test('it clicks its way to a broken invariant', async () => {
    const { broken } = await explore(() => shop.make(false), { ...shop.options, ...untilProblem() });
    expect(broken.solvent.inputs.at(-1)).toMatch(/click sword/);
    expect(replayed(shop.make(false), broken.solvent).game.globals.gold).toBeLessThan(0);
  });

  test('a fault in a draw handler is found, and replays', async () => {
    const make = gameOf({
      vars: { n: 0 },
      on: { 'pressed.a': (me) => me.vars.n++, draw: (me, gfx) => me.vars.n === 3 && gfx.sprite('ghost', 0, 0) },
    });
    const { faults } = await explore(make, { steps: 500 });
    expect(replayed(make(), faults[0]).errors).toEqual([expect.stringContaining('ghost')]);
  });

  test('a long way loses the buttons that change nothing', async () => {
    // Trying each of its hundreds of moves to the end would take more steps than shrinking has.
    const step = (me) => (me.x += me.game.input.axis('a', 'b'));
    const make = gameOf({ on: { step } }, { input: { ...input, c: 'KeyC', d: 'KeyD' } });
    const { broken } = await explore(make, {
      invariants: { near: (game) => game.all()[0].x < 2500 },
      ...untilProblem(),
    });
    expect(broken.near.inputs.filter((words) => /\b[cd]\b/.test(words))).toEqual([]);
    expect(replayed(make(), broken.near).game.all()[0].x).toBe(2500);
  });

  test('it plays every player', async () => {
    const step = ({ game }) => (game.globals.won ||= game.inputs[0].held('a') && game.inputs[1].held('b'));
    const make = gameOf({ on: { step } }, { players: 2 });
    const report = await explore(make, { goals, steps: 1500 });
    expect(report.goals.won.inputs).toEqual(['step 1: player 0 a + player 1 b']);
    expect(replayed(make(), report.goals.won).game.globals.won).toBe(true);
  });

  test("it sends the user's events, leaves out actions, and waits for promises", async () => {
    const machine = setup({ actors: { ask: fromPromise(async () => 1) } }).createMachine({
      initial: 'idle',
      states: {
        idle: { on: { ask: 'asking', 'pressed.a': 'cheated' } },
        asking: { invoke: { src: 'ask', onDone: 'told' } },
        told: { on: { 'tag.thanks': 'glad' } },
        glad: {},
        cheated: {},
      },
    });
    const events = { ask: { to: 'thing', event: { type: 'ask' } }, thank: (game) => game.broadcast('thanks') };
    const glad = (game) => game.all()[0].matches('glad');
    const make = gameOf({ machine });
    const report = await explore(make, { events, without: ['a'], goals: { glad }, steps: 1000 });
    expect(report.unreached.states).toEqual(['thing.cheated']);
    expect(glad(replayed(make(), report.goals.glad).game)).toBe(true);
  });

  test('a key of the user’s leads it where its own does not', async () => {
    // It reads no angle by itself, and the step count rules out trying everything.
    const CODE = 'abbabaabbaababbabaababbaabbabaab';
    const press = (letter) => (me) =>
      (me.angle = me.game.stepCount > 0 && CODE[me.angle] === letter ? me.angle + 1 : 0);
    const options = { goals: { far: (game) => game.all()[0].angle === CODE.length }, steps: 8000 };
    const make = gameOf({ on: { 'pressed.a': press('a'), 'pressed.b': press('b') } });
    expect((await explore(make, options)).unreached.goals).toEqual(['far']);
    expect((await explore(make, { ...options, key: (game) => game.all()[0].angle })).unreached.goals).toEqual([]);
  });
});

describe('coverage', () => {
  const machine = createMachine({
    initial: 'born',
    states: {
      born: { always: 'idle' },
      idle: { on: { 'pressed.a': 'passing', never: 'guarded' } },
      passing: { always: 'idle', entry: 'shout' },
      guarded: {},
      orphan: {},
    },
  });
  const make = (on = {}) => {
    const Thing = defineObject({ name: 'thing', machine, on, actions: { shout: (me) => me.game.broadcast('hey') } });
    const rooms = [{ name: 'here', instances: [{ object: Thing }] }, { name: 'there' }];
    return () => createGame({ objects: [Thing], rooms, input });
  };

  test('counts states that are only passed through, and proves the rest unreachable in a small game', async () => {
    const report = await explore(make(), { steps: 2000 });
    expect(report).toMatchObject({
      exhaustive: true,
      unreached: {
        states: ['thing.guarded', 'thing.orphan'],
        transitions: ['thing.idle: never → guarded'],
        rooms: ['there'],
      },
      unreachable: ['thing.guarded', 'thing.orphan'],
      unheard: ['hey'],
    });
  });

  test.each([
    ['the step count', { step: (me) => me.game.stepCount === 1e6 && me.send({ type: 'never' }) }],
    ['the place of the pointer', { step: (me) => me.game.input.pointer.x === 1.25 && me.send({ type: 'never' }) }],
  ])('where rules read %s, only the state that no transition leads to is certain', async (_, on) => {
    expect(await explore(make(on), { steps: 2000 })).toMatchObject({
      exhaustive: false,
      unreachable: ['thing.orphan'],
    });
  });
});

test('a state behind an action that was left out is not called unreachable', async () => {
  const machine = createMachine({ initial: 'fair', states: { fair: { on: { 'pressed.a': 'cheat' } }, cheat: {} } });
  expect(await explore(gameOf({ machine }), { steps: 1000, without: ['a'] })).toMatchObject({
    exhaustive: true,
    unreachable: [],
  });
});

test("the machine inside a sequence is not among the game's statecharts", async () => {
  const states = { busy: { invoke: { src: fromSequence([{ wait: 2 }]), onDone: 'idle' } }, idle: {} };
  const make = gameOf({ machine: createMachine({ initial: 'busy', states }) }, { plugins: [sequences] });
  expect((await explore(make, { steps: 20 })).coverage.charts.map(({ name }) => name)).toEqual(['thing']);
});

test('a first room that play leaves for good counts as reached', async () => {
  const Door = defineObject({ name: 'door', on: { step: (me) => me.game.gotoRoom('level') } });
  const rooms = [{ name: 'title', instances: [{ object: Door }] }, { name: 'level' }];
  expect((await explore(() => createGame({ objects: [Door], rooms }), { steps: 50 })).unreached.rooms).toEqual([]);
});

describe('dead ends', () => {
  test('one is proved, with the input that lost the game, and its mended twin has none', async () => {
    const [bad, good] = await Promise.all(
      [false, true].map((is) => explore(() => crates.make(is), { ...crates.options, steps: 12_000 })),
    );
    expect(bad.deadEnds).toMatchObject([{ proved: true, lastInput: expect.stringContaining('up') }]);
    expect(replayed(crates.make(false), bad.deadEnds[0]).game.globals.crate).toBe('2,0');
    expect(good).toMatchObject({ exhaustive: true, deadEnds: [] });
  });

  test('a key spent on the wrong door is blamed, though the game is too large to know whole', async () => {
    const mask = { width: 16, height: 16 };
    const Door = defineObject({ name: 'door', mask });
    const Hero = defineObject({
      name: 'hero',
      mask,
      on: {
        step(me) {
          const { input, globals } = me.game;
          // Reading the step count rules out a proof.
          const x = me.x + (me.game.stepCount && input.axis('a', 'b') * 4);
          const door = me.instancePlace(x, 0, Door);
          if (door && globals.keys-- > 0) door.destroy();
          if (!door) me.x = Math.max(0, x);
          Object.assign(globals, { keys: Math.max(0, globals.keys), won: me.x > 380 });
        },
      },
    });
    const instances = [
      { object: Hero, x: 200 },
      { object: Door, x: 100 },
      { object: Door, x: 300 },
    ];
    const make = () =>
      createGame({ objects: [Hero, Door], rooms: [{ name: 'hall', instances }], input, globals: { keys: 1 } });
    const { deadEnds } = await explore(make, { goals, steps: 15_000 });
    expect(deadEnds).toMatchObject([{ proved: false, lastInput: expect.stringContaining(': a') }]);
    expect(
      replayed(make(), deadEnds[0])
        .game.all(Door)
        .map(({ x }) => x),
    ).toEqual([300]);
  });

  const trap = (on, pit = {}) =>
    gameOf({
      machine: createMachine({ initial: 'free', states: { free: { on: { 'pressed.b': 'pit' } }, pit } }),
      on,
      during: { free: { 'pressed.a': (me) => (me.game.globals.won = true) } },
    });

  test('a fault in one does not move the blame to a later input, and leaves it unproved', async () => {
    const pit = { initial: 'top', states: { top: { on: { 'pressed.b': 'bottom' } }, bottom: {} } };
    const slip = (me) => me.matches('pit.top') && JSON.parse('{');
    const { deadEnds } = await explore(trap({ 'pressed.a': slip }, pit), { goals, steps: 600 });
    expect(deadEnds).toMatchObject([{ proved: false, lastInput: 'step 1: b' }]);
  });

  const win = (me) => (me.game.globals.won = true);
  const lid = {
    mask: { x: 1, y: 1, width: 98, height: 98 },
    on: { 'pointer.down': (me) => me.game.input.consumePointer() },
  };
  test.each([
    ['is covered', { width: 100, height: 100 }, [defineObject({ name: 'lid', ...lid })]],
    ['is off the screen', { x: -99, width: 100, height: 10 }, []],
  ])('none is proved where the middle of a target %s', async (_, mask, others) => {
    const objects = [defineObject({ name: 'button', mask, on: { 'pointer.down': win } }), ...others];
    const report = await explore(gameOf({}, { objects }), { goals, steps: 400 });
    expect([report.exhaustive, problemsOf(report)]).toEqual([false, []]);
  });

  test('none is proved in a game that it has won with input that proofs leave out', async () => {
    const step = (me) => me.game.input.pressed('a') && me.game.input.released('a') && win(me);
    const report = await explore(gameOf({ on: { step } }), { goals, steps: 800 });
    expect([report.unreached.goals, problemsOf(report)]).toEqual([[], []]);
  });

  test('one is only suspected where time goes on counting', async () => {
    const { deadEnds, ...rest } = await explore(trap({ step: (me) => (me.x += 1e-6) }), { goals, steps: 2000 });
    expect(deadEnds).toMatchObject([{ proved: false, lastInput: 'step 1: b', situation: 'room room; thing.pit' }]);
    expect(problemsOf({ deadEnds, ...rest })).toEqual([]);
  });

  test.each([
    ['a long wait', {}, { after: { '900 steps': 'free' } }],
    [
      'holding both buttons',
      { step: (me) => me.game.input.held('a') && me.game.input.held('b') && me.send({ type: 'out' }) },
      { on: { out: 'free' } },
    ],
  ])('a pit that %s gets out of is none', async (_, on, pit) => {
    expect((await explore(trap(on, pit), { goals, steps: 3000 })).deadEnds).toEqual([]);
  });
});

describe('a game that is not deterministic', () => {
  test('is told where', async () => {
    const make = gameOf({
      vars: { n: 0, luck: 0 },
      on: { 'pressed.a': ({ vars }) => (vars.luck = ++vars.n < 9 ? 0 : Math.random()) },
    });
    await expect(explore(make, { steps: 2000 })).rejects.toMatchObject({
      code: 'not-deterministic',
      message: expect.stringMatching(/in step \d+: vars.luck of "thing" 1 .* Math.random/),
    });
  });

  test('also if it keeps state in a closure', async () => {
    const make = () => {
      let presses = 0;
      return gameOf({ on: { 'pressed.a': (me) => (me.x = ++presses) } })();
    };
    await expect(explore(make, { steps: 2000 })).rejects.toThrow(/x of "thing" 1 .* restored/);
  });
});

test('a game that loads from a slot is told to leave that action out', async () => {
  const make = () => {
    const game = gameOf({ on: { 'pressed.a': () => slots.load('quick').catch(() => {}) } })();
    const slots = createSaveSlots(game);
    slots.save('quick');
    return game;
  };
  await expect(explore(make, { steps: 500 })).rejects.toThrow(/loaded a save .* "without"/);
  expect((await explore(make, { steps: 500, without: ['a'] })).faults).toEqual([]);
});

describe('reports', () => {
  const run = (options) => explore(() => gunner.make(true), { steps: 2500, ...options });

  test('the same seed and steps give the same one, and another seed another', async () => {
    const [first, again, other] = [
      await run({ seed: 1 }),
      await run({ seed: 1, onProgress() {} }),
      await run({ seed: 2 }),
    ];
    expect(writeReport(again)).toBe(writeReport(first));
    expect(other.frontier).not.toBe(first.frontier);
  });

  test('it keeps within maxBytes', async () => {
    const make = gameOf({ on: { step: (me) => (me.x += me.game.input.axis('a', 'b') * 17) } });
    expect((await explore(make, { steps: 40_000 })).bytes).toBeGreaterThan(2 ** 20);
    expect((await explore(make, { steps: 40_000, maxBytes: 2 ** 20 })).bytes).toBeLessThanOrEqual(2 ** 20);
  });

  test('a search that is stopped can be resumed, and finds its faults anew in the game as it is then', async () => {
    const stopped = await explore(() => fighter.make(false), untilProblem());
    expect(stopped.steps).toBeLessThan(50_000);
    const options = { resume: readReport(writeReport(stopped)), steps: stopped.steps + 10 };
    expect(await explore(() => fighter.make(false), options)).toMatchObject({ steps: options.steps, faults: [{}] });
    expect((await explore(() => fighter.make(true), options)).faults).toEqual([]);
  });

  test('a search that is stopped early takes no longer to end for having had many steps to go', async () => {
    const stepsWith = async (steps) => {
      let played = 0;
      const stop = new AbortController();
      const far = (game) => ++played > 0 && game.all()[0].x > 400;
      const make = gameOf({ on: { step: (me) => (me.x += me.game.input.axis('a', 'b')) } });
      await explore(make, { steps, goals: { far }, signal: stop.signal, onProgress: () => stop.abort() });
      return played;
    };
    expect(await stepsWith(1e9)).toBe(await stepsWith(1e4));
  });

  test('it does not go on from the report of another game', async () => {
    const resume = await run({ steps: 5 });
    const other = () => createGame({ objects: [], rooms: [{ name: 'elsewhere' }] });
    await expect(explore(other, { resume })).rejects.toThrow('another game');
  });

  test('merging unites what each reached, and refuses another game', async () => {
    const states = { idle: { on: { 'pressed.a': 'one', 'pressed.b': 'two' } }, one: {}, two: {}, three: {} };
    const make = gameOf({ machine: createMachine({ initial: 'idle', states }) });
    const parts = await Promise.all(['a', 'b'].map((action) => explore(make, { steps: 300, without: [action] })));
    expect(mergeReports(parts)).toMatchObject({ unreached: { states: ['thing.three'] }, unreachable: ['thing.three'] });
    const other = await explore(gameOf({ machine: createMachine({ initial: 'x', states: { x: {} } }) }), { steps: 9 });
    expect(() => mergeReports([parts[0], other])).toThrow('different games');
  });

  test('the page draws each transition as an arrow, marked by whether it was taken', async () => {
    const states = { idle: { on: { 'pressed.a': '<b>', '<i>': 'idle' } }, '<b>': { on: { never: 'idle' } } };
    const page = await reportPage(
      await explore(gameOf({ machine: createMachine({ initial: 'idle', states }) }), { steps: 99 }),
    );
    const arrows = [...page.matchAll(/<g class="(arrow[ a-z]*)"><title>([^<]+)<\/title><path class="line"/g)];
    expect(arrows.map(([, sort, label]) => `${sort}: ${label}`)).toEqual([
      'arrow: pressed.a → &#60;b&#62;',
      'arrow missed: &#60;i&#62; → idle',
      'arrow missed: never → idle',
    ]);
    expect(page).not.toContain('<i>');
  });

  test("the page keeps users' text as text, and a damaged file is refused", async () => {
    const fail = () => {
      throw new Error('</h3><script>"x"</script>');
    };
    const text = writeReport(await explore(gameOf({ on: { 'pressed.a': fail } }), { steps: 200 }));
    const page = await reportPage(readReport(text), '<script>');
    expect(page).not.toContain('<script');
    expect(page).toContain('&#60;/h3&#62;&#60;script&#62;&#34;x&#34;');
    expect(() => readReport(text.slice(0, -9))).toThrow('cut off');
    expect(() => readReport(text.replace('"steps":', '"steps":1'))).toThrow('edited');
  });
});

test.each([
  [{ step: 5 }, /"step".*"steps"/],
  [{ steps: 0 }, /steps of explore/],
  [{ goals: { won: true } }, /"won" of explore's goals must be a function/],
  [{ without: ['c'] }, /no action: "c"/],
  [{ events: { go: { to: 'thng', event: { type: 'go' } } } }, /thng/],
  [{ invariants: { calm: async () => false } }, /The invariant "calm" gave a promise/],
  [{ resume: 'text' }, /readReport/],
  [{ goals: { won: (game) => game.nothing.here } }, /The goal "won" threw in step 0/],
])('%o is refused', async (options, message) => {
  await expect(explore(gameOf({}), options)).rejects.toThrow(message);
});

test('a function that gives the same game each time is refused', async () => {
  const game = gameOf({})();
  await expect(explore(() => game)).rejects.toThrow('a new game each time');
});
