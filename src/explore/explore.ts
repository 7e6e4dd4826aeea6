import type { Game } from '../api/game.js';
import { TickstageError } from '../base/errors.js';
import { type FoundDeadEnd, knownDeadEnds } from './dead-ends.js';
import { checkDeterminism } from './determinism.js';
import { Exhaustion, type Vertex } from './exhaust.js';
import { playAnew } from './findings.js';
import { frontierOf, playFrontier } from './frontier.js';
import { Harness, isProblem } from './harness.js';
import type { Move } from './moves.js';
import { settingsOf } from './options.js';
import { Search } from './search.js';
import { shrink } from './shrink.js';
import { gapsOf } from './summary.js';
import { Suspects } from './suspects.js';
import type { Trail } from './trails.js';
import type { DeadEnd, ExploreOptions, ExploreReport, Finding, StoryEnding } from './types.js';
import { unreachableStates } from './unreachable.js';

/** Of the steps that the search has played, and on top of them, for what comes after the search. */
const SHARES = { shrinking: 0.4, deadEnds: 0.2, determinism: 0.02 };
/** Even the shortest search gets so many steps for each of those. */
const LEAST_STEPS = { shrinking: 20_000, deadEnds: 15_000, determinism: 300 };
/** Tidying a way plays it about so many times. For that, shrinking may go over its share. */
const PLAYS_TO_TIDY = 12;
/** A game that has shown nothing new for so long, and for as long as it took to show the rest, may be small enough to know whole. */
const QUIET_STEPS = 3000;

function allowance({ steps }: Search, work: keyof typeof SHARES): number {
  return Math.max(LEAST_STEPS[work], steps * SHARES[work]);
}

/** Searches until the steps are spent. Returns every situation of the game, if it has come to know them all. */
async function searchAll(search: Search, makeGame: () => Game): Promise<Vertex[] | undefined> {
  const { harness, settings, archive } = search;
  const hasEnded = search.found.get('end')?.trail === search.trails.start;
  let [isChecked, proofs] = [false, 0];
  let exhaustion: Exhaustion | undefined;
  while (harness.steps < settings.steps && !hasEnded && !(await search.isStopped())) {
    const trail = await search.run(settings.steps);
    if (!isChecked && harness.steps > LEAST_STEPS.determinism) {
      isChecked = true;
      await checkDeterminism(makeGame, settings, trail.moves);
    }
    const isQuiet = harness.steps - search.lastNews > Math.max(QUIET_STEPS, search.lastNews / 2);
    // A short try as soon as it is quiet, which goes on for longer once the search has had most of its steps.
    const isLate = harness.steps > settings.steps * 0.6;
    if (!archive.isComplete || !(isLate ? proofs < 2 : proofs < 1 && isQuiet)) continue;
    proofs = isLate ? 2 : 1;
    const steps = (settings.steps - harness.steps) * (isLate ? (isQuiet ? 0.95 : 0.25) : 0.15);
    if (!exhaustion || exhaustion.hasFailed) exhaustion = new Exhaustion(search, search.trails.start);
    const vertices = await exhaustion.run(steps);
    if (vertices) return vertices;
  }
  return undefined;
}

/** Checks the ways to the latest discoveries, which run the code that the first check did not. */
async function checkLatest(search: Search, makeGame: () => Game): Promise<void> {
  let left = allowance(search, 'determinism');
  const checked = new Set<Trail>();
  for (const trail of search.archive.firsts.toReversed()) {
    if (checked.has(trail)) continue;
    await checkDeterminism(makeGame, search.settings, trail.moves);
    for (const each of trail.line) checked.add(each);
    left -= Math.max(trail.steps, 50);
    if (left <= 0) return;
  }
}

async function findDeadEnds(search: Search, vertices: Vertex[] | undefined): Promise<FoundDeadEnd[]> {
  const { settings, found, harness } = search;
  // A game that has nothing to reach has no dead end.
  if (Object.keys(settings.goals ?? {}).length === 0 && !found.has('end') && !harness.stories.haveEnding) return [];
  return vertices ? knownDeadEnds(search, vertices) : new Suspects(search, allowance(search, 'deadEnds')).find();
}

/** Shrinks and records all that was hit. Problems come first, and what one leaves of its steps goes to the next. */
async function recordHits(search: Search, makeGame: () => Game) {
  const { harness, settings } = search;
  const found = [...search.found.values()].filter(({ hit }) => hit.sort !== 'end');
  found.sort((a, b) => Number(isProblem(b.hit)) - Number(isProblem(a.hit)));
  const forTidying = found.reduce((sum, { trail }) => sum + trail.steps * PLAYS_TO_TIDY, 0);
  const until = harness.steps + Math.max(allowance(search, 'shrinking'), Math.min(forTidying, search.steps * 0.75));
  const named = { goal: new Map<string, Finding>(), broken: new Map<string, Finding>() };
  const faults: ExploreReport['faults'][number][] = [];
  const endings: StoryEnding[] = [];
  for (const [index, { hit: first, trail }] of found.entries()) {
    const after = (_: Move): number | undefined => harness.hits.find(({ id }) => id === first.id)?.steps;
    const moves = await shrink(
      search,
      trail.moves,
      { after, mayBeInDraw: first.sort === 'fault' && trail.move?.draw },
      (until - harness.steps) / (found.length - index),
    );
    const { finding, choices, hit } = await playAnew(makeGame, settings, moves, first.id);
    if (hit?.sort === 'goal' || hit?.sort === 'broken') named[hit.sort].set(hit.name, finding);
    else if (hit?.sort === 'fault') faults.push({ error: hit.error, ...finding });
    else if (hit?.sort === 'ending') {
      const { story, knot, line } = hit.ending;
      endings.push({ story, knot, line, choices, ...finding });
    }
  }
  return { goals: Object.fromEntries(named.goal), broken: Object.fromEntries(named.broken), faults, endings };
}

/**
 * Plays a game by itself, with its own actions, pointer targets and ink choices, and reports faults, broken invariants,
 * goals, dead ends and what it never reached. The same game, `seed` and `steps` give the same report. It rejects, with
 * the code `not-deterministic`, if the game plays differently from one run to the next.
 */
export async function explore<G extends Game>(
  makeGame: () => G,
  options: ExploreOptions<G> = {},
): Promise<ExploreReport> {
  const settings = settingsOf(makeGame, options as ExploreOptions);
  const harness = new Harness(makeGame, settings);
  const makeAnother = (): Game => {
    const game = makeGame();
    if (game !== harness.game) return game;
    throw new TickstageError('explore needs a function that makes a new game each time.');
  };
  try {
    await checkDeterminism(makeAnother, settings, []);
    const search = new Search(harness, settings);
    if (settings.resume) await playFrontier(search, settings.resume);
    harness.steps = search.lastNews = settings.resume?.steps ?? 0;
    const vertices = await searchAll(search, makeAnother);
    search.steps = harness.steps;
    await checkLatest(search, makeAnother);
    const deadEnds: DeadEnd[] = [];
    for (const { moves, proved, couldWin, situation } of await findDeadEnds(search, vertices)) {
      const { finding, last } = await playAnew(makeAnother, settings, moves);
      deadEnds.push({ proved, lastInput: (couldWin && last) || null, situation, ...finding });
    }
    const hits = await recordHits(search, makeAnother);
    const exhaustive = vertices?.every(({ faults }) => !faults) ?? false;
    const missedGoals = Object.keys(settings.goals ?? {}).filter((name) => !Object.hasOwn(hits.goals, name));
    return {
      steps: search.steps,
      situations: vertices?.length ?? search.archive.size,
      exhaustive,
      bytes: search.archive.peakBytes + search.trails.mostBytes,
      ...hits,
      deadEnds,
      ...gapsOf(harness.coverage.read(), missedGoals),
      // A player has the actions that were left out.
      unreachable: unreachableStates(harness.coverage, exhaustive && !settings.without?.length),
      maps: search.maps.read(),
      frontier: frontierOf([...search.archive.firsts, ...[...search.found.values()].map(({ trail }) => trail)]),
    };
  } finally {
    harness.dispose();
  }
}
