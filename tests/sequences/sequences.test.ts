import { Compiler } from 'inkjs/full';
import { defineObject, record, replay } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { cancelSequence, fromSequence, sequences, sequencesOf, skipSequence, startSequence } from 'tickstage/sequences';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { type Behaviour, BOX, boom, collect, faultsOf, makeGame, track } from '../support/games.js';

const Wall = defineObject({ name: 'wall', mask: { width: 16, height: 64 } });
const options = {
  plugins: [sequences],
  sprites: [{ name: 'swing', image: 'swing.png', ...BOX, frames: 3, fps: 25 }],
  sounds: [{ name: 'thud', src: 'thud.wav' }],
  rooms: [{ name: 'home', persistent: true }, { name: 'away' }],
};
const ping = (type = 'ping') => ({ send: { type } });
const SCENE: any = [
  { moveTo: [6, 0], speed: 2 },
  { wait: 2 },
  {
    all: [
      { tween: { alpha: 0.5 }, over: 4 },
      [
        {
          path: [
            [0, 0],
            [0, 4],
          ],
          speed: 2,
          relative: true,
          who: 'bob',
        },
        ping(),
      ],
    ],
  },
  { camera: { zoom: 2 }, over: 2 },
  { play: 'swing' },
  { set: { vars: { won: true } } },
  { sound: 'thud' },
  ping('pong'),
];

function stage(behaviour: Behaviour = {}, more: any[] = []) {
  const log: string[] = [];
  const note = (me, { type, outcome = '' }) => log.push(`${me.game.stepCount} ${type} ${outcome}`.trim());
  const heard = ['ping', 'pong', 'sequenceEnd.a', 'sequenceCancelled.a', 'sequenceReplaced.a'];
  const on = { ...Object.fromEntries(heard.map((type) => [type, note])), ...behaviour.on };
  const Hero = defineObject({ name: 'hero', mask: { width: 4, height: 4 }, blockedBy: ['wall'], ...behaviour, on });
  const Extra = defineObject({ name: 'extra' });
  const make = () => makeGame([Hero, Extra, Wall, ...more], options);
  const game = make();
  const bob = game.spawn(Extra, { name: 'bob', x: 50 });
  const me = game.spawn(Hero, { name: 'ann' });
  return { game, me, bob, log, make, start: (steps) => startSequence(me, steps, { id: 'a' }) };
}
const outcomeOf = ({ game, me, bob }) => [
  me.x,
  me.alpha,
  bob.x,
  bob.y,
  game.camera.zoom,
  me.sprite,
  me.imageIndex,
  me.vars.won,
];
const PLAYED = [6, 0.5, 50, 4, 2, 'swing', 2, true];

describe.for(['nothing', 'a load', 'a restore'])('with %s before each step', (between) => {
  const run = (game, steps) => {
    for (let i = 0; i < steps; i++) {
      if (between === 'a load') game.load(game.save());
      if (between === 'a restore') game.restore(game.snapshot());
      game.step();
    }
  };

  it('takes its steps in turn, and some at once', () => {
    const set = stage();
    set.start(SCENE);
    run(set.game, 6);
    expect(sequencesOf(set.me)).toEqual([
      { id: 'a', step: 3, steps: 8, doing: ['tween alpha', 'path of 2 points (bob)'] },
    ]);
    run(set.game, 13);
    expect(set.log).toEqual(['7 ping', '17 pong', '17 sequenceEnd.a finished']);
    expect(outcomeOf(set)).toEqual(PLAYED);
  });

  it('waits for events, also for one that came before its wait', () => {
    const { game, me, log, start } = stage({ on: { ask: (me) => me.send({ type: 'yes' }) } });
    start([ping('ask'), { until: 'yes' }, ping(), { until: 'yes' }, { any: [{ until: 'tag.go' }, { wait: 50 }] }]);
    run(game, 2);
    me.send({ type: 'yes' });
    run(game, 2);
    game.broadcast('go');
    run(game, 2);
    expect(log).toEqual(['0 ping', '5 sequenceEnd.a finished']);
  });

  it('is invoked by a state, and ends with it', () => {
    const src = fromSequence((_, x) => [{ moveTo: [x, 0], speed: 1 }, ping()]);
    const machine = createMachine({
      initial: 'walking',
      states: {
        walking: { invoke: { src, input: 3, onDone: 'again' } },
        again: { invoke: { src, input: 9, onDone: 'walking' }, on: { stop: 'idle' } },
        idle: {},
      },
    });
    const { game, me, log } = stage({ machine });
    run(game, 5);
    me.send({ type: 'stop' });
    run(game, 6);
    expect([me.x, me.state, log, sequencesOf(me)]).toEqual([5, 'idle', ['3 ping'], []]);
  });

  it.for<[string, number, (me) => void]>([
    ['finishes', 8, () => {}],
    ['is skipped', 2, skipSequence],
    ['is cancelled', 3, cancelSequence],
    ['is left behind', 4, (me) => me.game.gotoRoom('away')],
  ])('a story waits until its sequence %s', ([, expected, act]) => {
    const source = new Compiler('EXTERNAL go()\nEXTERNAL again()\n~ go()\nHere.\n~ again()\nThere.').Compile().ToJson();
    const commands = { go: () => start([{ wait: 8 }]), again: () => ({ until: 'sequenceEnd.a', from: me }) };
    const Tale = defineInkStory({ name: 'tale', source, commands, persistent: true });
    const { game, me, start } = stage({}, [Tale]);
    game.spawn(Tale);
    const story = storyOf(game, Tale);
    run(game, 2);
    act(me);
    while (story.status === 'waiting' && game.stepCount < 20) run(game, 1);
    expect(game.stepCount).toBe(expected);
    story.advance();
    run(game, 1);
    expect(story.line).toBe('There.');
  });
});

it('a skip at any step leaves the world as the whole sequence would, and sends each event once', () => {
  for (let steps = 0; steps < 17; steps++) {
    const set = stage();
    const played = collect(set.game.audio.played$);
    set.start(SCENE);
    set.game.step(steps);
    skipSequence(set.me, 'a');
    set.game.step(20);
    expect([outcomeOf(set), played]).toEqual([PLAYED, []]);
    expect(set.log.map((line) => line.replace(/^\d+ /, ''))).toEqual(['ping', 'pong', 'sequenceEnd.a skipped']);
  }
});

it.for<[string, (me) => void, string[]]>([
  ['cancelled', cancelSequence, ['6 sequenceCancelled.a cancelled']],
  [
    'replaced',
    (me) => startSequence(me, [], { id: 'a' }),
    ['6 sequenceReplaced.a cancelled', '7 sequenceEnd.a finished'],
  ],
  ['destroyed', (me) => me.destroy(), []],
])('stops all that it has started when it is %s', ([, act, expected]) => {
  const { game, me, bob, log, start } = stage();
  start(SCENE);
  game.step(6);
  act(me);
  game.step(20);
  expect([me.alpha, bob.y, log]).toEqual([0.875, 2, expected]);
});

it.for([skipSequence, cancelSequence])('a handler of one of its steps may end it (%$)', (end) => {
  let pings = 0;
  const { game, log, start } = stage({ on: { ping: (me) => ++pings && end(me) } });
  start([{ wait: 1 }, ping(), { wait: 1 }, ping('pong')]);
  game.step(4);
  expect([pings, ...log]).toEqual(
    end === skipSequence ? [1, '1 pong', '1 sequenceEnd.a skipped'] : [1, '1 sequenceCancelled.a cancelled'],
  );
});

it.for(['arrived', 'pathEnd', 'animationEnd', 'tweenEnd.fade', 'alarm.bell', 'sequenceEnd.b', 'destroy'])(
  'a wait until %s that is already done is over',
  (until) => {
    const { bob, log, start } = stage();
    if (until === 'destroy') bob.destroy();
    start([{ until, who: bob }, ping()]);
    expect(log).toEqual(['0 ping']);
  },
);

it.for<[string, (set) => void]>([
  ['blocked', ({ game }) => game.spawn(Wall, { x: 6 })],
  ['steered', ({ me }) => (me.vSpeed = 1)],
  ['destroyed', ({ me }) => me.destroy()],
  ['deactivated', ({ me }) => me.deactivate()],
])('goes on when a walker is %s', ([, act]) => {
  const set = stage();
  startSequence(set.bob, [{ moveTo: [90, 0], speed: 1, who: set.me }, { set: { x: 7 } }]);
  set.game.step();
  act(set);
  set.game.step(3);
  expect([set.bob.x, set.me.destination]).toEqual([7, null]);
});

it('stands still in a pause, and while its instance waits in another room', () => {
  const { game, log, start } = stage();
  start([{ wait: 4 }]);
  for (const act of [() => game.pause(), () => [game.resume(), game.gotoRoom('away')], () => game.gotoRoom('home')]) {
    act();
    game.step(9);
  }
  expect(log).toEqual(['22 sequenceEnd.a finished']);
});

it('replays, rewinds and forks what the page has started and skipped', () => {
  const { game, me, make, start } = stage();
  const recording = record(game);
  start([{ until: 'ping' }, ...SCENE]);
  game.step(2);
  me.send({ type: 'ping' });
  game.step(7);
  const fork = game.fork();
  for (const each of [game, fork]) {
    each.step(2);
    skipSequence(each.named('ann') as never);
    each.step(2);
  }
  const [hash, copy] = [game.hash(), make()];
  replay(copy, recording.export());
  copy.step(13);
  recording.seek(1);
  recording.seek(13);
  expect([game.hash(), fork.hash(), copy.hash()]).toEqual([hash, hash, hash]);
});

it('an invoked sequence goes on when a load revives its faulted instance', () => {
  const invoke = { src: fromSequence([{ wait: 4 }]), onDone: 'done' };
  const machine = createMachine({ initial: 'busy', states: { busy: { invoke }, done: {} } });
  const { game, me } = stage({ machine, on: { trip: boom } });
  faultsOf(game);
  game.step(2);
  me.send({ type: 'trip' });
  game.step(5);
  game.load(game.save());
  expect(track(game, 2, () => me.state)).toEqual(['busy', 'done']);
});

it('a step that throws faults its instance alone', () => {
  const { game, me, start } = stage();
  const faults = faultsOf(game);
  start([{ wait: 1 }, { tween: { vars: { lost: 1 } }, over: 2 }]);
  game.step(3);
  expect([me.faulted, faults.length]).toEqual([true, 1]);
});

it.for<[unknown, RegExp]>([
  [[{ wait: 1 }, { all: [{ moveto: [1, 1] }] }], /Step 2\.1 .*no step "moveto". Did you mean "moveTo"/],
  [[{ moveTo: [1, 1] }], /"speed" must be a number above 0/],
  [[{ wait: 1, send: { type: 'a' } }], /both "wait" and "send"/],
  [[{ tween: { alfa: 1 }, over: 1 }], /no option "alfa"/],
  [[() => {}], /function, which no save can hold/],
  [[{ send: { type: 'a', run() {} } }], /function, which no save can hold/],
  [[{ until: 'step' }], /cannot wait until "step"/],
  [[{ wait: 9 }, { play: 'swng' }], /Step 2 .*Did you mean "swing"/],
  [[{ play: 'swing', who: undefined }], /"who" must be an instance/],
  [[{ play: 'swing', who: 'cy' }], /No instance is named "cy"/],
  [{ wait: 1 }, /is a list of steps/],
])('refuses a wrong step where it is given, and the old sequence goes on: %$', ([steps, message]) => {
  const { me, start } = stage();
  start([{ wait: 5 }]);
  expect(() => start(steps)).toThrow(message);
  expect(sequencesOf(me)[0].doing).toEqual(['wait 5 more steps']);
});

it('fromSequence refuses a wrong step at once', () => {
  expect(() => fromSequence([{ wiat: 1 } as never])).toThrow(/Did you mean "wait"/);
});

it('refuses to wait for its own end, and leaves the running one of that id alone', () => {
  const Thing = defineObject({ name: 'thing' });
  const me = makeGame([Thing], options).spawn(Thing);
  startSequence(me, [{ wait: 9 }], { id: 'a' });
  expect(() => startSequence(me, [{ until: 'sequenceEnd.a' }], { id: 'a' })).toThrow(/Step 1 .* its own end/);
  expect(sequencesOf(me).map(({ doing }) => doing)).toEqual([['wait 9 more steps']]);
});
