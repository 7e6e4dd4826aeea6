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
  /** What one step leads to, and by which input. */
  readonly next: Map<Vertex, Move>;
  /** A step from here reaches a goal or an ending. */
  wins: boolean;
  /** A step from here faults, and what follows is not known. */
  faults: boolean;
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
  const chords = Array.from({ length: 2 ** buttons.length }, (_, bits) => buttons.filter((_, i) => (bits >> i) & 1));
  chords.sort((a, b) => a.length - b.length);
  const tap = taps || undefined;
  return chords.flatMap((held) => {
    // Where only presses count, the pointer matters only with its button.
    const wanted = taps && !held.some((id) => controls.clicks.includes(id)) ? points.slice(0, 1) : points;
    return wanted.flatMap((point) => deeds.map((deed) => ({ steps: 1, held, tap, point, ...deed })));
  });
}

/** Whether the search has won in a way that trying "every" input did not. The game then reads more than that covers. */
function missesAnAim({ found, trails }: Search, from: Trail, met: ReadonlySet<string>): boolean {
  const isMissed = ({ hit, trail }: { hit: Hit; trail: Trail }): boolean =>
    isAim(hit) && trail !== trails.start && !trail.isSpoilt && !met.has(hit.id);
  return from === trails.start && [...found.values()].some(isMissed);
}

/**
 * Tries every input in every situation that follows from one, breadth first. Returns them all, the first one first,
 * or undefined if they are too many for so many steps or cannot be told apart for certain.
 */
export async function exhaust(search: Search, from: Trail, steps: number): Promise<Vertex[] | undefined> {
  const { harness, trails } = search;
  const until = harness.steps + steps;
  await trails.goTo(from);
  // Taps leave nothing held, so there are far fewer situations. They are all that is needed where only presses count.
  const taps = !harness.controls.readsHeld;
  const prints = new Fingerprinter(harness);
  const vertices: Vertex[] = [];
  const known = new Map<string, Vertex>();
  const aims = new Set<string>();
  let bytes = 0;
  const vertexAt = (trail: Trail): Vertex => {
    const print = prints.take();
    let vertex = known.get(print);
    if (vertex) return vertex;
    vertex = { trail, next: new Map(), wins: false, faults: false };
    known.set(print, vertex);
    vertices.push(vertex);
    trails.keep(trail);
    bytes += BYTES.situation;
    return vertex;
  };
  try {
    vertexAt(from);
    for (const [index, vertex] of vertices.entries()) {
      await trails.goTo(vertex.trail);
      const moves = harness.game.ended ? [] : inputsNow(search, taps);
      if (!moves || harness.steps + (vertices.length - index) * moves.length > until) return undefined;
      if (moves.length > 0) moves[0] = { ...moves[0], draw: true };
      for (const move of moves) {
        await trails.goTo(vertex.trail);
        const trail = await trails.play(vertex.trail, move);
        search.noteHits(trail);
        const wins = harness.hits.some(isAim);
        vertex.wins ||= wins;
        for (const { id } of harness.hits) aims.add(id);
        if (harness.hits.some((hit) => hit.sort === 'fault')) vertex.faults = true;
        else {
          const next = vertexAt(trail);
          if (!vertex.next.has(next)) vertex.next.set(next, move);
          if (wins) next.wins = true;
        }
        if (!prints.isSound || (taps && harness.controls.readsHeld)) return undefined;
      }
      bytes += vertex.next.size * BYTES.edge;
      if (bytes > search.spareBytes || (await search.isStopped())) return undefined;
    }
    return missesAnAim(search, from, aims) ? undefined : vertices;
  } finally {
    prints.stop();
  }
}
