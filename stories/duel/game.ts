import { particles } from 'tickstage/particles';
import { palette } from '../assets/palette.js';
import { sounds, sprites } from './assets.js';
import { input, players } from './controls.js';
import { Fighter, Wave } from './fighter.js';
import { Referee } from './referee.js';
import { createGame, type Duel, defineRoom, FLOOR, newDuel, SCREEN, STAGE } from './types.js';

const backdrop = (name: string, parallax: number) =>
  ({ name, background: { sprite: name, repeat: 'x' }, parallax: [parallax, parallax] }) as const;

const bridge = defineRoom({
  name: 'bridge',
  ...STAGE,
  background: palette.ink,
  layers: [backdrop('sky', 0), backdrop('peaks', 0.15), backdrop('firs', 0.4), backdrop('bridge', 1)],
  cameras: [{ x: STAGE.width / 2 }],
  instances: [
    { object: Fighter, player: 0, x: STAGE.width / 2 - 64, y: FLOOR },
    { object: Fighter, player: 1, x: STAGE.width / 2 + 64, y: FLOOR, xScale: -1 },
    { object: Referee },
  ],
});

/** The same game on one keyboard and over a network: no rule knows which. */
export function createDuel(seed = 0): Duel {
  const objects = [Fighter, Wave, Referee];
  return createGame({
    ...SCREEN,
    objects,
    rooms: [bridge],
    plugins: [particles],
    sprites,
    sounds,
    input,
    players,
    seed,
    globals: newDuel(),
  });
}
