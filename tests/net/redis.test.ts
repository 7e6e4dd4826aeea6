import { spawnSync } from 'node:child_process';
import { connectToServer } from 'tickstage/colyseus';
import { startServer } from 'tickstage/server';
import { expect, onTestFinished, test } from 'vitest';
import { client, expectInStep, until } from './online.js';
import { freePort, serve, startRedis } from './processes.js';

test('two processes share their matches through Redis, and one outlives the other', async ({ skip }) => {
  if (spawnSync('redis-server', ['--version']).error) {
    const problem = 'The test of two server processes could not run: redis-server is not on PATH.';
    if (process.env.CI) throw new Error(problem);
    process.stderr.write(`\n${problem}\n`);
    skip(problem);
  }
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const started = async () => {
    const server = await serve('--redis', redis.url);
    onTestFinished(() => server.stop());
    return server;
  };
  const [doomed, survivor] = [await started(), await started()];
  const runsOn = ({ transport }, { url }) =>
    new URL(transport.room.connection.transport.ws.url).port === new URL(url).port;

  // Each match has a client that came through each process. Colyseus opens a room where there are fewest.
  const pairs = [];
  await until(async () => {
    const first = await client(doomed.url, { reconnectFor: 1500 });
    pairs.push([first, await client(survivor.url, { code: first.code, reconnectFor: 1500 })]);
    expect([doomed, survivor].every((server) => pairs.some(([each]) => runsOn(each, server)))).toBe(true);
  });
  const [lost, kept] = [doomed, survivor].map((server) => pairs.find(([each]) => runsOn(each, server)));
  await Promise.all([expectInStep(...lost), expectInStep(...kept)]);

  await doomed.stop('SIGKILL');
  for (const { errors, statuses } of lost) {
    await until(() => expect(errors).toMatchObject([{ code: 'connection-lost' }]));
    expect(statuses.slice(-2)).toEqual(['reconnecting', 'ended']);
  }
  await expectInStep(...kept);
  for (const { statuses } of kept) expect(statuses).not.toContain('reconnecting');

  const code = lost[0].code;
  await until(() => expect(connectToServer(survivor.url, { code })).rejects.toMatchObject({ code: 'no-match' }));
  const next = await client(survivor.url);
  await expectInStep(next, await client(survivor.url, { code: next.code }));
});

test('a server whose Redis is not there says so, and does not start', async () => {
  const redis = `redis://127.0.0.1:${await freePort()}`;
  await expect(startServer({ port: 0, redis })).rejects.toThrow('Cannot reach Redis at 127.0.0.1');
});
