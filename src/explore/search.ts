import { SeededRandom } from '../base/random.js';
import { Archive, type Cell } from './archive.js';
import { type Harness, type Hit, isAim, isProblem } from './harness.js';
import { findMovers } from './movers.js';
import type { Move } from './moves.js';
import type { Settings } from './options.js';
import { Policy } from './policy.js';
import { RoomMaps } from './room-maps.js';
import { type RoomFacts, Situations } from './situations.js';
import { Trail, Trails } from './trails.js';

/** Of `maxBytes`. The archive may go a quarter over its share, for new facts. */
const SHARES = { snapshots: 0.4, archive: 0.32, proofs: 0.2 };
const STEPS_BETWEEN_PROGRESS = 2000;
/** Finding whom the input moves is not begun with fewer steps left. */
const STEPS_FOR_MOVERS = 1000;
const MOST_FINDINGS = 500;
/** A run ends after so many moves without news, or after so many in all. */
const [PATIENCE, MOST_MOVES] = [4, 120];
/** Reading on from a line decides nothing, so it hardly counts as a move. */
const WEIGHT_OF_LINE = 0.02;
/** To the policy, a move that changes the situation is worth this much of one that finds a new cell. */
const WORTH_OF_CHANGE = 0.1;
/** Playing a few moves again costs less than a snapshot that may never be used. */
const MOVES_BETWEEN_SNAPSHOTS = 5;

/** Go-Explore: returns to a rare situation by restoring it, and plays on from there at random. */
export class Search {
  readonly trails: Trails;
  readonly archive: Archive;
  readonly situations: Situations;
  readonly policy: Policy;
  readonly maps: RoomMaps;
  readonly random: SeededRandom;
  /** By id, the shortest way known to each. */
  readonly found = new Map<string, { hit: Hit; trail: Trail }>();
  /** The cells from which one move has reached a goal or an ending. */
  readonly winning = new Set<Cell>();
  /** The harness's steps when something was last new. */
  lastNews = 0;
  /** How many steps it took, once it is over. */
  steps = 0;
  /** The names of the user's events. */
  readonly events: readonly string[];
  private lastProgress = 0;
  private readonly runsIn = new Map<RoomFacts, number>();
  private covered = 0;

  constructor(
    readonly harness: Harness,
    readonly settings: Settings,
  ) {
    this.random = new SeededRandom(settings.seed + (settings.resume?.steps ?? 0), () => {});
    this.trails = new Trails(harness, settings.maxBytes * SHARES.snapshots);
    this.archive = new Archive(this.random, settings.maxBytes * SHARES.archive);
    this.situations = new Situations(harness, settings);
    this.events = Object.keys(settings.events ?? {});
    this.policy = new Policy(harness, this.random, this.events);
    this.maps = new RoomMaps(harness.world, settings.cellSize);
    this.noteHits(this.trails.start);
    this.situations.take(false);
    this.archive.add(this.situations, this.trails.start);
  }

  /** What a proof may hold. */
  get spareBytes(): number {
    return this.settings.maxBytes * SHARES.proofs;
  }

  /** Whether it lies past a goal, and none is left to look for. */
  private isOver({ isDone }: Trail): boolean {
    if (!isDone) return false;
    const names = Object.keys(this.settings.goals ?? {});
    return names.length > 0 && names.every((name) => this.found.has(`goal ${name}`));
  }

  /** Whether the signal has aborted. Now and then it tells of the progress, and lets other tasks run. */
  async isStopped(): Promise<boolean> {
    const { signal, onProgress, steps: most } = this.settings;
    const { steps } = this.harness;
    if ((signal || onProgress) && steps >= this.lastProgress + STEPS_BETWEEN_PROGRESS) {
      this.lastProgress = steps;
      const hits = [...this.found.values()].map(({ hit }) => hit);
      const goals = hits.flatMap((hit) => (hit.sort === 'goal' ? hit.name : []));
      const problems = hits.filter(isProblem).length;
      onProgress?.({ steps: Math.min(steps, most), situations: this.archive.size, goals, problems });
      await new Promise((resolve) => setTimeout(resolve));
    }
    return signal?.aborted ?? false;
  }

  /** Goes back to one situation, and plays on until nothing is new or the harness has played `until` steps. Returns where it got to. */
  async run(until: number): Promise<Trail> {
    const { harness, policy, random, trails, situations } = this;
    let trail = trails.within(this.pick(), until - harness.steps);
    await this.goTo(trail);
    if (until - harness.steps > STEPS_FOR_MOVERS && this.needsMovers()) await this.learnMovers(trail);
    policy.restyle(trail.move);
    // Now and then it goes on for long, to outlast a cutscene or a countdown.
    const patience = PATIENCE / Math.sqrt(random.float(0.002, 1));
    // In a large game some detail changes in every step.
    const mark = (): number => (this.archive.isComplete ? situations.detail : situations.key);
    let [moves, idle, unkept, news] = [0, 0, 0, 0];
    while (idle < patience && moves < MOST_MOVES + patience && harness.steps < until && !harness.game.ended) {
      const move = policy.move(news === 2 ? trail.move : undefined);
      const before = mark();
      trail = await trails.play(trail, { ...move, steps: Math.min(move.steps, until - harness.steps) }, true);
      news = this.note(trail);
      const weight = move.advance === undefined ? 1 : WEIGHT_OF_LINE;
      if (weight === 1) policy.learn(trail.move as Move, news + (mark() === before ? 0 : WORTH_OF_CHANGE));
      if (harness.tookRare) this.noteEve(trail);
      moves += weight;
      idle = news >= 1 && !this.isOver(trail) ? 0 : idle + weight;
      if (++unkept < MOVES_BETWEEN_SNAPSHOTS || trail.countedIn === 0) continue;
      trails.keep(trail);
      unkept = 0;
    }
    return trail;
  }

  async goTo(trail: Trail): Promise<void> {
    await this.trails.goTo(trail);
    this.situations.take(false);
    this.archive.last = this.archive.find(this.situations);
  }

  /** Takes in the move that has just led to this trail. Returns how new its situation is. */
  note(trail: Trail): number {
    const { harness, situations, archive } = this;
    const from = archive.last;
    this.noteHits(trail);
    if (from && harness.hits.some(isAim)) this.winning.add(from);
    // Neither an ended game nor the middle of a passage is a place to go on from.
    if (harness.game.ended || harness.stories.isReading) return 0;
    situations.take(true);
    const news = archive.add(situations, trail);
    for (const me of situations.movers) this.maps.visit(me);
    if (news > 0) this.lastNews = harness.steps;
    if (news === 2) archive.firsts.push(trail);
    return news;
  }

  /** The part of `note` that concerns the report. */
  noteHits(trail: Trail): void {
    const { hits, coverage } = this.harness;
    if (coverage.size > this.covered) {
      this.covered = coverage.size;
      this.archive.firsts.push(trail);
      this.archive.retain(trail);
    }
    for (const hit of hits) {
      const known = this.found.get(hit.id);
      const steps = (trail.parent?.steps ?? 0) + hit.steps;
      if (known ? known.trail.steps <= steps : this.found.size >= MOST_FINDINGS) continue;
      const cut = trail.move && new Trail(trail.parent, { ...trail.move, steps: hit.steps }, this.harness);
      this.found.set(hit.id, { hit, trail: cut ?? trail });
    }
  }

  /** A cell may be doomed, as one in mid-fall is, so it often sets out from a little earlier. */
  private pick(): Trail {
    let trail = this.archive.pick();
    // What comes after the last goal looks like the furthest progress, but the mistakes lie on the way there.
    if (this.isOver(trail) && this.random.chance(0.7))
      return this.random.pick([this.trails.start, ...trail.line.filter(({ isDone }) => !isDone)]);
    if (!this.random.chance(0.4)) return trail;
    do trail = trail.parent ?? trail;
    while (this.random.chance(0.75));
    return trail;
  }

  /** Keeps the moment just before a rare transition, where an input may race with it. */
  private noteEve({ parent, move }: Trail): void {
    if (!parent || !move) return;
    const eve =
      move.steps > 1 ? new Trail(parent, { ...move, steps: move.steps - 1, draw: undefined }, this.harness) : parent;
    this.archive.addEve(this.situations.detail, eve);
  }

  /** Input may do nothing at first, as in a cutscene, so each room is tried again, ever less often. */
  private needsMovers(): boolean {
    const { room } = this.situations;
    const runs = (this.runsIn.get(room) ?? 0) + 1;
    this.runsIn.set(room, runs);
    return Number.isInteger(Math.sqrt(runs)) && (room.movers.size === 0 || Number.isInteger(Math.log2(runs)));
  }

  private async learnMovers(from: Trail): Promise<void> {
    const { room } = this.situations;
    const play = async (move: Move): Promise<void> => this.noteHits(await this.trails.play(from, move));
    for (const { kind } of await findMovers(this.harness, () => this.trails.goTo(from), play)) room.movers.add(kind);
    await this.goTo(from);
  }
}
