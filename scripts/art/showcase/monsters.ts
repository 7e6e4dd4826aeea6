import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, type Ramp } from '../bitmap.js';
import type { Sheet } from './aseprite.js';
import { lathe, part, times } from './paint.js';

const INKS = { k: p.ink, m: p.cream, g: p.gold, r: p.red, v: p.violet, p: p.plum, i: p.pink, s: p.sky };
const HOT = [p.wine, p.red, p.orange, p.gold];
const STONE = [p.dusk, p.slate, p.stone, p.mist];

function slime(squash: number, ramp: Ramp = [p.plum, p.violet, p.violet, p.pink]): Bitmap {
  const top = Math.round(17 + squash * 1.4);
  return new Bitmap(32, 32)
    .paste(new Bitmap(32, 30).ball(16, 27, 8 + squash, 27 - top, ramp), 0, 0)
    .stamp('.mm m..', INKS, 11, top + 2)
    .stamp('kk...kk gk...gk . ..kkk..', INKS, 14, top + 4)
    .outline();
}

function bat(flap: number, ramp: Ramp = [p.navy, p.blue, p.blue, p.sky]): Bitmap {
  const wings = new Bitmap(32, 32).paint((x, y) => {
    const out = Math.abs(x - 15.5);
    const bone = 22 - out * flap * 0.6 + Math.max(0, out - 8) * 0.9;
    const skin = 6 - (Math.floor(out) % 4 === 1 ? 0 : 1.4) - Math.max(0, out - 9);
    if (out > 12.5 || y < bone || y > bone + skin) return undefined;
    return y < bone + 1 ? ramp[3] : ramp[Math.floor(out) % 4 === 1 ? 1 : 0];
  });
  return wings
    .ball(16, 24, 4.5, 5, ramp)
    .stamp('e......e ee....ee ee....ee', { e: ramp[2] }, 12, 17)
    .stamp('gg..gg .g..g. . .m..m.', INKS, 13, 22)
    .outline();
}

function hexer(sway: number, raise = 0): Bitmap {
  const figure = new Bitmap(32, 32);
  const robe = [p.night, p.plum, p.plum, p.violet];
  lathe(figure, 15, 17, 13, (row) => 3.5 + row * 0.3 + (row > 9 ? sway * 0.7 : 0), robe);
  figure.rect(15, 19, 1, 11, p.gold).rect(9, 28, 12, 1, p.pink);
  lathe(figure, 15, 5 + sway, 13, (row) => Math.min(6, 0.8 + row * 0.75), robe);
  figure
    .ball(16, 14 + sway, 4, 3.4, [p.stone, p.mist, p.cream])
    .stamp('kk.kk kr.kr . .k.k.', INKS, 14, 13 + sway)
    .outline();
  return part(figure, (staff) =>
    staff
      .rect(24, 12 - raise, 1, 18, p.clay)
      .rect(22, 21 - raise, 3, 2, p.mist)
      .ball(24.5, 10 - raise, 2.6, 2.6, raise ? HOT : [p.violet, p.pink, p.cream]),
  );
}

/** `fists` lifts them, `crouch` sinks the body, and `fire` is the colour of what burns inside. */
function warden(fists: number, crouch: number, fire: Ramp, stride = 0): Bitmap {
  const figure = new Bitmap(72, 72);
  const y = 36 + crouch;
  for (const side of [-1, 1]) {
    const lift = side * stride > 0 ? 2 : 0;
    part(figure, (leg) =>
      lathe(leg, 36 + side * 8, 54, 14 - lift, (row) => (row > 9 - lift ? 6 : 4.5), STONE.slice(0, 3)),
    );
  }
  part(figure, (cloth) =>
    lathe(cloth, 36, y + 16, 13 - crouch, (row) => 6 - row * 0.25, [p.wine, p.wine, p.red]).rect(
      35,
      y + 21,
      2,
      3,
      p.gold,
    ),
  );
  part(figure, (chest) =>
    lathe(chest, 36, y - 5, 23, (row) => 15 - Math.max(0, row - 9) * 0.45, STONE)
      .rect(26, y + 15, 20, 3, p.clay)
      .rect(26, y + 15, 20, 1, p.gold)
      .ball(36, y + 7, 7, 7, [p.ink, p.night])
      .ball(36, y + 7, 5, 5, fire)
      .stamp('k..k k..k k..k k..k k..k k..k k..k k..k k..k k..k', { k: p.night }, 34, y + 2)
      .stamp('f... .f.. .ff. ...f', { f: fire[1] }, 25, y + 3)
      .stamp('...f .ff. f...', { f: fire[1] }, 43, y + 7),
  );
  for (const side of [-1, 1]) {
    const fist = y + 19 - fists + side * stride - crouch / 2;
    part(figure, (arm) => arm.ball(36 + side * 22, (y + fist) / 2, 4.5, 8, STONE.slice(0, 3)));
    part(figure, (plate) =>
      plate
        .ball(36 + side * 17, y - 3, 9, 7, STONE, 0.15)
        .ball(36 + side * 18, y - 8, 5, 2.4, [p.pine, p.moss, p.grass], 0.6),
    );
    part(figure, (hand) =>
      hand
        .ball(36 + side * 24, fist, 7.5, 7, STONE, 0.2)
        .stamp('f.f.f f.f.f', { f: fire[1] }, 34 + side * 24, Math.round(fist) + 1),
    );
    part(figure, (horn) => {
      for (let t = 0; t < 1; t += 0.08) {
        const size = 2.8 - t * 2;
        horn.ball(36 + side * (7 + 8 * Math.sin(t * 2.1)), y - 14 - t * t * 14, size, size, [p.clay, p.gold, p.gold]);
      }
      return horn;
    });
  }
  return part(figure, (helm) =>
    lathe(helm, 36, y - 20, 18, (row) => Math.min(8, 4 + row * 1.5, 20 - row * 0.9), STONE)
      .rect(28, y - 15, 16, 1, p.gold)
      .stamp(
        'kkkkk..kkkkk kfFkkkkkkFfk .kfFFkkFFfk. ..kkkkkkkk.. ....kkkk.... ....kffk.... ....kkkk....',
        { k: p.ink, f: fire[1], F: fire[fire.length - 1] },
        30,
        y - 12,
      ),
  );
}

const COLD = [p.plum, p.violet, p.pink, p.cream];
const DEAD = [p.ink, p.night, p.dusk];

/** Every monster has the same tags, so that their parent can pick the sprite for each state. */
export const monsters: Record<string, Sheet> = {
  slime: {
    origin: [16, 29],
    tags: {
      move: [[0, 1, 0, -1].map((squash) => slime(squash)), 140],
      warn: [[slime(2, HOT), slime(3, HOT)], 70],
      strike: [[slime(-2, HOT)]],
    },
  },
  bat: {
    origin: [16, 32],
    tags: {
      move: [[1.3, 0.4, -0.5, 0.4].map((flap) => bat(flap)), 90],
      warn: [[bat(1.6, HOT), bat(1.1, HOT)], 60],
      strike: [[bat(0.1, HOT)]],
    },
  },
  hexer: {
    origin: [15, 30],
    tags: {
      move: [times(2, (sway) => hexer(sway)), 300],
      warn: [[hexer(0, 5), hexer(0, 6)], 80],
      strike: [[hexer(1, 1)]],
    },
  },
  warden: {
    origin: [36, 66],
    tags: {
      move: [[warden(0, 0, COLD, 2), warden(0, 1, COLD), warden(0, 0, COLD, -2), warden(0, 1, COLD)], 170],
      warn: [[warden(30, 1, HOT), warden(32, 0, HOT)], 80],
      strike: [[warden(10, 2, HOT, 3), warden(10, 3, HOT, -3)], 80],
      winded: [[warden(-3, 6, COLD), warden(-3, 7, COLD)], 300],
      asleep: [[warden(-3, 7, DEAD)]],
    },
  },
};
