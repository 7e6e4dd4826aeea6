import { createGame, defineObject, type Instance } from 'tickstage';
import { createMachine } from 'xstate';
import { ARROWS, hasFault, oneOfEach, type Planted } from './kit.js';

const COMBO = ['down', 'right', 'punch', 'up', 'up', 'kick', 'left', 'down', 'punch', 'kick'];

export const fighter: Planted = {
  name: 'fighter',
  bug: 'A combination of ten inputs plays a sprite that does not exist',
  make(isMended) {
    const input = { ...ARROWS, punch: 'KeyX', kick: 'KeyC' };
    const press = (action: string) => (me: Instance) => {
      me.vars.chain = COMBO[me.vars.chain] === action ? me.vars.chain + 1 : 0;
      me.setAlarm('cool', 30);
      if (me.vars.chain === COMBO.length && !isMended) me.sprite = 'finisher';
    };
    const presses = Object.keys(input).map((action) => [`pressed.${action}`, press(action)]);
    const on = { ...Object.fromEntries(presses), 'alarm.cool': (me: Instance) => (me.vars.chain = 0) };
    return oneOfEach({ objects: [defineObject({ name: 'fighter', vars: { chain: 0 }, on })], input });
  },
  options: {},
  isFound: hasFault('finisher'),
};

export const gunner: Planted = {
  name: 'gunner',
  bug: 'Swapping weapons in the very step in which a reload ends loads the wrong one',
  make(isMended) {
    const SIZES: Record<string, number> = { rifle: 12, pistol: 6 };
    const Gunner = defineObject({
      name: 'gunner',
      vars: { held: 'rifle', loading: '', ammo: { rifle: 12, pistol: 6 } as Record<string, number> },
      machine: createMachine({
        initial: 'ready',
        states: {
          ready: {
            on: { 'pressed.fire': { actions: 'fire' }, 'pressed.swap': { actions: 'swap' } },
            always: { guard: 'isEmpty', target: 'reloading' },
          },
          reloading: {
            entry: 'begin',
            on: { 'pressed.swap': { target: 'ready', actions: 'swap' } },
            after: { '90 steps': 'closing' },
          },
          closing: {
            on: { 'pressed.swap': { actions: 'swap' } },
            after: { '1 step': { target: 'ready', actions: 'fill' } },
          },
        },
      }),
      guards: { isEmpty: ({ vars }) => vars.ammo[vars.held] === 0 },
      actions: {
        fire: ({ vars }) => vars.ammo[vars.held]--,
        swap: ({ vars }) => (vars.held = vars.held === 'rifle' ? 'pistol' : 'rifle'),
        begin: ({ vars }) => (vars.loading = vars.held),
        fill: ({ vars }) => (vars.ammo[isMended ? vars.loading : vars.held] = SIZES[vars.loading]),
      },
    });
    return oneOfEach({ objects: [Gunner], input: { fire: 'KeyX', swap: 'KeyC' } });
  },
  options: { invariants: { fits: (game) => game.all()[0].vars.ammo.pistol <= 6 } },
  isFound: ({ broken }) => broken.fits !== undefined,
};

export const boss: Planted = {
  name: 'boss',
  bug: 'It is to rage at half its health, but blows of 2 step over that number',
  make(isMended) {
    const Boss = defineObject({
      name: 'boss',
      vars: { hp: 30 },
      machine: createMachine({
        initial: 'calm',
        on: { 'pressed.hit': { guard: 'isAlive', actions: 'wound' } },
        states: {
          calm: {
            always: [
              { guard: 'isAtHalf', target: 'enraged' },
              { guard: 'isSpent', target: 'fallen' },
            ],
          },
          enraged: { always: { guard: 'isSpent', target: 'fallen' } },
          fallen: {},
        },
      }),
      guards: {
        isAlive: ({ vars }) => vars.hp > 0,
        isAtHalf: ({ vars }) => (isMended ? vars.hp <= 15 : vars.hp === 15),
        isSpent: ({ vars }) => vars.hp <= 0,
      },
      actions: { wound: ({ vars }) => (vars.hp -= 2) },
    });
    return oneOfEach({ objects: [Boss], input: { hit: 'KeyX' } });
  },
  options: { goals: { won: (game) => game.all()[0].matches('fallen') } },
  isFound: ({ unreachable }) => unreachable.join() === 'boss.enraged',
  // No single play shows that a state cannot be reached.
  isMet: () => false,
};

const GAPS = [200, 420, 610, 850, 1040, 1290, 1500, 1720, 1930, 2150];
const GROUND = 160;

export const runner: Planted = {
  name: 'runner',
  bug: 'Past ten gaps, the last checkpoint puts whoever falls back over a gap, for ever',
  make(isMended) {
    const isOverGap = (x: number): boolean => [...GAPS, 2400].some((gap) => x > gap && x < gap + 44);
    const Runner = defineObject({
      name: 'runner',
      vars: { safeX: 16 },
      on: {
        step(me) {
          const { input, globals } = me.game;
          const stands = me.y >= GROUND && me.y < GROUND + 8 && me.vSpeed >= 0 && !isOverGap(me.x);
          if (stands) Object.assign(me, { y: GROUND, vSpeed: input.pressed('jump') ? -5 : 0 });
          else me.vSpeed += 0.25;
          if (me.y <= GROUND) me.x = Math.max(0, Math.min(2600, me.x + input.axis('left', 'right') * 2));
          if (me.x > 2300) me.vars.safeX = isMended ? 2320 : 2420;
          globals.won ||= me.x >= 2600;
          if (me.y < 240) return;
          me.teleport(me.vars.safeX, GROUND);
          me.vSpeed = 0;
        },
      },
    });
    const room = { name: 'road', width: 2620, height: 240, instances: [{ object: Runner, x: 16, y: GROUND }] };
    const input = { left: 'ArrowLeft', right: 'ArrowRight', jump: 'Space' };
    return createGame({ objects: [Runner], rooms: [room], input, globals: { won: false }, width: 320, height: 240 });
  },
  options: { goals: { won: (game) => game.globals.won } },
  isFound: ({ deadEnds }) => deadEnds.some(({ situation }) => situation.includes('safeX = 2420')),
  isMet: (game) => game.all()[0].vars.safeX === 2420 && game.all()[0].y > GROUND + 8,
};

export const rhythm: Planted = {
  name: 'rhythm',
  bug: 'Fourteen beats in a row, each hit within four steps, outgrow the table of bonuses',
  make(isMended) {
    const BONUSES = [1, 1, 2, 2, 3, 3, 4].map((factor) => ({ factor }));
    const Drum = defineObject({
      name: 'drum',
      vars: { streak: 0, factor: 1 },
      machine: createMachine({
        initial: 'resting',
        states: {
          resting: { on: { 'pressed.beat': { actions: 'miss' } }, after: { '26 steps': 'open' } },
          open: {
            on: { 'pressed.beat': { target: 'resting', actions: 'hit' } },
            after: { '4 steps': { target: 'resting', actions: 'miss' } },
          },
        },
      }),
      actions: {
        miss: ({ vars }) => Object.assign(vars, { streak: 0, factor: 1 }),
        hit({ vars }) {
          const level = ++vars.streak >> 1;
          vars.factor = BONUSES[isMended ? Math.min(level, BONUSES.length - 1) : level].factor;
        },
      },
    });
    return oneOfEach({ objects: [Drum], input: { beat: 'Space' } });
  },
  options: {},
  isFound: hasFault("reading 'factor'"),
};
