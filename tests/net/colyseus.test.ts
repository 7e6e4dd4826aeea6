import { Client } from '@colyseus/sdk';
import { connectToServer } from 'tickstage/colyseus';
import { startServer } from 'tickstage/server';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { client, expectInStep, until } from './online.js';
import { serve } from './processes.js';

let server: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  server = await serve();
});
afterAll(() => server?.stop());

test('one command serves a match on loopback, which players and a spectator join by its code', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const a = await client(server.url);
  const b = await client(server.url, { code: ` ${a.code.toUpperCase()}` });
  expect(a.code).toMatch(/^[0-9a-z]{16}$/);
  await expectInStep(a, b);
  b.game.broadcast('vote', null, { n: 4 });
  const watcher = await client(server.url, { code: a.code }, { player: 'spectator' });
  await expectInStep(a, b, watcher);
  await until(() => expect(watcher.game.globals.votes).toEqual([[b.match.player, 4]]));

  b.transport.room.connection.transport.ws.close();
  await until(() => expect(b.statuses.slice(-2)).toEqual(['reconnecting', 'playing']));
  await expectInStep(a, b, watcher);
});

test('a match cannot be found without its code, and bad requests are turned away', async () => {
  const { code } = await client(server.url);
  for (const wrong of ['', '../x', 'a'.repeat(16)])
    await expect(connectToServer(server.url, { code: wrong })).rejects.toMatchObject({ code: 'no-match' });
  await expect(new Client(server.url).join('tickstage')).rejects.toThrow();
  const post = (body) =>
    fetch(`${server.url}/matchmake/joinById/${code}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
  expect([(await post('x'.repeat(2000))).status, (await post('{')).ok]).toEqual([413, false]);
});

test('a malformed or oversized frame drops its client, and the match goes on', async () => {
  const a = await client(server.url);
  const b = await client(server.url, { code: a.code });
  const frames = [[], [13, 0xcb], [17, 0xd9], [17, 0, 123], [17, 0, ...Array(9000).fill(32)]].map((each) =>
    Uint8Array.from(each),
  );
  for (const frame of [...frames, new Uint8Array(9 * 1024 * 1024)]) {
    const room = await new Client(server.url).joinById(a.code);
    room.reconnection.enabled = false;
    room.onMessage('*', () => {});
    const left = new Promise((resolve) => room.onLeave(resolve));
    room.connection.send(frame);
    await left;
  }
  const { transport, errors } = await client(server.url, { code: a.code }, { player: 'spectator' });
  transport.send(new Uint8Array(9 * 1024 * 1024));
  await until(() => expect(errors).toMatchObject([{ code: 'too-large' }]));
  await expectInStep(a, b);
});

test.each([
  ['an oversized frame', () => new Uint8Array(9 * 1024 * 1024)],
  ['a frame that no match uses', () => Uint8Array.of(13, 0xcb)],
])('a player who is dropped for %s keeps no seat', async (_, frame) => {
  const a = await client(server.url);
  const b = await client(server.url, { code: a.code });
  await until(() => expect([b.match.status, a.match.seats]).toEqual(['playing', ['present', 'present']]));
  b.transport.room.connection.send(frame());
  await until(() => expect([b.match.status, a.match.seats[1] === 'present']).toEqual(['ended', false]));
  expect(a.match.seats).toEqual(['present', 'empty']);
});

test('no refusal is printed', async () => {
  const { code, transport } = await client(server.url);
  // Node 20 has none of its own.
  const WebSocket = transport.room.connection.transport.ws.constructor;
  // With no reservation, it gets into no room.
  const stray = new WebSocket(`${server.url.replace('http', 'ws')}/process/${code}?sessionId=none`);
  stray.onopen = () => stray.send(new Uint8Array(9 * 1024 * 1024));
  await new Promise((resolve) => (stray.onclose = resolve));
  await client(server.url, { code });
  expect(server.output()).toBe(`Serving matches at ${server.url}\n`);
});

test("with the game's module it referees, keeps to its number of matches, and says goodbye", async () => {
  const refereed = await serve('tests/net/arena.ts', '--max-matches', '1');
  onTestFinished(() => refereed.stop());
  const a = await client(refereed.url);
  const b = await client(refereed.url, { code: a.code });
  await expectInStep(a, b);
  for (const _ of [1, 2]) await expect(connectToServer(refereed.url)).rejects.toThrow('The server is full');
  // As often as it takes for no rollback to undo it.
  await until(() => {
    b.game.globals.gold = 999;
    expect(b.errors).toMatchObject([{ code: 'desync', field: 'globals.gold', sides: [{ who: 'referee' }, {}] }]);
  });
  expect(await refereed.stop('SIGTERM')).toBe(0);
  expect(refereed.output()).toMatch(/as referee\nThe server is full.*\n$/);
  await until(() => expect(a.errors).toMatchObject([{ code: 'server-closed' }]));
});

test('bad settings are refused before anything listens or dials', async () => {
  await expect(startServer({ port: 70_000 })).rejects.toThrow('0 to 65535');
  await expect(startServer({ port: 0, pateince: 1 })).rejects.toThrow('"patience"');
  await expect(startServer({ port: Number(new URL(server.url).port) })).rejects.toThrow('EADDRINUSE');
  await expect(connectToServer('')).rejects.toThrow('not empty');
});
