import { maths } from 'tickstage';
import { particles } from 'tickstage/particles';
import { dealBlows, keepApart } from './clashes.js';
import { petals } from './effects.js';
import { Fighter, SIDES } from './fighter.js';
import { drawHud } from './hud.js';
import { defineMachine, defineObject, newDuel, ROUNDS_TO_WIN, SCREEN, STAGE } from './types.js';

const ROUND_SECONDS = 60;

/** Runs a round, and stops time for a moment at each blow. */
export const Referee = defineObject({
  name: 'referee',
  runsWhilePaused: true,
  vars: { stepsLeft: ROUND_SECONDS * 60, hitStop: 0, banner: '' },
  machine: defineMachine({
    type: 'parallel',
    states: {
      round: {
        initial: 'announced',
        states: {
          announced: { entry: 'announce', after: { '60 steps': 'fought' } },
          fought: {
            entry: 'begin',
            after: { '35 steps': { actions: 'clearBanner' } },
            always: { guard: 'isDecided', target: 'decided' },
          },
          decided: { entry: 'decide', after: { '110 steps': 'awarded' } },
          awarded: { entry: 'award', after: { '110 steps': { actions: 'goOn' } } },
        },
      },
      time: {
        initial: 'running',
        on: { 'tag.onImpact': { target: '.stopped', actions: 'lengthenStop' } },
        states: {
          running: {},
          stopped: {
            entry: 'stopTime',
            exit: 'restartTime',
            after: { hitStop: { target: 'running', actions: 'endStop' } },
          },
        },
      },
    },
  }),
  guards: {
    isDecided: ({ game, vars }) => vars.stepsLeft === 0 || game.all(Fighter).some((me) => me.vars.health === 0),
  },
  delays: { hitStop: ({ game, vars }) => (vars.hitStop * 1000) / game.stepsPerSecond },
  actions: {
    announce({ game, vars }) {
      vars.banner = `ROUND ${game.globals.round}`;
      game.audio.music('theme');
    },
    begin(me) {
      me.vars.banner = 'FIGHT!';
      me.game.audio.play('gong');
      me.game.broadcast('onFight', me);
    },
    clearBanner: (me) => (me.vars.banner = ''),
    decide(me) {
      const [first, second] = me.game.all(Fighter).map(({ vars }) => vars.health);
      const winner = first === second ? null : Number(second > first);
      if (winner !== null) me.game.globals.wins[winner]++;
      me.vars.banner = me.vars.stepsLeft > 0 ? 'K.O.' : 'TIME';
      me.game.audio.play('gong', { pitch: 0.75 });
      me.game.broadcast('onRoundOver', me, { winner });
    },
    award({ game, vars }) {
      const winner = game.all(Fighter).findIndex((me) => me.vars.hasWon);
      const prize = game.globals.wins[winner] === ROUNDS_TO_WIN ? 'TAKES THE DUEL' : 'WINS';
      vars.banner = winner < 0 ? 'DRAW' : `${SIDES[winner].name.toUpperCase()} ${prize}`;
      game.audio.play('won');
    },
    goOn({ game }) {
      if (game.globals.wins.includes(ROUNDS_TO_WIN)) Object.assign(game.globals, newDuel());
      else game.globals.round++;
      game.gotoRoom('bridge', { fade: 30 });
    },
    lengthenStop: ({ vars }, { args }) => (vars.hitStop = Math.max(vars.hitStop, args.steps)),
    endStop: (me) => (me.vars.hitStop = 0),
    stopTime: (me) => me.game.pause('hitStop'),
    restartTime: (me) => me.game.resume('hitStop'),
  },
  on: {
    endStep({ game }) {
      const [first, second] = game.all(Fighter);
      const wanted = maths.clamp((first.x + second.x) / 2, SCREEN.width / 2, STAGE.width - SCREEN.width / 2);
      game.camera.x += (wanted - game.camera.x) * 0.2;
      game.plugin(particles).emit(petals, { x: STAGE.width / 2 + 60, y: 20 }, { rate: 0.16 });
    },
    drawGui: ({ game, vars }, gfx) => drawHud(gfx, game, vars),
  },
  during: {
    'time.running': {
      endStep(me) {
        keepApart(me.game);
        if (!me.matches('round.fought')) return;
        me.vars.stepsLeft--;
        dealBlows(me.game);
      },
    },
  },
});
