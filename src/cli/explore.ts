import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, TickstageError } from '../base/errors.js';
import { tallies } from '../dom/coverage.js';
import {
  type ExploreProgress,
  type ExploreReport,
  mergeReports,
  problemsOf,
  readReport,
  reportPage,
  writeReport,
} from '../explore/index.js';
import { type Command, defineCommand } from './command.js';
import { bundleGame } from './explore-bundle.js';
import { runShard, type Shard } from './explore-shard.js';
import { replaceFile } from './replace-file.js';

const MOST_SHARDS = 1024;
/** A log gets a line now and then, and a terminal one line that changes. */
const PROGRESS_MILLISECONDS = { terminal: 200, log: 10_000 };
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

function wholeOption(name: string, text: string | undefined, least: number, most = 2 ** 40): number | undefined {
  if (text === undefined) return undefined;
  const value = /^\d[\d_]*(e\d+)?$/.test(text) ? Number(text.replaceAll('_', '')) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new TickstageError(
    `--${name} must be a whole number from ${least} to ${most.toLocaleString('en')}, but is "${text}".`,
  );
}

async function reportIn(file: string): Promise<ExploreReport> {
  const text = await readFile(file, 'utf8');
  try {
    return readReport(text);
  } catch (cause) {
    throw new TickstageError(`${file}: ${messageOf(cause)}`, { cause });
  }
}

function progressShower(): (index: number, progress: ExploreProgress) => void {
  const latest = new Map<number, ExploreProgress>();
  const { isTTY } = process.stderr;
  let shownAt = -Infinity;
  return (index, progress) => {
    latest.set(index, progress);
    if (performance.now() - shownAt < PROGRESS_MILLISECONDS[isTTY ? 'terminal' : 'log']) return;
    shownAt = performance.now();
    const all = [...latest.values()];
    const steps = all.reduce((sum, each) => sum + each.steps, 0).toLocaleString('en');
    const most = (key: 'situations' | 'problems'): string =>
      Math.max(...all.map((each) => each[key])).toLocaleString('en');
    const goals = new Set(all.flatMap((each) => each.goals)).size;
    const line = `Steps: ${steps}. Situations: ${most('situations')}. Goals: ${goals}. Problems: ${most('problems')}.`;
    process.stderr.write(isTTY ? `\x1b[K${line}\r` : `${line}\n`);
  };
}

/** Runs the shards, one to a core, and writes each one's report as it ends. Ctrl+C ends them early. */
async function runShards(shards: Omit<Shard, 'bundle'>[], fileOf: (index: number) => string) {
  const folder = await mkdtemp(join(tmpdir(), 'tickstage-explore-'));
  const stopper = new AbortController();
  const stop = (): void => {
    console.error('\nStopping, to write what has been found. --resume goes on from there.');
    stopper.abort();
  };
  try {
    const bundle = await bundleGame(shards[0].file, folder);
    for (const name of STOP_SIGNALS) process.once(name, stop);
    const show = progressShower();
    const waiting = [...shards];
    const texts = new Map<number, string>();
    const work = async (): Promise<void> => {
      for (let shard = waiting.shift(); shard && !stopper.signal.aborted; shard = waiting.shift()) {
        const { index } = shard;
        const text = await runShard({ ...shard, bundle }, stopper.signal, (progress) => show(index, progress));
        await replaceFile(fileOf(index), text);
        texts.set(index, text);
      }
    };
    const failures: unknown[] = [];
    const fail = (error: unknown): void => {
      failures.push(error);
      stopper.abort();
    };
    await Promise.all(Array.from({ length: availableParallelism() }, () => work().catch(fail)));
    if (failures.length > 0) throw failures[0];
    const reports = shards.flatMap(({ index, resume }) => texts.get(index) ?? resume ?? []).map(readReport);
    return { reports, wasStopped: stopper.signal.aborted };
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
    if (process.stderr.isTTY) process.stderr.write('\x1b[K');
    await rm(folder, { recursive: true });
  }
}

/** Writes the page and the data, prints the gist, and gives the exit code. */
async function conclude(report: ExploreReport, title: string, out: string, needsGoals: boolean): Promise<number> {
  const page = join(out, 'report.html');
  await replaceFile(join(out, 'report.json'), writeReport(report));
  await replaceFile(page, await reportPage(report, title));
  const problems = problemsOf(report);
  const covered = tallies(report.coverage).map(({ sort, reached, total }) => `${reached} of ${total} ${sort}`);
  const lines = [
    `${report.steps.toLocaleString('en')} steps${report.exhaustive ? ', exhaustive' : ''}. Reached ${covered.join(', ')}.`,
    ...Object.entries(report.goals).map(([name, finding]) => `Reached the goal "${name}" in step ${finding?.step}.`),
    ...report.endings.map(({ story, knot }) => `Reached an ending in ${story}.${knot}.`),
    ...report.unreached.goals.map((name) => `Did not reach the goal "${name}".`),
    ...report.deadEnds.filter(({ proved }) => !proved).map(({ situation }) => `Suspected dead end (${situation}).`),
    ...problems,
    `The report is in ${page}`,
  ];
  // A game's texts must not drive the terminal.
  console.log(lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n'));
  return problems.length > 0 || (needsGoals && report.unreached.goals.length > 0) ? 1 : 0;
}

/** `tickstage explore`: plays a game by itself on all cores, or merges the reports of shards. */
export const command: Command = defineCommand({
  positionals: ['FILE...'],
  options: {
    steps: { value: 'N', help: 'How many steps each shard plays: 100000 by default' },
    seed: { value: 'N', help: 'Of its choices: 0 by default' },
    shards: { value: 'N', help: 'How many searches to run, each with a seed of its own: one for each core by default' },
    shard: { value: 'N', help: 'Runs only this one, from 1, as a job of its own' },
    out: { value: 'FOLDER', help: 'Where the report goes: explore-report by default' },
    resume: { help: 'Goes on from the shards in that folder, up to --steps' },
    merge: { help: 'Makes one report of the shard-N.json files given in place of the game' },
  },
  async run(files, { out = 'explore-report', resume, merge, ...given }) {
    if (merge) {
      if (resume || Object.keys(given).length > 0)
        throw new TickstageError('--merge plays nothing, and goes only with --out.');
      return conclude(mergeReports(await Promise.all(files.map(reportIn))), 'Exploration', out, true);
    }
    if (files.length > 1) throw new TickstageError('Give one game, or --merge and several reports.');
    const [file] = files;
    const [steps, seed] = [wholeOption('steps', given.steps, 1), wholeOption('seed', given.seed, 0)];
    const count = wholeOption('shards', given.shards, 1, MOST_SHARDS);
    const only = wholeOption('shard', given.shard, 1, count ?? MOST_SHARDS);
    const indexes = only ? [only - 1] : Array.from({ length: count ?? availableParallelism() }, (_, index) => index);
    const fileOf = (index: number): string => join(out, `shard-${index + 1}.json`);
    const earlier = async (index: number): Promise<string | undefined> =>
      resume && existsSync(fileOf(index)) ? writeReport(await reportIn(fileOf(index))) : undefined;
    const shards = await Promise.all(
      indexes.map(async (index) => ({ file, index, steps, seed, resume: await earlier(index) })),
    );
    if (resume && shards.every((shard) => !shard.resume))
      throw new TickstageError(`There is no ${fileOf(indexes[0])} to go on from. Leave out --resume, or give --out.`);
    const { reports, wasStopped } = await runShards(shards, fileOf);
    // Another shard, or the rest of the steps, may yet reach a goal.
    return conclude(mergeReports(reports), file, out, !only && !wasStopped);
  },
});
