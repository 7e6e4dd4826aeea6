import { maths, type ObjectDefinition } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { particles } from 'tickstage/particles';
import { iris } from 'tickstage/transitions';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { dim, MIDDLE, minutes, write } from './drawing.js';
import { confetti } from './effects.js';
import { Hero } from './hero.js';
import { AROUND_WALLS, Bat, Ghoul, Hound, Monster, Reaper, Skeleton } from './monsters.js';
import { defineObject, type Lamplight, NIGHT_STEPS, newNight, SCREEN } from './types.js';

export const MOST_MONSTERS = 2500;
/** The steady stream leaves this much room for a surge. */
const RESERVE = 200;
const OUT_OF_SIGHT = 285;
/** The night pales over its last steps. */
const TWILIGHT = 900;

/** Who comes in each minute. */
const RANKS = [
  [Ghoul, Ghoul, Ghoul, Ghoul, Bat],
  [Ghoul, Ghoul, Ghoul, Bat, Skeleton],
  [Ghoul, Ghoul, Bat, Skeleton],
  [Ghoul, Ghoul, Skeleton, Bat, Skeleton],
  [Ghoul, Skeleton, Bat, Ghoul, Skeleton],
];

/** By the second: who comes on top of those, how many, and the warning. */
const SURGES: Record<number, [ObjectDefinition, number, string]> = {
  40: [Bat, 30, 'Wings in the dark'],
  75: [Hound, 6, 'The hounds are loose'],
  105: [Ghoul, 220, 'The graves open'],
  135: [Reaper, 1, 'The reaper comes'],
  165: [Bat, 200, 'The belfry empties'],
  190: [Hound, 18, 'The pack returns'],
  210: [Skeleton, 350, 'An army of bones'],
  235: [Reaper, 3, 'The reapers come'],
  250: [Ghoul, 1500, 'All the dead rise'],
  278: [Hound, 60, 'The last hunt'],
};

/** Somewhere open, just out of the hero's sight. */
export function summon(game: Lamplight, object: ObjectDefinition): void {
  const hero = game.first(Hero);
  const grid = game.plugin(navigation).grid(AROUND_WALLS);
  for (let tries = 0; hero && tries < 8 && game.count(Monster) < MOST_MONSTERS; tries++) {
    const [angle, far] = [game.random.float(360), OUT_OF_SIGHT + game.random.float(70)];
    const place = { x: game.camera.x + far * maths.cos(angle), y: game.camera.y + far * 0.8 * maths.sin(angle) };
    if (!grid.has(place) || grid.cost(place) === Infinity) continue;
    game.spawn(object, grid.pointOf(grid.cellAt(place)));
    return;
  }
}

/** Keeps the time, sends the monsters, and ends the night one way or the other. */
export const Night = defineObject({
  name: 'night',
  depth: -100,
  vars: { owed: 12, surge: 0, surging: 0 },
  machine: createMachine({
    initial: 'dark',
    states: {
      dark: { on: { 'tag.onDawn': 'dawning', 'tag.onHeroFell': 'falling' } },
      dawning: { entry: 'hush', after: { 3000: 'over' }, exit: 'cheer' },
      falling: { entry: ['hush', 'mourn'], after: { 1200: 'over' } },
      over: { on: { 'pressed.confirm': { actions: 'leave' }, 'pressed.tap': { actions: 'leave' } } },
    },
  }),
  actions: {
    hush: ({ game }) => game.audio.music(null, { fade: 1 }),
    mourn: ({ game }) => game.audio.play('knell'),
    cheer({ game }) {
      game.audio.play('fanfare');
      game.plugin(particles).burst(confetti, { x: MIDDLE, y: 80 }, { count: 300, scale: 1.5 });
    },
    leave: ({ game }) => game.gotoRoom('title', { transition: iris, fade: 70, color: palette.ink }),
  },
  on: {
    roomStart({ game }) {
      Object.assign(game.globals, newNight(), { ranks: { sparks: 1 } });
      game.broadcast('onUpgrade', null, { name: 'sparks' });
      game.audio.music('night');
    },
  },
  during: {
    dark: {
      step({ game, vars }) {
        const steps = ++game.globals.steps;
        const lateness = steps / NIGHT_STEPS;
        game.room.layer('dark').alpha = Math.min(1, 0.15 + (NIGHT_STEPS - steps) / TWILIGHT);
        if (steps >= NIGHT_STEPS) return game.broadcast('onDawn');
        vars.owed += (2.5 + lateness * (8 + lateness * (70 + lateness * 70))) / 60;
        if (game.count(Monster) >= MOST_MONSTERS - RESERVE) vars.owed = 0;
        for (; vars.owed >= 1; vars.owed--) summon(game, game.random.pick(RANKS[Math.floor(lateness * RANKS.length)]));
        if (SURGES[steps / 60]) Object.assign(vars, { surge: steps / 60, surging: SURGES[steps / 60][1] });
        // A few in each step, so that no frame is long.
        for (let i = 0; i < 6 && vars.surging > 0; i++, vars.surging--) summon(game, SURGES[vars.surge][0]);
      },
      drawGui({ game, vars }, gfx) {
        const alpha = Math.min(1, (vars.surge * 60 + 180 - game.globals.steps) / 30);
        if (vars.surge === 0 || alpha <= 0 || game.paused) return;
        gfx.rect(0, 48, SCREEN.width, 25, { color: palette.ink, alpha: 0.7 * alpha });
        write(gfx, SURGES[vars.surge][2], MIDDLE, 52, { scale: 2, color: palette.red, alpha });
      },
    },
    over: {
      drawGui({ game }, gfx) {
        const { steps, slain, level } = game.globals;
        const won = steps >= NIGHT_STEPS;
        dim(gfx, won ? 0.15 : 0.5);
        gfx.rect(0, 66, SCREEN.width, 54, { color: palette.ink, alpha: 0.7 });
        write(gfx, won ? 'Dawn breaks' : 'The lamp goes out', MIDDLE, 73, {
          scale: 3,
          color: won ? palette.gold : palette.red,
        });
        write(gfx, `Lasted ${minutes(steps)}    Slew ${slain}    Level ${level}`, MIDDLE, 105);
        write(gfx, 'Press or tap to go on', MIDDLE, 200, { alpha: 0.7 + 0.3 * maths.sin(game.stepCount * 5) });
      },
    },
  },
});
