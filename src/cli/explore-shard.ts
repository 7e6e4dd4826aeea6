import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { TickstageError } from '../base/errors.js';
import type { ExploreProgress } from '../explore/index.js';

/** One search, in a worker of its own. */
export interface Shard {
  /** The result of `bundleGame`, and what the user calls it. */
  readonly bundle: string;
  readonly file: string;
  /** From 0. It is added to the seed. */
  readonly index: number;
  /** These win over the file's `exploreOptions`. */
  readonly steps: number | undefined;
  readonly seed: number | undefined;
  /** The text of the report to go on from. */
  readonly resume: string | undefined;
}

/** As text, because all that it runs must come from the bundle. The seeds of shards lie far apart. */
const WORKER = `
import('node:worker_threads').then(async ({ parentPort, workerData: { url, file, index, steps, seed, resume } }) => {
  process.setSourceMapsEnabled(true);
  const stop = new AbortController();
  parentPort.on('message', () => stop.abort());
  try {
    const { tickstageExplore: explore, tickstageRead: readReport, tickstageWrite: writeReport, ...own } = await import(url);
    const { makeGame, exploreOptions = {} } = own;
    if (typeof makeGame !== 'function') throw file + ' must export a function makeGame, which makes a new game.';
    const report = await explore(makeGame, {
      ...exploreOptions,
      steps: steps ?? exploreOptions.steps,
      seed: (seed ?? exploreOptions.seed ?? 0) + index * 1000003,
      resume: resume && readReport(resume),
      signal: stop.signal,
      onProgress: (progress) => parentPort.postMessage({ progress }),
    });
    parentPort.postMessage({ report: writeReport(report) });
  } catch (error) {
    parentPort.postMessage({ failure: String(error?.name === 'TickstageError' ? error.message : (error?.stack ?? error)) });
  }
});`;

/** Resolves to the text of its report. When `signal` aborts, that is of what it has found so far. */
export async function runShard(
  shard: Shard,
  signal: AbortSignal,
  onProgress: (progress: ExploreProgress) => void,
): Promise<string> {
  const worker = new Worker(WORKER, { eval: true, workerData: { ...shard, url: pathToFileURL(shard.bundle).href } });
  const stop = (): void => worker.postMessage('stop');
  signal.addEventListener('abort', stop);
  try {
    return await new Promise<string>((resolve, reject) => {
      worker.on('message', ({ progress, report, failure }) => {
        if (progress) onProgress(progress);
        else if (report) resolve(report);
        else reject(new TickstageError(failure));
      });
      worker.on('error', reject);
      worker.on('exit', () => reject(new TickstageError(`${shard.file} ended the search by exiting.`)));
    });
  } finally {
    signal.removeEventListener('abort', stop);
    await worker.terminate();
  }
}
