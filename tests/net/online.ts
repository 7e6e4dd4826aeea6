import { connectToServer } from 'tickstage/colyseus';
import { createMatch } from 'tickstage/net';
import { expect, onTestFinished, vi } from 'vitest';
import { allow, KEYS, makeGame } from './arena.js';
import { collect, hashAt, TICK } from './support.js';

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** A client that plays in real time, until its test is over. */
export async function client(url, options = {}, settings = {}) {
  const transport = await connectToServer(url, options);
  const game = makeGame();
  const match = createMatch(game, { transport, allow, ...settings });
  let ticks = 0;
  const timer = setInterval(() => {
    if (ticks++ % 7 === 0) match.input.tap(KEYS[ticks % KEYS.length]);
    match.tick();
  }, TICK);
  onTestFinished(() => {
    clearInterval(timer);
    match.leave();
  });
  return {
    transport,
    game,
    match,
    code: transport.code,
    errors: collect(match.errors$),
    statuses: collect(match.status$),
  };
}

/** They all play on to a later step, and have the same world there. */
export async function expectInStep(...clients) {
  await until(() => expect(clients.map(({ match }) => match.status)).toEqual(clients.map(() => 'playing')));
  const step = Math.max(...clients.map(({ game }) => game.stepCount)) + 30;
  const hashes = clients.map(({ match }) => hashAt(match, step));
  await until(() => expect(hashes.every((hash) => hash())).toBe(true));
  expect(new Set(hashes.map((hash) => hash())).size).toBe(1);
  expect(clients.flatMap(({ errors }) => errors)).toEqual([]);
}
