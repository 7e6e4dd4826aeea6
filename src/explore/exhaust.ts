import { getOrMake } from '../base/collections.js';
import { Fingerprinter } from './fingerprint.js';
import { type Hit, isAim } from './harness.js';
import type { Move } from './moves.js';
import type { Search } from './search.js';
import type { Trail } from './trails.js';

/** Past so many inputs for one step, trying them all is hopeless. */
const MOST_INPUTS = 4096;
const BYTES = { situation: 600, edge: 40 };

/** One exact situation. */
export interface Vertex {
  /** A shortest way to it. */
  readonly trail: Trail;
  /** What one step leads to. */
  readonly next: Set<Vertex>;
  /** A step from here reaches a goal or an ending. */
  wins: boolean;
  /** A step from here faults, and what follows is not known. */
  faults: boolean;
}

/** Every set of the buttons, the smaller first. */
function chordsOf(buttons: readonly string[]): string[][] {
  const chords: string[][] = [[]];
  for (const id of buttons) chords.push(...chords.map((chord) => [...chord, id]));
  return chords.sort((a, b) => a.length - b.length);
}

/** Every way in which input can stand during the next step. Undefined if there are too many to try. */
function inputsNow({ harness, events }: Search, taps: boolean): Move[] | undefined {
  const { controls, stories } = harness;
  if (controls.usesPointer && !controls.areTargetsApart()) return undefined;
  const buttons = [...controls.keys, ...(controls.usesPointer ? controls.clicks : [])];
  const points = controls.usesPointer ? [null, ...controls.targets()] : [undefined];
  const deeds: Partial<Move>[] = [
    {},
    ...events.map((event) => ({ event })),
    ...controls.seats.map((seat) => ({ seat })),
  ];
  for (const { vars, object } of stories.running()) {
    if (vars.status === 'line') deeds.push({ advance: object.name });
    if (vars.status === 'choice') deeds.push(...vars.choices.map((_, i) => ({ choose: [object.name, i] as const })));
  }
  if (2 ** buttons.length * points.length * deeds.length > MOST_INPUTS) return undefined;
  const tap = taps || undefined;
  return chordsOf(buttons).flatMap((held) => {
    // Where only presses count, the pointer matters only with its button.
    const wanted = taps && !held.some((id) => controls.clicks.includes(id)) ? points.slice(0, 1) : points;
    return wanted.flatMap((point) => deeds.map((deed) => ({ steps: 1, held, tap, point, ...deed })));
  });
}

/** Tries every input in every situation that follows from one, breadth first. It can be given its steps in parts. */
export class Exhaustion {
  /** It will not succeed with any number of steps, though a new one may: this one knew less of what the rules read. */
  hasFailed = false;
  private readonly vertices: Vertex[] = [];
  private readonly known = new Map<string, Vertex>();
  private readonly hits = new Set<string>();
  private readonly prints: Fingerprinter;
  /** Taps leave nothing held, so there are far fewer situations. They are all that is needed where only presses count. */
  private readonly taps: boolean;
  private done = 0;
  private bytes = 0;

  constructor(
    private readonly search: Search,
    private readonly from: Trail,
  ) {
    this.prints = new Fingerprinter(search.harness);
    this.taps = !search.harness.controls.readsHeld;
  }

  /** Returns all the situations, the first one first, or undefined if so many more steps have not been enough. */
  async run(steps: number): Promise<Vertex[] | undefined> {
    const { search, vertices } = this;
    const { harness, trails } = search;
    const until = harness.steps + steps;
    const stopWatching = this.prints.watch();
    try {
      await trails.goTo(this.from);
      this.vertexAt(this.from);
      for (; this.done < vertices.length; this.done++) {
        const vertex = vertices[this.done];
        await trails.goTo(vertex.trail);
        const moves = harness.game.ended ? [] : inputsNow(search, this.taps);
        if (moves && harness.steps + (vertices.length - this.done) * moves.length > until) return undefined;
        if (await search.isStopped()) return undefined;
        this.hasFailed = !moves || !(await this.expand(vertex, moves)) || this.bytes > search.spareBytes;
        if (this.hasFailed) return undefined;
      }
      return this.missesAnAim() ? undefined : vertices;
    } finally {
      stopWatching();
    }
  }

  /** Plays each move from the vertex that the game is at. False if situations cannot be told apart for certain. */
  private async expand(vertex: Vertex, moves: readonly Move[]): Promise<boolean> {
    const { search, prints } = this;
    const { harness, trails } = search;
    for (const [index, move] of moves.entries()) {
      if (index > 0) await trails.goTo(vertex.trail);
      const trail = await trails.play(vertex.trail, index > 0 ? move : { ...move, draw: true });
      search.noteHits(trail);
      for (const { id } of harness.hits) this.hits.add(id);
      const wins = harness.hits.some(isAim);
      vertex.wins ||= wins;
      if (harness.hits.some((hit) => hit.sort === 'fault')) vertex.faults = true;
      else {
        const next = this.vertexAt(trail);
        vertex.next.add(next);
        next.wins ||= wins;
      }
      if (!prints.isSound || (this.taps && harness.controls.readsHeld)) return false;
    }
    this.bytes += vertex.next.size * BYTES.edge;
    return true;
  }

  private vertexAt(trail: Trail): Vertex {
    return getOrMake(this.known, this.prints.take(), () => {
      const vertex = { trail, next: new Set<Vertex>(), wins: false, faults: false };
      this.vertices.push(vertex);
      this.search.trails.keep(trail);
      this.bytes += BYTES.situation;
      return vertex;
    });
  }

  /** Whether the search has won in a way that "every" input did not. The game then reads more than that covers. */
  private missesAnAim(): boolean {
    const { found, trails } = this.search;
    const isMissed = ({ hit, trail }: { hit: Hit; trail: Trail }): boolean =>
      isAim(hit) && trail !== trails.start && !trail.isSpoilt && !this.hits.has(hit.id);
    return this.from === trails.start && [...found.values()].some(isMissed);
  }
}
