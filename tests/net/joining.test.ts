import { defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';

import { allow, makeGame } from './arena.js';
import { collect, duel, hashAt, table } from './support.js';

const LAGGY = { delay: 100, server: true };

describe('coming and going', () => {
  test.each([false, true, { referee: makeGame, allow }])(
    'a spectator and a late player start from a save (%#)',
    (server) => {
      const { join, run } = table({ delay: 30, server });
      const a = join({ player: 0, startWith: 1 });
      run(200, (tick) => tick % 20 === 0 && a.match.input.tap('Space'));
      expect([a.match.seats, a.game.inputs[1].joined]).toEqual([['present', 'empty'], false]);
      const [b, watcher] = [join(), join({ player: 'spectator' })];
      const statuses = collect(b.match.status$);
      const firstStep = collect(watcher.match.select((game) => game.stepCount));
      const hashes = [a, b, watcher].map(({ match }) => hashAt(match, 300));
      run(150, (tick) => tick % 20 === 0 && b.match.input.tap('Space'));
      expect([statuses, b.match.player, a.game.inputs[1].joined]).toEqual([
        ['connecting', 'waiting', 'playing'],
        1,
        true,
      ]);
      expect(firstStep[0]).toBeGreaterThan(150);
      expect(hashes.map((hash) => hash())).toEqual(Array(3).fill(hashes[0]() ?? 'a hash'));
      expect(watcher.match.stats.rollbacks).toBe(0);
      expect(() => watcher.game.broadcast('vote')).toThrow('spectator');
    },
  );

  test.each([1000, 20_000])('a player comes back after a drop of %i ms, and each event arrives once', (length) => {
    const { a, b, run } = duel(LAGGY);
    const statuses = collect(b.match.status$);
    for (let n = 0; n < 12; n++) b.game.broadcast('vote', null, { n });
    run(9);
    b.transport.drop(length);
    run(45);
    expect(a.game.inputs[1].joined).toBe(false);
    run((length * 60) / 1000 + 120);
    expect([statuses, a.errors]).toEqual([['playing', 'reconnecting', 'playing'], []]);
    for (const { game } of [a, b]) expect(game.globals.votes).toEqual(Array.from({ length: 12 }, (_, n) => [1, n]));
    expect(Math.abs(a.game.stepCount - b.game.stepCount)).toBeLessThan(4);
  });

  test('a match that all have dropped out of goes on where it was', () => {
    const { a, b, run } = duel(LAGGY);
    for (const { transport } of [a, b]) transport.drop(5000);
    run(420);
    expect([a.match.seats, a.errors, b.errors]).toEqual([['present', 'present'], [], []]);
    expect(a.match.confirmedStep).toBeGreaterThan(130);
    expect(a.match.confirmedStep).toBeLessThan(220);
  });

  test('a tab that was hidden for long gets a save, and does not play all that it missed', () => {
    const { a, b, run } = duel({ server: true });
    b.isAsleep = true;
    run(1100);
    b.isAsleep = false;
    const played = collect(b.match.confirmed$);
    run(60);
    expect(played.length).toBeLessThan(300);
    expect([Math.abs(a.game.stepCount - b.game.stepCount) < 4, a.errors]).toEqual([true, []]);
  });

  test('a seat is kept for its key, and is free once its player has left', () => {
    const { a, b, join, run } = duel(LAGGY);
    b.transport.drop();
    const [stranger, reloaded] = [join(), join({ key: b.match.key })];
    run(90);
    expect([stranger.errors[0].code, stranger.match.status]).toEqual(['full', 'ended']);
    expect([reloaded.match.player, reloaded.match.status]).toEqual([1, 'playing']);
    reloaded.match.leave();
    run(30);
    expect(a.match.seats).toEqual(['present', 'empty']);
    const step = reloaded.game.stepCount;
    reloaded.game.input.press('ArrowLeft');
    reloaded.game.step();
    expect([reloaded.game.stepCount, reloaded.game.input.held('left')]).toEqual([step + 1, true]);
  });

  test('peers are told when player 0 leaves, and a client when the server stays away', () => {
    const peers = duel({ delay: 30 });
    peers.a.game.dispose();
    peers.run(10);
    expect(peers.b.errors.map(({ code }) => code)).toEqual(['host-left']);
    const { b, run } = duel({ server: true });
    b.transport.drop();
    run(31 * 60);
    expect([b.match.status, b.errors.map(({ code }) => code)]).toEqual(['ended', ['connection-lost']]);
  });

  test.each([
    [{ version: 2 }, 'version 2, and the match has 1'],
    [{ players: 3 }, 'players 3'],
    [{ objects: [defineObject({ name: 'extra' })] }, 'other objects'],
  ])('another version of the game is refused (%#)', (options, message) => {
    const { join, run } = table();
    const [a, b] = [join({ player: 0 }), join({ player: 1, game: makeGame(options) })];
    run(30);
    expect(b.errors).toMatchObject([{ code: 'other-version', message: expect.stringContaining(message) }]);
    expect([a.match.status, a.game.stepCount]).toEqual(['waiting', 0]);
  });
});
