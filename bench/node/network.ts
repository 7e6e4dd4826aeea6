import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from 'tickstage';
import { connectToServer } from 'tickstage/colyseus';
import { createMatch, createMemoryNetwork } from 'tickstage/net';
import { startServer } from 'tickstage/server';
import { createDuel } from '../../stories/duel/game.js';
import { compare, type Result, timed } from '../measure.js';
import { crowd } from '../walker.js';

const TICK = 1000 / 60;
const DEPTH = 8;
const [WARM_UP_SECONDS, SECONDS] = [4, 6];
/** Each player presses or releases a key this often in a second. */
const PRESSES = 8;

/** With `draw`, the frame records one draw list, and each plain step its own. */
function rollBack(work: string, draw: boolean): Result {
  const make = (): Game => {
    const game = crowd(1000, undefined, { players: 2, input: { fire: 'Space' } });
    game.step(200);
    return game;
  };
  const network = createMemoryNetwork({ server: true, delay: (DEPTH / 2 + 0.5) * TICK });
  const [ours, theirs] = [0, 1].map((player) =>
    createMatch(make(), { player, transport: network.connect(), inputDelay: 2 }),
  );
  const plain = make();
  const [frames, steps]: number[][] = [[], []];
  for (let tick = 0; tick < 1500; tick++) {
    // The other player's input changes in every step, so every prediction is wrong.
    theirs.input.press('Space', tick % 2);
    theirs.tick({ draw: false });
    const [{ replayedSteps }, { stepCount }] = [ours.stats, ours.game];
    const frame = timed(() => ours.tick({ draw }));
    const eight = timed(() => plain.step(DEPTH, { draw }));
    network.advance(TICK);
    if (tick < 300 || ours.stats.replayedSteps !== replayedSteps + DEPTH || ours.game.stepCount === stepCount) continue;
    frames.push(frame);
    steps.push(eight);
  }
  if (frames.length < 1000)
    throw new Error(`Only ${frames.length} frames went back ${DEPTH} steps, the last ${ours.stats.lastRollback}.`);
  return compare(work, frames, steps, 2.5);
}

export function rollback(): Result[] {
  return [
    rollBack('A frame that rolls 1,000 back by 8 steps, and takes one more / `game.step(8)`', true),
    rollBack('The same, both without draw events', false),
  ];
}

const textOf = (bytes: Uint8Array): string => (bytes[0] === '{'.charCodeAt(0) ? Buffer.from(bytes).toString() : '');

/** For each player of one duel, the messages that they send in each tick. */
function recordDuel(): Uint8Array[][][] {
  const network = createMemoryNetwork({ server: true, delay: 50 });
  const { random } = createDuel(1);
  const script = [0, 1].map(() => Array.from({ length: (WARM_UP_SECONDS + SECONDS) * 60 }, (): Uint8Array[] => []));
  let now = 0;
  const matches = script.map((ticks, player) => {
    const wire = network.connect();
    const send = (bytes: Uint8Array): void => {
      // Played back blindly, a hash could overtake the other player's input for its step.
      ticks[now + (textOf(bytes).includes('"hashes"') ? 120 : 0)]?.push(bytes);
      wire.send(bytes);
    };
    return createMatch(createDuel(), { player, transport: { send, received$: wire.received$, hasServer: true } });
  });
  for (now = 1; now < script[0].length; now++) {
    for (const match of matches) {
      const [action, [code]] = random.pick(Object.entries(match.input.bindings));
      if (random.chance(PRESSES / 60)) match.input.press(code, Number(!match.input.held(action as never)));
      match.tick({ draw: false });
    }
    network.advance(TICK);
  }
  return script;
}

/** The other process of `server`. It answers each message with the time that it has worked. */
export async function serverProcess(): Promise<Result[]> {
  const { url } = await startServer({ port: 0, referee: process.argv[3] ? () => createDuel() as Game : undefined });
  process.on('message', () => process.send?.(process.cpuUsage()));
  process.send?.(url);
  await once(process, 'disconnect');
  process.exit();
}

/** Plays one duel's messages in real time, in that many matches at once. */
async function load(script: Uint8Array[][][], matches: number, hasReferee: boolean) {
  const child = fork(process.argv[1], ['serverProcess', hasReferee ? 'referee' : ''], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const worked = async (): Promise<number> => {
    child.send('');
    const [{ user, system }] = await once(child, 'message');
    return (user + system) / 1000;
  };
  const [url] = await once(child, 'message');
  const clients = [];
  const totals = { up: 0, down: 0, trouble: 0, started: 0 };
  for (let i = 0; i < matches; i++) {
    const first = await connectToServer(url);
    for (const [player, transport] of [first, await connectToServer(url, { code: first.code })].entries()) {
      clients.push({ transport, ticks: script[player] });
      transport.received$.subscribe((bytes) => {
        totals.down += bytes.length;
        const text = textOf(bytes);
        if (text.includes('"start"')) totals.started++;
        if (/"(away|close|needEvidence)"/.test(text)) totals.trouble++;
      });
    }
  }
  for (const { transport, ticks } of clients) transport.send(ticks[0][0]);
  while (totals.started < clients.length && totals.trouble === 0) await sleep(1);
  let before = Promise.resolve(0);
  const start = performance.now();
  for (let tick = 1; tick < script[0].length; tick++) {
    await sleep(Math.max(0, start + tick * TICK - performance.now()));
    if (tick === WARM_UP_SECONDS * 60) before = worked();
    if (tick === WARM_UP_SECONDS * 60) Object.assign(totals, { up: 0, down: 0 });
    for (const { transport, ticks } of clients) {
      for (const bytes of ticks[tick]) {
        totals.up += bytes.length;
        transport.send(bytes);
      }
    }
  }
  const busy = ((await worked()) - (await before)) / SECONDS;
  const { up, down, trouble } = totals;
  const late = performance.now() - start - script[0].length * TICK;
  for (const { transport } of clients) transport.close();
  child.disconnect();
  const verdict = trouble > 0 || late > 500 ? ' (**not held**: players were late)' : '';
  const each = (bytes: number): number[] => [bytes / clients.length / SECONDS];
  const work = `The server's work in a second: ${matches} duels${hasReferee ? ', each with a referee' : ''}${verdict} / one core`;
  return { row: compare(work, [busy], [1000], 1), up: each(up), down: each(down) };
}

export async function server(): Promise<Result[]> {
  const script = recordDuel();
  const [relayed, refereed] = [await load(script, 80, false), await load(script, 20, true)];
  const bytes = compare(
    'What a player of a duel sends in a second / receives',
    relayed.up,
    relayed.down,
    undefined,
    'B',
  );
  return [relayed.row, refereed.row, bytes];
}
