import { interval, map, repeat, tap } from 'rxjs';
import { createGame, defineObject, definePlugin, instanceOf } from 'tickstage';
import { sequences } from 'tickstage/sequences';
import { assign, cancel, fromObservable, raise, sendParent, sendTo, setup, spawnChild, stopChild } from 'xstate';
import { BEHAVIOUR_DEEDS, BEHAVIOURS } from './mixed-behaviours.js';
import { PICTURE_DEEDS, stains } from './mixed-effects.js';
import { MAP_DEEDS, MAP_LAYERS, mapFields } from './mixed-maps.js';
import { NAVIGATION_DEEDS, navigation } from './mixed-navigation.js';
import { EFFECT_DEEDS, EFFECT_PLUGINS } from './mixed-particles.js';
import { PAUSE_DEEDS, Popup } from './mixed-pauses.js';
import { PLAYER_DEEDS, playersOf, playOthers } from './mixed-players.js';
import { WALL_DEEDS, wallSettings } from './mixed-walls.js';

// Random games that mix all features. A new feature adds its deeds here.

const EVENTS = [
  'tide.turn',
  'ping',
  'pong',
  'tag.shout',
  'alarm.bell',
  'pressed.fire',
  'tweenEnd.slide',
  'collisionStart.*',
];

const tide = definePlugin({
  name: 'tide',
  state: { level: 0, last: null },
  instanceState: { wet: 0 },
  roomState: { steps: 0 },
  events: { turn: {} },
  setup({ game, state, stateOf, roomState, system, command, emit, on }) {
    system({ after: 'motion' }, () => {
      for (const me of game.all()) me.y += (stateOf(me).wet + state.level + (state.last?.id ?? 0)) % 3;
      if (++roomState().steps % 11 === 0) emit('turn');
    });
    on('cleanUp', (me) => (state.level += stateOf(me).wet));
    const flood = command('flood', (by, me) => {
      Object.assign(state, { level: state.level + by, last: me });
      if (me) stateOf(me).wet++;
    });
    return { flood };
  },
});

// Timers that lead to more timers have ids, or their number would double with each round.
const DEEDS = {
  ...BEHAVIOUR_DEEDS,
  ...NAVIGATION_DEEDS,
  ...MAP_DEEDS,
  ...EFFECT_DEEDS,
  ...WALL_DEEDS,
  ...PICTURE_DEEDS,
  ...PAUSE_DEEDS,
  ...PLAYER_DEEDS,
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
  spentSource(me, n) {
    if (n > 5)
      me.vars.source = me.game.createTimeSource({
        period: n - 4,
        units: 'steps',
        target: me,
        event: { type: 'noted' },
      });
    if (n === 9) me.vars.source.stop();
    else me.vars.source?.start();
  },
  view(me, n) {
    me.vars.row ??= me.game.globals.fog.subarray(n % 4);
    me.vars.row[0] += n;
    me.y = me.game.globals.fog[2] % 7;
  },
  look: (me, n) => Object.assign(me, { alpha: n / 9, visible: n % 2, depth: n, angle: n * 10, xScale: n / 4 }),
  animate: (me, n) => Object.assign(me, { imageSpeed: n - 5 }).play('blink', { loop: n % 2 === 0 }),
  walk: (me, n) => (n % 2 ? me.moveTo(n * 3, n, 2) : me.startPath('round', n, { end: 'reverse' })),
  dig: (me, n) => me.game.room.tiles('floor').set(n % 4, 0, n % 2),
  watch: (me, n) => me.game.camera.follow(me, { lerp: n / 10 }),
  hum: (me, n) => n > 7 && me.game.audio.play('hum', { loop: true, at: me }),
  flood: (me, n) => me.game.plugin(tide).flood(n, me),
  tween(me, n) {
    me.vars.pose ??= { lean: 0 };
    me.tween({ x: me.game.random.float(60), vars: { pose: { lean: n } } }, n, 'steps', {
      ease: 'backInOut',
      id: 'slide',
    });
  },
  timeline: (me, n) => me.startTimeline('beat', { speed: n / 4, loop: true }),
  move: (me, n) => Object.assign(me, { direction: n * 37, speed: n / 3, friction: 0.1 }),
  spawn(me, n) {
    const { globals, stepCount } = me.game;
    // A busy game stays small, so that no seed takes much longer than the others.
    if (globals.spawned++ >= stepCount / 6 || globals.deeds > 100 + stepCount * 4) globals.spawned--;
    else me.vars.friend = me.game.spawn(me.object, { x: n * 5, owner: n > 6 ? me : undefined });
  },
  poke: (me) => me.vars.friend?.sendLater({ type: 'pong' }, 1, 'steps', { id: 'poke' }),
  nap: (me, n) => (n % 2 ? me.vars.friend?.deactivate() : me.game.activateAll()),
  kill: (me) => me.vars.friend?.destroy(),
  shout: (me) => me.sendLater({ type: 'shout' }, 2, 'steps', { id: 'shout' }),
  travel: (me, n) => n > 7 && me.game.gotoRoom(n % 2 ? 'first' : 'second'),
  freeze: (me, n) => n > 7 && me.game.freeze(2),
};

const sprout = setup({}).createMachine({
  initial: 'growing',
  states: {
    growing: { after: { 150: { target: 'grown', actions: sendParent({ type: 'noted' }) } } },
    grown: { type: 'final' },
  },
});
const metronome = fromObservable(({ self }) =>
  instanceOf(self)
    .callLater(7, 'steps', { loop: true })
    .pipe(map(() => 'beat')),
);
const spawnPet = (src) => assign({ pet: ({ spawn }) => spawn(src) });

/** It only makes a world large. */
export const Rock = defineObject({ name: 'rock', persistent: true });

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
    if (!isChild && random.chance(0.08))
      node.entry.push(spawnChild('sprout', { id: random.pick([undefined, 'twin']) }));
    if (!isChild && random.chance(0.08)) {
      node.entry.push(spawnPet(random.pick(['sprout', sprout])));
      node.exit = [node.exit, stopChild(({ context }) => context.pet)].flat();
    }
    if (!node.invoke && random.chance(0.1))
      node.invoke = {
        src: 'metronome',
        onSnapshot: { guard: ({ event }) => event.snapshot.context === 'beat', actions: act() },
      };
    if (depth === 0 || (siblings.length > 0 && random.chance(0.4))) return node;
    if (random.chance(0.35))
      return { ...node, type: 'parallel', states: { p: state(depth - 1, []), q: state(depth - 1, []) } };
    const inner = () => state(depth - 1, ['a', 'b', 'c']);
    const states = { a: inner(), b: inner(), c: inner() };
    if (states.a.initial) {
      states.a.states.last = { type: 'history', history: random.pick(['shallow', 'deep']) };
      states.b.after[random.int(10, 99)] = 'a.last';
      if (random.chance(0.3)) states.a.states.a.after[random.int(100, 300)] = 'last';
    }
    return { ...node, initial: 'a', states };
  };
  return setup({ actors: { sprout, metronome } }).createMachine({ context: { n: 0 }, ...state(isChild ? 1 : 3, []) });
}

/** Returns a maker of one random game, and of the log of all that it does. */
export function randomGame(seed) {
  const { random } = createGame({ objects: [], seed });
  const blueprints = ['ant', 'bee'].map((name) => ({
    name,
    machine: randomMachine(random),
    periods: [random.int(3, 20), random.int(3, 20), random.int(50, 400)],
    persistent: random.chance(0.3),
    runsWhilePaused: random.chance(0.3),
  }));
  const persistent = random.chance(0.5);
  return () => {
    const log: string[] = [];
    const note = (me, { type }, what = '') =>
      log.push(
        `${me.game.stepCount} ${me.id} ${type} ${what} ${me.x} ${JSON.stringify(me.state)} ${me.vars.friend?.x} ${me.y} ${me.vars.source?.state} ${me.actor.getSnapshot().context.pet?.getSnapshot().value}`,
      );
    const objects = blueprints.map(({ periods: [looping, repeating, milliseconds], ...blueprint }) =>
      defineObject({
        ...blueprint,
        mask: { width: 10, height: 10 },
        ...wallSettings(blueprint.name, seed),
        separation: { radius: blueprint.name === 'bee' && seed % 3 === 1 ? 14 : 3 },
        behaviours: blueprint.name === 'bee' ? BEHAVIOURS : [],
        actions: {
          act(me, event, [deed, n]) {
            note(me, event, deed);
            me.game.globals.deeds++;
            DEEDS[deed](me, n);
          },
        },
        streams: (me) =>
          [
            me.game.tag$('shout'),
            me.callLater(looping, 'steps', { loop: true }),
            me.callLater(repeating, 'steps').pipe(repeat()),
            me.game.callLater(repeating * 2, 'steps'),
            interval(milliseconds, me.game.scheduler),
          ].map((stream, index) =>
            stream.pipe(tap((n) => note(me, { type: `stream ${index} ${index === 4 && n}` }, me.game.random.int(99)))),
          ),
        on: {
          noted: note,
          animationEnd: note,
          pathEnd: note,
          arrived: note,
          shout: (me) => me.game.broadcast('shout', me),
          'collisionEnd.*': note,
          'crushedBy.*': note,
          destroy: note,
          roomStart: note,
          pong: note,
          playerJoined: note,
          playerLeft: note,
        },
      }),
    );
    const instances = objects.map((object, i) => ({ object, x: i * 8, ...mapFields(i) }));
    const layers = [
      {
        name: 'floor',
        tiles: { tileWidth: 8, tileHeight: 8, columns: 4, cells: [0, 1, 0, 1], sets: [{ sprite: 'blink' }] },
      },
      ...MAP_LAYERS,
    ];
    const game = createGame({
      objects: [...objects, Popup, Rock],
      plugins: [...EFFECT_PLUGINS, sequences, navigation, stains, tide],
      sprites: [{ name: 'blink', image: 'blink.png', width: 8, height: 8, frames: 3, fps: 20 }],
      sounds: [{ name: 'hum', src: 'hum.wav' }],
      paths: [
        {
          name: 'round',
          points: [
            [0, 0],
            [30, 9],
          ],
        },
      ],
      seed,
      rooms: [
        { name: 'first', instances, layers, persistent },
        { name: 'second', instances, layers },
      ],
      timelines: [
        { name: 'beat', moments: { 2: (me) => note(me, { type: 'moment' }), 9: (me) => me.send({ type: 'ping' }) } },
      ],
      input: { fire: 'Space' },
      players: playersOf(seed),
      globals: { spawned: 0, deeds: 0, fog: new Uint8Array(4) },
    });
    game.start();
    return { game, log };
  };
}

export function advance(game, until) {
  while (game.stepCount < until) {
    const step = game.stepCount;
    if (step % 13 === 3) game.input.tap('Space');
    playOthers(game);
    if (step % 17 === 5) game.all().at(-1)?.send({ type: 'ping' });
    if (step % 19 === 7) game.plugin(tide).flood(1, game.all()[0]);
    if (step % 40 === 30) game.pause();
    if (step % 40 === 34) game.resume();
    game.step();
  }
}
