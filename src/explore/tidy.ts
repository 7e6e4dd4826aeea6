import type { GameInstance } from '../game/instance/instance.js';
import { hashOfText, mix, roughHash } from './hashing.js';
import { heldAfter, type Move, NOTHING, onlyHolds, stepsOf } from './moves.js';
import type { Search } from './search.js';
import type { Trail } from './trails.js';

/** One move in place of all up to and including the one at `last`. Without a move they are cut out. */
interface Change {
  readonly move: Move | undefined;
  readonly last: number;
}

/** The sets of buttons that may do in place of a move's, the simplest first. Going on with the last is no input at all. */
function fewerButtons(held: readonly string[], before: readonly string[]): (readonly string[])[] {
  if (held.length === 0 || before.join() === held.join()) return [];
  const without = (...ids: string[]): string[] => held.filter((id) => !ids.includes(id));
  // Two may cancel out, as left and right do.
  const pairs = held.flatMap((id, index) => held.slice(0, index).map((other) => without(id, other)));
  const all = [NOTHING, before, ...held.map((id) => without(id)), ...pairs];
  return [...new Map(all.map((each) => [each.join(), each])).values()];
}

/**
 * Takes out of a long way its loops, and the buttons that change nothing. Trying a change to the end would cost all the
 * steps after it. So it keeps one after which the world looks as it did, and takes that back if the way later strays.
 */
export class Tidier {
  /** After each move: a hash of what seems to matter, and one of the places of those whom the input moves. */
  private readonly outlines: number[] = [];
  private readonly places: number[] = [];

  constructor(
    private readonly search: Search,
    private moves: readonly Move[],
    /** Asked after the last move. */
    private readonly arrives: (last: Move) => boolean,
  ) {}

  /** It changes nothing more once the harness has played `until` steps, and then plays to the end. */
  async run(until: number): Promise<readonly Move[]> {
    const { harness, trails } = this.search;
    await trails.goTo(trails.start);
    for (const move of this.moves) {
      await harness.play(move);
      this.outlines.push(this.outline());
      this.places.push(this.movers().reduce((hash, { x, y }) => mix(mix(hash, x * 256), y * 256), 0));
    }
    for (const id of new Set(this.moves.flatMap(({ held }) => held)))
      if (harness.steps < until) await this.tryWithout(id);
    const { moves } = this;
    const changed: { from: Trail; at: number }[] = [];
    let [from, at, strayedAt] = [trails.start, 0, -1];
    await trails.goTo(from);
    while (at < moves.length) {
      if (harness.steps > until + 2 * stepsOf(moves)) return moves;
      const change = at > strayedAt && harness.steps < until ? await this.change(from, at) : undefined;
      if (change) changed.push({ from, at });
      const { move, last } = change ?? { move: moves[at], last: at };
      const trail = move ? await this.follow(from, move, last) : from;
      if (trail) {
        [from, at] = [trail, last + 1];
        continue;
      }
      const before = changed.pop();
      if (!before) return moves;
      strayedAt = Math.max(strayedAt, at);
      ({ from, at } = before);
      await trails.goTo(from);
    }
    return from.moves;
  }

  /** Leaves a button out of the whole way, if that changes nothing. One that matters soon shows it. */
  private async tryWithout(id: string): Promise<void> {
    const { trails } = this.search;
    const moves = this.moves.map((move) => ({ ...move, held: move.held.filter((other) => other !== id) }));
    await trails.goTo(trails.start);
    let trail: Trail | undefined = trails.start;
    for (let at = 0; trail && at < moves.length; at++) trail = await this.follow(trail, moves[at], at);
    if (trail) this.moves = moves;
  }

  /** The simplest that works from here. It leaves the game here. */
  private async change(from: Trail, at: number): Promise<Change | undefined> {
    const { moves } = this;
    const loopEnd = (hashes: number[]): number => hashes.lastIndexOf(hashes[at - 1], moves.length - 2);
    const [same, back] = [loopEnd(this.outlines), loopEnd(this.places)];
    const loops: Change[] = same >= at ? [{ move: undefined, last: same }] : [];
    // Waiting keeps lifts and guards in time, which cutting does not.
    if (back > at && this.movers().length > 0 && this.places[at] !== this.places[at - 1])
      loops.push({ move: { steps: stepsOf(moves.slice(at, back + 1)), held: NOTHING }, last: back });
    for (const loop of loops) if (await this.works(from, loop)) return loop;
    const before = from.move ? heldAfter(from.move) : NOTHING;
    const simplest = async (move: Move): Promise<Change | undefined> => {
      for (const held of fewerButtons(move.held, before)) {
        const simpler = { ...move, held, tap: held.length === 0 || held === before ? undefined : move.tap };
        if (await this.works(from, { move: simpler, last: at }))
          return (await simplest(simpler)) ?? { move: simpler, last: at };
      }
      return undefined;
    };
    return onlyHolds({ ...moves[at], tap: undefined }) ? simplest(moves[at]) : undefined;
  }

  /** The next move is played too, for a button that was let go is pressed anew in it. */
  private async works(from: Trail, { move, last }: Change): Promise<boolean> {
    const { trails } = this.search;
    const next = this.moves[last + 1];
    trails.keep(from);
    let trail = move ? await this.follow(from, move, last) : from;
    if (trail && next) trail = await this.follow(trail, next, last + 1);
    await trails.goTo(from);
    return trail !== undefined;
  }

  /** Plays a move. Undefined unless the world then looks as it did after the one at `index`. */
  private async follow(from: Trail, move: Move, index: number): Promise<Trail | undefined> {
    const trail = await this.search.trails.play(from, move);
    const isOnWay = index === this.moves.length - 1 ? this.arrives(move) : this.outline() === this.outlines[index];
    return isOnWay ? trail : undefined;
  }

  private movers(): GameInstance[] {
    const { harness, situations } = this.search;
    const { rooms, runtime } = harness.world;
    const kinds = situations.moversIn(rooms.current.name);
    return runtime.population.everyone.items.filter((me) => me.active && kinds?.has(me.kind));
  }

  /** It leaves out what play has spawned and the input does not move, which is mostly dust and sparks. */
  private outline(): number {
    const { harness, situations } = this.search;
    const { rooms, runtime, globals, game } = harness.world;
    const kinds = situations.moversIn(rooms.current.name);
    let hash = mix(hashOfText(rooms.current.name), roughHash([game.paused, { ...globals }]));
    for (const me of runtime.population.everyone.items) {
      if (!me.active || !(me.placedAs !== undefined || me.id < situations.firstNewId || kinds?.has(me.kind))) continue;
      for (const number of [me.x, me.y, me.hSpeed, me.vSpeed, me.xScale, me.angle])
        hash = mix(hash, (number * 256) | 0);
      for (const { order } of me.table.nodes) hash = mix(hash, order);
      for (const { stepsLeft } of me.timers?.pending ?? []) hash = mix(hash, stepsLeft);
      hash = mix(hash, roughHash([me.ownVars, me.chart?.snapshot.context]));
    }
    return hash;
  }
}
