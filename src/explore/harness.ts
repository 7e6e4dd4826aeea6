import { InstanceFault } from '../actors/faults.js';
import { type Actor, isMachine, logicNamed, nodesOf } from '../actors/xstate/internals.js';
import type { Game } from '../api/game.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import { CoverageProbe } from '../inspection/coverage.js';
import { Controls } from './controls.js';
import type { Move } from './moves.js';
import { type Ending, Stories } from './stories.js';
import type { ExploreOptions } from './types.js';

/** How many `await`s in a row a promise may take between two moves. */
const MICROTASKS = 30;
/** A transition is rare until it has been taken so often. */
const RARE_TIMES = 200;
const LOADED_LATE =
  'The game has loaded a save between two steps, as from a slot. Slots lie outside the world, so explore cannot go ' +
  'back to what they held. Name the action that loads in "without", or give explore a game that does not load.';
const [DRAWN, UNDRAWN] = [{ draw: true }, { draw: false }];

/** Something to report that has happened in a move. Equal ids are one finding. */
export type Hit = { readonly id: string /** How many of the move's steps it took. */; steps: number } & (
  | { readonly sort: 'goal' | 'broken'; readonly name: string }
  | { readonly sort: 'fault'; readonly error: Error }
  | { readonly sort: 'ending'; readonly ending: Ending }
  | { readonly sort: 'end' }
);

/** Whether it is a goal or an ending: what a dead end has no way to. */
export function isAim(hit: Hit): boolean {
  return hit.sort === 'goal' || hit.sort === 'end' || (hit.sort === 'ending' && hit.ending.endsGame);
}

export function isProblem({ sort }: Hit): boolean {
  return sort === 'fault' || sort === 'broken';
}

/** One fault is one object's, with one message but for its numbers. */
function idOf(error: Error): string {
  const [who, what] = error instanceof InstanceFault ? [error.object, error.cause] : ['', error];
  return `fault ${who} ${messageOf(what).replace(/-?\d+(\.\d+)?/g, '#')}`;
}

/** One game, started, with all that plays it and hears it. */
export class Harness {
  readonly game: Game;
  readonly world: World;
  readonly controls: Controls;
  readonly stories: Stories;
  readonly coverage: CoverageProbe;
  /** Of the last move, or else of the start. */
  hits: Hit[] = [];
  /** How many steps it has played in all. */
  steps = 0;
  /** Whether the last move took a transition that is still rare. */
  tookRare = false;
  private readonly checks: { hit: Hit; title: string; holds: boolean; ask: (game: Game) => unknown }[];
  private readonly canWait: boolean;
  private stepOfMove = 0;
  private isPlaying = false;
  private hasLoadedLate = false;

  constructor(
    makeGame: () => Game,
    private readonly options: ExploreOptions,
  ) {
    this.game = makeGame();
    this.world = worldOf(this.game);
    const { world, game } = this;
    const { faults, kinds } = world.runtime;
    world.checkUsable();
    this.controls = new Controls(world, options.without ?? []);
    this.stories = new Stories(world, (ending) => this.note({ sort: 'ending', id: ending.id, ending, steps: 0 }));
    this.coverage = new CoverageProbe(world);
    this.coverage.storyListener = this.stories;
    const taken = new Map<object, number>();
    this.coverage.onTransition = (transition) => {
      const times = (taken.get(transition) ?? 0) + 1;
      taken.set(transition, times);
      this.tookRare ||= times <= RARE_TIMES && transition.target !== undefined;
    };
    const checksOf = (sort: 'goal' | 'broken', predicates: ExploreOptions['goals'] = {}) =>
      Object.entries(predicates).map(([name, ask]) => ({
        hit: { sort, name, id: `${sort} ${name}`, steps: 0 },
        title: `The ${sort === 'goal' ? 'goal' : 'invariant'} "${name}"`,
        holds: sort === 'goal',
        ask,
      }));
    this.checks = [...checksOf('goal', options.goals), ...checksOf('broken', options.invariants)];
    for (const event of Object.values(options.events ?? {})) if (typeof event !== 'function') kinds.kind(event.to);
    this.canWait = kinds.all.some(({ machine }) => machine && invokesCode(machine));
    for (const error of faults.unheard.splice(0)) this.fault(error);
    game.errors$.subscribe((error) => this.fault(error));
    world.ensureStarted();
    world.loaded.stream.subscribe(() => (this.hasLoadedLate ||= !this.isPlaying));
    this.check();
  }

  /** The children that run code of their own, such as promises and callbacks. */
  get effects(): Actor[] {
    if (!this.canWait) return [];
    const instances = [...this.world.runtime.population.byId.values()];
    return instances.flatMap(({ chart }) => [...(chart?.offspring ?? [])].filter(({ logic }) => !isMachine(logic)));
  }

  /**
   * Plays a move. What it has hit is then in `hits`. With `mayCut` it stops after a transition
   * that is still rare, so that the search can go on from a state that lasts one step. Returns the move as played.
   */
  async play(move: Move, mayCut = false): Promise<Move> {
    const { game } = this;
    if (this.canWait && this.effects.length > 0) for (let i = 0; i < MICROTASKS; i++) await undefined;
    if (this.hasLoadedLate) throw new TickstageError(LOADED_LATE);
    if (this.hits.length > 0) this.hits = [];
    this.isPlaying = true;
    this.tookRare = false;
    this.stepOfMove = 1;
    if (!game.ended) this.act(move);
    for (; this.stepOfMove <= move.steps; this.stepOfMove++) {
      game.step(1, move.draw && this.stepOfMove === move.steps ? DRAWN : UNDRAWN);
      this.check();
      if (game.ended || (mayCut && this.tookRare)) break;
    }
    this.isPlaying = false;
    const steps = Math.min(this.stepOfMove, move.steps);
    this.steps += steps;
    return steps < move.steps ? { ...move, steps, draw: undefined } : move;
  }

  dispose(): void {
    this.game.dispose();
  }

  private act(move: Move): void {
    const { advance, choose, event } = move;
    this.controls.apply(move);
    if (advance !== undefined) this.stories.named(advance)?.send({ type: 'ink.advance' });
    const story = choose && this.stories.named(choose[0]);
    if (choose && story?.vars.choices[choose[1]]) story.send({ type: 'ink.choose', index: choose[1] });
    const given = event === undefined ? undefined : this.options.events?.[event];
    if (typeof given === 'function') {
      try {
        given(this.game);
      } catch (cause) {
        this.fault(new TickstageError(`The event "${event}" failed: ${messageOf(cause)}`, { cause }));
      }
    } else if (given)
      this.game.first(this.world.runtime.kinds.definition(given.to))?.send(structuredClone(given.event));
  }

  private check(): void {
    for (const { hit, title, holds, ask } of this.checks) {
      let answer: unknown;
      try {
        answer = ask(this.game);
      } catch (cause) {
        const where = `in step ${this.game.stepCount}, in room "${this.game.room.name}"`;
        throw new TickstageError(`${title} threw ${where}: ${messageOf(cause)}. It is asked in every situation.`, {
          cause,
        });
      }
      if (answer instanceof Promise) throw new TickstageError(`${title} gave a promise. It must answer at once.`);
      if (Boolean(answer) === holds) this.note(hit);
    }
    if (this.game.ended) this.note({ sort: 'end', id: 'end', steps: 0 });
  }

  private fault(error: Error): void {
    this.note({ sort: 'fault', id: idOf(error), error, steps: 0 });
  }

  private note(hit: Hit): void {
    if (!this.hits.some(({ id }) => id === hit.id)) this.hits.push({ ...hit, steps: this.stepOfMove });
  }
}

function invokesCode(machine: Parameters<typeof nodesOf>[0]): boolean {
  const invoked = nodesOf(machine).flatMap(({ invoke }) => invoke.map(({ src }) => logicNamed(machine, src)));
  return [...invoked, ...Object.values(machine.implementations.actors)].some(
    (logic) => !isMachine(logic) || invokesCode(logic),
  );
}
