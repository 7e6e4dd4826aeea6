import { filter } from 'rxjs';
import { createGame, defineObject } from 'tickstage';
import { defineParticles, particles } from 'tickstage/particles';
import { describe, expect, test } from 'vitest';
import { collect, duel } from './support.js';

const spark = defineParticles({ count: 3, life: 200 });
const Drummer = defineObject({
  name: 'drummer',
  vars: { bell: 0 },
  on: {
    'pressed.beat'(me) {
      me.game.audio.play('beat');
      me.game.camera.shake(3, 200);
      me.game.plugin(particles).burst(spark, me);
      me.setAlarm('boom', 12);
    },
    'pressed.hush': (me) => me.setAlarm('boom', -1),
    'alarm.boom'(me) {
      me.game.audio.play('boom');
      me.game.camera.shake(8, 200);
      me.game.plugin(particles).burst(spark, me, { count: 100 });
    },
    'pressed.ring': (me) => (me.vars.bell = me.game.audio.play('bell')),
    'released.ring': (me) => me.game.audio.stop(me.vars.bell),
    'pressed.toll'(me) {
      me.vars.bell = me.game.audio.play('bell', { loop: me.input.held('loop') });
      me.setAlarm('damp', 30);
    },
    'pressed.spare': (me) => me.setAlarm('damp', -1),
    'alarm.damp': (me) => me.game.audio.stop(me.vars.bell),
  },
});
const makeGame = () =>
  createGame({
    objects: [Drummer],
    plugins: [particles],
    players: 2,
    sounds: ['beat', 'boom', 'bell'].map((name) => ({ name, src: `${name}.wav` })),
    input: { beat: 'KeyB', hush: 'KeyH', ring: 'KeyR', fidget: 'KeyF', toll: 'KeyT', loop: 'KeyL', spare: 'KeyS' },
    rooms: [{ name: 'hall', instances: [0, 1].map((player) => ({ object: Drummer, player, x: player * 90 })) }],
  });

/** Two players, of whom the first is listened to. The second keeps it rolling back. */
function band() {
  const { a, b, run } = duel({ delay: 120 }, { allow: {} }, makeGame);
  const play = (ticks) => run(ticks, (tick) => tick % 3 === 0 && b.match.input.tap('KeyF'));
  play(24);
  const [played, stopped] = [collect(a.game.audio.played$), collect(a.game.audio.stopped$)];
  const names = () => played.map(({ name }) => name);
  return { a, b, play, played, stopped, names, sparks: () => a.game.plugin(particles).list().length };
}

describe('under rollback', () => {
  test('sounds and particles come once: those that were predicted, and those that were not', () => {
    const { a, b, play, names, stopped, sparks } = band();
    const before = a.match.stats.rollbacks;
    for (const { match } of [a, b]) match.input.tap('KeyB');
    play(60);
    expect(a.match.stats.rollbacks - before).toBeGreaterThan(20);
    expect([names(), stopped, sparks()]).toEqual([['beat', 'beat', 'boom', 'boom'], [], 206]);
  });

  test('what was mispredicted is withdrawn', () => {
    const { b, play, played, names, stopped, sparks } = band();
    b.match.input.tap('KeyB');
    play(11);
    b.match.input.tap('KeyH');
    let most = 0;
    for (let left = 40; left > 0; left--) {
      play(1);
      most = Math.max(most, sparks());
    }
    expect([names(), stopped, most, sparks()]).toEqual([['beat', 'boom'], [played[1].id], 103, 3]);
  });

  test('a sound can be stopped after a rollback has given its id to another', () => {
    const { a, b, play, played, stopped } = band();
    b.match.input.press('KeyR');
    play(1);
    a.match.input.press('KeyR');
    play(30);
    expect(new Set(played.map(({ id }) => id)).size).toBe(2);
    a.match.input.release('KeyR');
    play(30);
    expect(stopped).toEqual([played[0].id]);
  });

  test.each([false, true])('a sound whose stop was mispredicted goes on (loop: %s)', (loop) => {
    const { b, play, played, stopped } = band();
    b.match.input.press('KeyL', Number(loop));
    b.match.input.tap('KeyT');
    play(29);
    b.match.input.tap('KeyS');
    play(40);
    const [{ id }] = played;
    expect(stopped).toEqual([id]);
    expect(played).toEqual([played[0], { ...played[0], loop, resumesAt: expect.closeTo(0.57, 1) }]);
  });

  test('a shake is that of a plain run, whether it came late or never happened', () => {
    const { a, b, play } = band();
    const beats = collect(a.match.confirmed$.pipe(filter(({ frames }) => frames[1].actions[0] === 1)));
    b.match.input.tap('KeyB');
    play(11);
    b.match.input.tap('KeyH');
    const sizes = new Set();
    for (let left = 40; left > 0; left--) {
      play(1);
      sizes.add(a.game.camera.shaking.pixels);
    }
    expect([...sizes]).toEqual([3, 8]);
    for (const { game } of [a, b])
      expect(game.camera.shaking).toEqual({ pixels: 3, steps: 200, until: beats[0].step + 200 });
  });

  test("a page's own camera stays as it was set, and causes no desync", () => {
    const { a, b, play } = band();
    a.game.camera.follow(a.game.all()[1], { bounded: false });
    a.game.camera.zoom = 2;
    play(60);
    expect([a.game.camera.x, a.game.camera.zoom, b.game.camera.zoom]).toEqual([90, 2, 1]);
    expect([...a.errors, ...b.errors]).toEqual([]);
  });
});
