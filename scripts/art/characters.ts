import { palette as p } from '../../stories/assets/palette.js';
import { animate, Bitmap, type Ramp } from './bitmap.js';

const HERO = {
  R: p.red,
  o: p.orange,
  w: p.wine,
  s: p.skin,
  c: p.clay,
  k: p.ink,
  h: p.earth,
  B: p.blue,
  n: p.navy,
  g: p.gold,
  b: p.bark,
  m: p.cream,
};

const HEAD = `
  ...RooR...
  .RRoooRRR.
  RRRoRRRRRR
  RRRRhhhhhR
  wRRhssssh.
  wRRsskssk.
  wwRsskssk.
  .wwcsssss.`;

const BODIES = {
  still: '..gggggg.. ..nBBBgB.. .snBBBBBs. ..bbbgbb..',
  swing: '..gggggg.. .BnBBBBBB. s.nBBBBB.s ..bbbgbb..',
  reach: '.sgggggg.s .BnBBBBBB. ..nBBBBB.. ..bbbgbb..',
  thrust: '..gggggg.. ..nBBBBBBss ..nBBBBB.. ..bbbgbb..',
};

const LEGS = {
  stand: '..nn..nn.. ..hh..hh.. ..hhh.hhh.',
  stride: '.nnn..nnh. hhh....hhh hh........',
  pass: '...nnnn... ..hhhh.... ....hhh...',
  push: '..nn.nnn.. .hh...hh.. .h....hhh.',
  tuck: '..nn..nnh. .hhh..hhh. .h........',
  trail: '.nnnnnn... hhh.hh.... ..........',
};

const SCARVES = { hang: '... ..g .og', wave: 'og. .gg ...', flap: '... ogg o..', rise: 'o.. gg. .gg' };

function hero(
  body: keyof typeof BODIES,
  legs: keyof typeof LEGS,
  scarf: keyof typeof SCARVES,
  bob = 0,
  lean = 0,
): Bitmap {
  return new Bitmap(20, 20)
    .stamp(LEGS[legs], HERO, 5, 16 + Math.min(bob, 0))
    .stamp(SCARVES[scarf], HERO, 4, 11 + bob)
    .stamp(BODIES[body], HERO, 5, 12 + Math.min(bob, 0))
    .stamp(HEAD, HERO, 5 + lean, 4 + bob)
    .outline();
}

function slime(ramp: Ramp): Bitmap {
  return animate(4, (frame) => {
    const squash = [0, 1, 0, -1][frame];
    const top = 5 + squash * 1.5;
    const eyes = Math.round(top) + 4;
    return new Bitmap(20, 16)
      .paste(new Bitmap(20, 15).ball(10, 12, 7 + squash, 13 - top, ramp), 0, 0)
      .stamp('.mm m..', HERO, 6 - squash, eyes - 3)
      .stamp('k...k k...k ..k..', HERO, 9, eyes)
      .outline();
  });
}

const WINGS = [
  'v..............v vv............vv vpv..........vpv .ppv........vpp. .pppp......pppp. ..p.p......p.p..',
  '. . ..vv........vv.. .vppv......vppv. vpppp......ppppv p.p.p......p.p.p',
  '. . . ...vv......vv... ..vpp......ppv.. .vppp......pppv. .pp..........pp. .p............p.',
];

export const characters = {
  'hero-idle': Bitmap.sheet([hero('still', 'stand', 'hang'), hero('still', 'stand', 'hang', 1)]),
  'hero-run': Bitmap.sheet([
    hero('swing', 'stride', 'wave', -1, 1),
    hero('still', 'pass', 'flap', 0, 1),
    hero('swing', 'push', 'wave', -1, 1),
    hero('still', 'pass', 'flap', 1, 1),
  ]),
  'hero-jump': hero('swing', 'tuck', 'hang', -1),
  'hero-fall': hero('reach', 'push', 'rise'),
  'hero-cling': hero('reach', 'tuck', 'rise', 0, -1),
  'hero-lunge': hero('thrust', 'trail', 'flap', 1, 2),
  slime: slime([p.plum, p.violet, p.violet, p.pink]),
  'slime-blue': slime([p.navy, p.blue, p.sky, p.ice]),
  'slime-gold': slime([p.red, p.orange, p.gold, p.gold]),
  bat: animate(4, (frame) =>
    new Bitmap(18, 14)
      .stamp(WINGS[[0, 1, 2, 1][frame]], { v: p.violet, p: p.plum }, 1, 2)
      .ball(9, 7.5, 3.5, 3.5, [p.plum, p.plum, p.violet])
      .stamp('v....v v....v . .g..g. . ..mm..', { ...HERO, v: p.violet }, 6, 3)
      .outline(),
  ),
};
