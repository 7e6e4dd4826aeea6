import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sounds } from './assets/sounds.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const SEMITONES = [0, 2, 4, 7, 9, 12];
const PIECES = [null, 'day', 'night'];

const Chime = defineObject({
  name: 'chime',
  sprite: 'gem',
  vars: { key: 1, semitones: 0 },
  on: {
    'pointer.down': (me) => me.send({ type: 'strike' }),
    'pressed.*'(me, { type }) {
      if (type === `pressed.${me.vars.key}`) me.send({ type: 'strike' });
    },
    strike(me) {
      // `at` pans the sound by where the chime is in the view.
      me.game.audio.play('chime', { pitch: maths.pow(2, me.vars.semitones / 12), at: me });
      me.angle = 40;
      me.tween({ angle: 0 }, 1, 'seconds', { ease: 'elasticOut' });
    },
    draw({ x, y, angle, vars }, gfx) {
      gfx.line(x, 0, x, y, { color: palette.stone });
      gfx.sprite('glow', x, y, { blend: 'add', tint: palette.sky, alpha: 0.4 + Math.abs(angle) / 20 });
      gfx.self();
      label(gfx, String(vars.key), x, y + 24);
    },
  },
});

const Band = defineObject({
  name: 'band',
  on: {
    'pressed.music'({ game: { audio } }) {
      audio.music(PIECES[(PIECES.indexOf(audio.currentMusic) + 1) % PIECES.length], { fade: 1.5 });
    },
    drawGui: ({ game }, gfx) => label(gfx, `Music: ${game.audio.currentMusic ?? 'off'}`, 160, 162, { size: 10 }),
  },
});

const chimes = SEMITONES.map((semitones, i) => ({
  object: Chime,
  x: 45 + i * 46,
  y: 105 - semitones * 5,
  xScale: 2,
  yScale: 2,
  vars: { key: i + 1, semitones },
}));
const room = defineRoom({ ...hall, name: 'hall', instances: [...chimes, { object: Band }] });
const input = { music: 'KeyM', ...Object.fromEntries(chimes.map(({ vars }) => [vars.key, `Digit${vars.key}`])) };

export default {
  title: 'Sound',
  about: 'One sample at six pitches, panned by position, over music that cross-fades.',
  controls: { '1–6 Click': 'strike a chime', M: 'change the music' },
  create: () =>
    createGame({ sprites, sounds: sounds('chime', 'day', 'night'), objects: [Chime, Band], rooms: [room], input }),
} satisfies Story;
