import { tap } from 'rxjs';
import { createGame, defineObject, defineTimeline } from 'tickstage';
import { assign, createMachine, fromCallback, fromTransition, sendParent, sendTo, setup } from 'xstate';

// The game behind tests/fixtures. Those files must load for ever, so this changes only with the API.

const pulse = createMachine({
  context: ({ input }) => ({ owner: input.owner, beats: 0 }),
  initial: 'beat',
  states: {
    beat: {
      after: {
        '7 steps': {
          target: 'beat',
          reenter: true,
          actions: [assign({ beats: ({ context }) => context.beats + 1 }), sendParent({ type: 'beat' })],
        },
      },
    },
  },
});

const Wall = defineObject({ name: 'wall', mask: { width: 16, height: 200 } });
const Spark = defineObject({
  name: 'spark',
  sprite: 'dot',
  on: { create: (me) => me.play('dot', { loop: false }), animationEnd: (me) => me.destroy() },
});

const Hero = defineObject({
  name: 'hero',
  sprite: 'dot',
  persistent: true,
  blockedBy: ['floor'],
  vars: {
    log: [],
    bag: new Map(),
    beats: 0,
    glow: 0,
    lastSpark: null,
    shoots: Spark,
    odd: [Number.NaN, -0, undefined, 2n ** 70n],
  },
  machine: setup({
    actors: { pulse, counter: fromTransition((count, event) => count + event.by, 0), idle: fromCallback(() => {}) },
  }).createMachine({
    context: ({ spawn }) => ({ counter: spawn('counter'), hits: 0 }),
    type: 'parallel',
    states: {
      mood: {
        initial: 'awake',
        states: {
          awake: {
            initial: 'calm',
            on: { 'pressed.sleep': 'asleep' },
            states: {
              calm: { after: { 250: 'wild' } },
              wild: { after: { 400: 'calm' } },
              last: { type: 'history', history: 'deep' },
            },
          },
          asleep: { after: { 300: 'awake.last' }, invoke: { src: 'idle' } },
        },
      },
      heart: {
        invoke: { src: 'pulse', id: 'pulse', systemId: 'heart', input: ({ self }) => ({ owner: self }) },
        on: {
          beat: { actions: ['beat', sendTo(({ context }) => context.counter, { type: 'add', by: 2 }, { delay: 170 })] },
        },
      },
    },
  }),
  actions: {
    beat(me) {
      me.vars.beats++;
      me.vars.firstSpark ??= me.vars.lastSpark;
      me.vars.lastSpark = me.game.spawn(me.vars.shoots, {
        x: me.x,
        y: me.y,
        owner: me,
        speed: 2,
        direction: me.game.random.float(360),
      });
    },
  },
  streams: (me) => [me.game.tag$('gong').pipe(tap(() => me.vars.log.push('gong')))],
  on: {
    create(me) {
      Object.assign(me, { gravity: 0.3, friction: 0.01, xScale: 1.5, blend: 'add' });
      me.vars.bag
        .set('keys', new Set(['iron']))
        .set('self', me)
        .set('when', new Date(5))
        .set('bytes', Uint8Array.of(1, 2));
      me.setAlarm('ring', 33);
      me.sendLater({ type: 'tick' }, 0.21, 'seconds', { loop: true, id: 'tick' });
      me.startTimeline('day', { loop: true, speed: 0.7 });
      me.game.camera.follow(me, { lerp: 0.1, deadZone: [20, 20] });
      me.game.audio.play('hum', { loop: true, at: me });
      me.game.audio.music('hum');
      const source = me.game.createTimeSource({
        name: 'bell',
        period: 0.33,
        units: 'seconds',
        reps: Infinity,
        target: me,
        event: { type: 'bell' },
      });
      me.game.createTimeSource({ parent: source, period: 500, units: 'steps' });
      source.start();
      me.game.globals.bell = source;
    },
    step(me) {
      me.hSpeed = me.game.input.axis('right') * 1.7;
    },
    'alarm.ring'(me) {
      me.setAlarm('ring', 33);
      me.tween(
        { angle: me.angle + 50, tint: me.game.random.int(0xffffff), vars: { glow: me.vars.glow + 1 } },
        25,
        'steps',
        { ease: 'elasticOut', id: 'spin' },
      );
    },
    'tweenEnd.spin': (me) => me.game.freeze(2),
    tick: (me) => void me.game.globals.ticks++,
    bell: (me) => me.game.broadcast('gong', me),
    'collisionStart.wall': (me) => me.vars.log.push('in'),
    'collisionEnd.wall': (me) => me.vars.log.push('out'),
    'pointer.enter': (me) => me.vars.log.push('hover'),
    'tag.travel': (me, { args }) => me.game.gotoRoom(args.to),
  },
});

const Guard = defineObject({
  name: 'guard',
  sprite: 'dot',
  on: {
    create(me) {
      me.startPath('round', 1.3, { end: 'reverse' });
      me.setAlarm('dig', 8);
      Object.assign(me, {
        mask: { radius: 3 },
        sortOffset: 2,
        yScale: -1,
        alpha: 0.5,
        imageSpeed: -1,
        runsWhilePaused: true,
      });
    },
    'alarm.dig'(me) {
      me.game.room.tiles('floor').set(me.game.random.int(10, 19), 0, 1, { x: true });
      me.game.room.layer('floor').alpha = 0.5;
      me.setAlarm('dig', 20);
    },
  },
});

const Clumsy = defineObject({ name: 'clumsy', visible: false, on: { step: () => JSON.parse('{') } });

export function everything(options = {}) {
  const floor = {
    name: 'floor',
    tiles: {
      tileWidth: 16,
      tileHeight: 16,
      columns: 20,
      cells: [...Array(100).fill(0), ...Array(20).fill(1)],
      sets: [{ sprite: 'dot' }],
    },
  };
  const game = createGame({
    objects: [Clumsy, Hero, Guard, Spark, Wall],
    sprites: [{ name: 'dot', image: 'dot.png', width: 16, height: 16, frames: 3, fps: 13 }],
    sounds: [{ name: 'hum', src: 'hum.wav' }],
    paths: [
      {
        name: 'round',
        smooth: true,
        points: [
          [0, 0],
          [60, 30],
          [20, 70],
        ],
      },
    ],
    timelines: [defineTimeline({ name: 'day', moments: { 3: (me) => me.vars.log.push('noon'), 40: () => {} } })],
    rooms: [
      {
        name: 'cellar',
        persistent: true,
        layers: [floor],
        instances: [{ object: Hero, name: 'hero', y: 20 }, { object: Guard }],
      },
      {
        name: 'yard',
        layers: [floor],
        instances: [
          { object: Wall, x: 70 },
          { object: Clumsy, sprite: 'dot' },
          { object: Guard, create: (me) => me.deactivate() },
          { object: Guard, depth: -4, create: (me) => me.moveTo(300, 200, 0.9) },
        ],
      },
    ],
    input: { right: 'ArrowRight', sleep: 'KeyS' },
    globals: { ticks: 0 },
    seed: 11,
    ...options,
  });
  game.errors$.subscribe((error) => {
    if (error.object !== 'clumsy') game.globals.unexpected = error.message;
  });
  return game;
}

export function play(game, step) {
  if (step === 5) game.input.press('ArrowRight');
  if (step % 45 === 20) game.input.tap('KeyS');
  if (step % 70 === 30) game.broadcast('travel', undefined, { to: game.room.name === 'yard' ? 'cellar' : 'yard' });
  if (step % 10 === 0) game.input.movePointer(step + 30, 70);
  if (step === 52) game.pause();
  if (step === 55) game.resume();
  if (step === 130) game.input.release('ArrowRight');
}

export function playUntil(game, last) {
  while (game.stepCount < last) {
    play(game, game.stepCount + 1);
    game.step();
  }
  return game;
}

/** What a player could tell of a game, through the public API alone. */
export function observe(game) {
  const hero = game.named('hero');
  const { children } = hero.actor.getSnapshot();
  return {
    room: game.room.name,
    globals: [game.globals.ticks, game.globals.bell.repsCompleted, game.globals.unexpected ?? null],
    camera: [game.camera.x, game.camera.y],
    floor: Array.from({ length: 20 }, (_, column) => game.room.tiles('floor').get(column, 0)).join(''),
    log: hero.vars.log.join(' '),
    hero: [
      hero.state,
      hero.vars.beats,
      hero.vars.glow,
      hero.angle,
      hero.tint,
      hero.getAlarm('ring'),
      hero.vars.lastSpark.x,
    ],
    children: Object.values(children).map(
      (child: any) => child.getSnapshot().context?.beats ?? child.getSnapshot().context ?? null,
    ),
    instances: game.all().map((me) => [me.id, me.object.name, me.x, me.y, me.imageIndex]),
    random: game.random.int(1e9),
  };
}

/** A load lets a faulted instance run again, so only a world without one comes back to the letter. */
export function withoutFaulted(game) {
  for (const me of game.all()) if (me.faulted) me.destroy();
  return game;
}
