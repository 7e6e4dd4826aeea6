import { createGame, defineObject, definePlugin } from 'tickstage';
import { createMachine } from 'xstate';

// A small fight in which any wrong input shows in the hash. `tickstage serve` loads it as referee.

export const KEYS = ['ArrowLeft', 'ArrowRight', 'Space'];
export const allow = { taunt: true, 'tag.vote': true, 'command.weather.blow': true, 'game.pause': true };

export const weather = definePlugin({
  name: 'weather',
  state: { wind: 0 },
  setup: ({ state, command }) => ({ state, blow: command('blow', (wind) => Object.assign(state, { wind })) }),
});

export const Shot = defineObject({
  name: 'shot',
  mask: { width: 4, height: 4 },
  on: {
    create: (me) => me.setAlarm('fade', 25),
    'alarm.fade': (me) => me.destroy(),
    step(me) {
      me.x += me.game.plugin(weather).state.wind;
    },
  },
});

export const Fighter = defineObject({
  name: 'fighter',
  mask: { width: 10, height: 10 },
  vars: { health: 20, taunts: [], shots: 0 },
  machine: createMachine({
    initial: 'free',
    states: {
      free: { on: { 'pressed.fire': 'firing', hit: 'hurt' } },
      firing: { entry: 'shoot', after: { 120: 'free' }, on: { hit: 'hurt' } },
      hurt: { entry: 'bleed', after: { 200: 'free' } },
    },
  }),
  actions: {
    shoot(me) {
      const way = me.game.random.pick([-1, 1]);
      me.vars.shots++;
      me.game.spawn(Shot, { x: me.x + 14 * way, y: me.y, speed: 3, direction: 90 - 90 * way });
      me.game.broadcast('shot', me, { step: me.game.stepCount });
    },
    bleed(me) {
      me.vars.health -= me.game.random.int(1, 3);
      me.game.freeze(2);
      if (me.vars.health <= 12) me.game.restartRoom();
    },
  },
  during: {
    free: {
      step(me) {
        me.x += 2 * me.input.axis('left', 'right');
      },
    },
  },
  on: {
    'collision.shot'(me, { other }) {
      other.destroy();
      me.send({ type: 'hit' });
    },
    taunt: (me, { n, player }) => me.vars.taunts.push([player, n]),
    'tag.vote': (me, { args }) => me.player === args.player && me.game.globals.votes.push([args.player, args.n]),
  },
});

const Master = defineObject({
  name: 'master',
  on: {
    create({ game }) {
      for (const { player } of game.inputs) game.spawn(Fighter, { player, x: 100 + 40 * player, y: 50 });
    },
  },
});

export function makeGame({ objects = [], ...options } = {}) {
  return createGame({
    objects: [Master, Fighter, Shot, ...objects],
    plugins: [weather],
    rooms: [{ name: 'ring', instances: [{ object: Master }] }],
    input: { left: 'ArrowLeft', right: 'ArrowRight', fire: 'Space' },
    globals: { votes: [] },
    players: 2,
    ...options,
  });
}

export const fighterOf = (game, player) => game.all(Fighter).find((me) => me.player === player);
