import type { Game } from '../api/game.js';
import type { AnyEvent } from '../api/game-types.js';
import type { Coverage } from '../dom/coverage.js';

/** Options of `explore`. */
export interface ExploreOptions<G extends Game = Game> {
  /** How many steps the search may play: 100,000 by default. Checking and shrinking what it finds come on top. */
  steps?: number;
  /** Of the explorer's own choices: 0 by default. */
  seed?: number;
  /** What a player should be able to reach. Each is asked after every step. */
  goals?: Readonly<Record<string, (game: G) => unknown>>;
  /** What must hold after every step. */
  invariants?: Readonly<Record<string, (game: G) => unknown>>;
  /** Plain data that tells situations apart, besides what the explorer finds by itself. Each new value counts as progress. */
  key?: (game: G) => unknown;
  /** What the page can do besides input, by name: an event for the oldest instance of an object, or any code. */
  events?: Readonly<Record<string, { readonly to: string; readonly event: AnyEvent } | ((game: G) => void)>>;
  /** Actions that it must not use, such as one for debugging. */
  without?: readonly string[];
  /** The side of the squares by which it tells places apart: 16 pixels by default. */
  cellSize?: number;
  /** What its archive and snapshots may hold in memory: 256 MiB by default. */
  maxBytes?: number;
  /** An earlier report to go on from. Its steps count towards `steps`. */
  resume?: ExploreReport;
  /** Ends the search early, with a report of what it has found. */
  signal?: AbortSignal;
  /** Is called every few thousand steps. */
  onProgress?: (progress: ExploreProgress) => void;
}

/** How far a search has got. */
export interface ExploreProgress {
  readonly steps: number;
  readonly situations: number;
  /** The names of the goals reached. */
  readonly goals: readonly string[];
  /** How many faults and broken invariants it has found. */
  readonly problems: number;
}

/** A way from the start of the game to something that the explorer found. */
export interface Finding {
  /** Text for `replay` and the inspector. What was found is there after its last step. */
  readonly recording: string;
  /** The game's `stepCount` then. */
  readonly step: number;
  /** What the player does, in words, such as `'step 12: right + jump for 8 steps'`. */
  readonly inputs: readonly string[];
}

/** A situation from which the explorer found no way to a goal or an ending. Its recording leads just into it. */
export interface DeadEnd extends Finding {
  /** Whether every input was tried in every situation that follows. If not, it is only suspected. */
  readonly proved: boolean;
  /** The input before which the game could still be won. Null if no way to win is known even from the start. */
  readonly lastInput: string | null;
  /** The room, and the states and values that set the situation apart. */
  readonly situation: string;
}

/** One way for an ink story to end. */
export interface StoryEnding extends Finding {
  readonly story: string;
  /** Where its last line is. */
  readonly knot: string;
  /** The last line shown, or the last choice if no line came after it. */
  readonly line: string;
  /** The texts of the choices picked on the way. */
  readonly choices: readonly string[];
}

/** Where in a room those whom the input moves have been. */
export interface RoomMap {
  readonly room: string;
  readonly cellSize: number;
  /** A character for each square: `#` a wall, `o` visited, `.` neither. */
  readonly rows: readonly string[];
}

/** What `explore` found. */
export interface ExploreReport {
  /** The steps that the search played. */
  readonly steps: number;
  /** How many situations it told apart. */
  readonly situations: number;
  /** Whether it tried every input in every situation of the game. */
  readonly exhaustive: boolean;
  /** The most that its archive and snapshots held, as it reckons against `maxBytes`. */
  readonly bytes: number;
  /** Those that were reached. */
  readonly goals: Readonly<Partial<Record<string, Finding>>>;
  /** The invariants that failed. */
  readonly broken: Readonly<Partial<Record<string, Finding>>>;
  readonly faults: readonly (Finding & { readonly error: Error })[];
  readonly deadEnds: readonly DeadEnd[];
  readonly endings: readonly StoryEnding[];
  /** What it never got to. A state is its object and its path, as in `'boss.enraged'`. */
  readonly unreached: Readonly<Record<'goals' | 'states' | 'transitions' | 'rooms' | 'lines' | 'choices', string[]>>;
  /** The unreached states that are certain to stay so: no transition leads there, or the search was exhaustive. */
  readonly unreachable: readonly string[];
  /** The tags that were broadcast and never heard. */
  readonly unheard: readonly string[];
  readonly coverage: Coverage;
  readonly maps: readonly RoomMap[];
  /** The ways to all that was new, for `resume`. */
  readonly frontier: string;
}
