import { defineSprite, record, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { drawStage } from '../../src/ink/stage/draw-stage.js';
import { stageSettings } from '../../src/ink/stage/options.js';
import { seal } from '../../src/state/envelope.js';
import { readOn } from './playing.js';
import { translated } from './translating.js';

const sprites = [
  ...['ada', 'ada_glad', 'ada_cross'].map((name) => defineSprite({ name, image: 'a.png', width: 20, height: 60 })),
  defineSprite({ name: 'bo', image: 'a.png', width: 20, height: 40, origin: [10, 40] }),
  ...['sea', 'inn'].map((name) => defineSprite({ name, image: 'a.png', width: 50, height: 50 })),
];
const GAME = { sprites, width: 200, height: 100 };
const staged = (ink, stage: any = true) => translated(ink, {}, { stage }, GAME);

/** What the stage draws, from back to front. */
function picture(game) {
  const draws: any[] = [];
  const gfx: any = { sprite: (name, x, y, options) => draws.push({ name, x, y, ...options }) };
  const { stage } = game.first('tale').vars;
  if (stage) drawStage(gfx, game, stage, stageSettings('tale', true));
  return draws;
}
const names = (game) => picture(game).map(({ name }) => name);

const PLAY = `EXTERNAL rest()
One. # scene: sea # show: ada at left
Two. # show: bo at 0.75 flipped # speaker: Bo
Three. # speaker: Miss A # portrait: ada_cross
Four. # background: inn over 1 # hide: bo
# scene: none
~ rest()
Five.`;

test('tags put backgrounds and characters in their places, and the speaker stands out', async () => {
  const { game, story } = (await staged(PLAY)).open();
  const next = () => [story.advance(), game.step(60), picture(game)][2] as any[];
  expect(next()).toMatchObject([
    { name: 'sea', x: 0, y: -50, xScale: 4, yScale: 4, alpha: 1 },
    { name: 'ada', x: 30, y: 40, tint: 0xa8a8b8 },
    { name: 'bo', x: 150, y: 100, xScale: -1, tint: 0xffffff },
  ]);
  expect(next()).toMatchObject([{}, { name: 'ada_cross', x: 30, tint: 0xffffff }, { tint: 0xa8a8b8 }]);
  expect(next()).toMatchObject([{ name: 'inn' }, { name: 'ada_cross', tint: 0xffffff }]);
  story.advance();
  expect([story.status, game.first('tale')!.vars.stage.background.look]).toEqual(['waiting', null]);
  game.step(60);
  expect(picture(game)).toEqual([]);
});

test('a dissolve never shows what is behind, and a save, a rewind and a room change keep its middle', async () => {
  const ink = 'A. # scene: sea over 0\nB. # scene: inn over 1';
  const rooms = [{ name: 'a' }, { name: 'b' }];
  const { open } = await translated(ink, {}, { stage: true, persistent: true }, { ...GAME, rooms });
  const { game, story } = open();
  const recording = record(game);
  game.step();
  story.advance();
  game.step(15);
  const middle = picture(game);
  expect(middle).toMatchObject([
    { name: 'sea', alpha: 1 },
    { name: 'inn', alpha: 0.5 },
  ]);
  expect(picture(open(game.save()).game)).toEqual(middle);
  game.gotoRoom('b');
  game.step(45);
  expect(names(game)).toEqual(['inn']);
  recording.seek(16);
  expect(picture(game)).toEqual(middle);
  recording.seek(0);
  expect(names(game)).toEqual(['sea']);
});

test('a staged story is deterministic through saves and rollbacks', async () => {
  const { open } = await staged(PLAY);
  const input = (game, step) => step % 7 === 0 && game.first('tale').send({ type: 'ink.advance' });
  verifyDeterminism(() => open().game, { steps: 45, saveEvery: 5, rollback: 4, input });
});

test('a stage that is not used leaves the hash alone, and without one its tags mean nothing', async () => {
  const hashes = [true, false].map(async (stage) => (await staged('Hi. # speaker: Ada', stage)).open().game.hash());
  expect(await hashes[0]).toBe(await hashes[1]);
  const { game, story } = (await staged('Hi. # show: nobody at all', false)).open();
  game.step();
  expect([story.line, picture(game)]).toEqual(['Hi.', []]);
});

test.for<[string, RegExp]>([
  ['scene: see', /"# scene: see" of story "tale" needs the sprite "see"/],
  ['show: ada sad', /needs the sprite "ada_sad"/],
  ['show: cy', /shows "cy", but the game has no sprite "cy"/],
  ['show: ada at lefy', /Did you mean "left"/],
  ['show: ada over soon', /number of seconds/],
  ['hide: ada bo', /has "bo"/],
  ['show:', /needs a name/],
])('"# %s" faults the story before its first line', async ([tag, message]) => {
  const { open } = await staged(`One.\nTwo. # ${tag}`);
  expect(() => open().game.step()).toThrow(message);
});

test('a tag can come from a variable, and wrong options are refused', async () => {
  const { game } = (await staged('VAR mood = "glad"\nHi. # show: ada {mood} over 0')).open();
  expect(names(game)).toEqual(['ada_glad']);
  await expect(staged('Hi.', { position: {} })).rejects.toThrow(/Did you mean "positions"/);
  await expect(staged('Hi.', { positions: { door: 'left' } })).rejects.toThrow(/"door"/);
});

test.for([2, 1])('a save of format %i keeps its line when every line gains tags or markup', async (format) => {
  const before = 'Zero.\n-> inn\n== inn\nOne.\nTwo. # speaker: Ada\nThree.\n* [Go] Four.\n- Five.\n-> END';
  const after = `Zero.\n-> inn\n== inn\n# scene: inn\n<i>One.</i>\nTwo. # speaker: Ada # voice: a # show: ada
    Three. # hide: ada\n* [Go] Four. # voice: b\n- Five. # id: x\n-> END`;
  const [old, edited] = await Promise.all([before, after].map((ink) => staged(ink)));
  const rest = ['<i>One.</i>', 'Two.', 'Three.', 'Four.', 'Five.'];
  const { game, story } = old.open();
  for (const read of [0, 1, 2, 3, 3, 4]) {
    const save = JSON.parse(game.save(), (key, value) => (format === 1 && key === 'description' ? undefined : value));
    expect(JSON.stringify(save).includes('temporaries')).toBe(format === 2);
    const picks = read < 4 ? ['Go'] : [];
    expect(readOn(edited.open(seal('save', save)), ...picks)).toEqual(rest.slice(read));
    if (story.status === 'choice') story.choose(0);
    else story.advance();
  }
});
