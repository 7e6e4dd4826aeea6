import { defineSound } from 'tickstage';
import { expect, it } from 'vitest';
import { alone, collect, makeGame } from '../support/games.js';

const sounds = ['coin', 'theme'].map((name) => defineSound({ name, src: `${name}.ogg` }));

it('played$ tells of each sound, with its id and the place where it began', () => {
  const ids: number[] = [];
  const me = alone(
    { on: { step: (me) => ids.push(me.game.audio.play('coin', { pitch: 2, at: me })) } },
    { sounds },
    { speed: 5 },
  );
  const played = collect(me.game.audio.played$);
  me.game.step(2);
  expect(played).toEqual(
    [0, 5].map((x, i) => ({ id: ids[i], name: 'coin', volume: 1, pitch: 2, loop: false, at: { x, y: 0 } })),
  );
  expect(ids[0]).not.toBe(ids[1]);
});

it('a loop follows its instance', () => {
  const me = alone({}, { sounds }, { speed: 5 });
  const played = collect(me.game.audio.played$);
  me.game.audio.play('coin', { loop: true, at: me });
  me.game.step(2);
  expect(played[0].at?.x).toBe(10);
});

it('music outlives rooms, but not a restart', () => {
  const game = makeGame([], { sounds });
  game.audio.music('theme', { fade: 1 });
  game.restartRoom();
  game.step();
  expect(game.audio.currentMusic).toBe('theme');
  game.restart();
  expect(game.audio.currentMusic).toBeNull();
});

it('unknown sounds and senseless options are refused', () => {
  const { audio } = makeGame([], { sounds });
  expect(() => audio.play('cion')).toThrow('Did you mean "coin"?');
  expect(() => audio.music('thme')).toThrow('Did you mean "theme"?');
  expect(() => audio.play('coin', { volume: Number.NaN })).toThrow('volume');
  expect(() => audio.play('coin', { pitch: 0 })).toThrow('pitch');
});
