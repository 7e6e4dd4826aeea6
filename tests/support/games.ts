import type { Observable } from 'rxjs';
import {
  createGame,
  defineObject,
  type Game,
  type GameOptions,
  type Instance,
  type InstanceFault,
  type ObjectDefinition,
  type SpawnOptions,
} from 'tickstage';
import type { AnyStateMachine } from 'xstate';

export type Options = Partial<GameOptions>;
export type Behaviour = Omit<
  Parameters<typeof defineObject<string, Record<string, any>, ObjectDefinition, AnyStateMachine>>[0],
  'name'
>;

export const BOX = { width: 16, height: 16 };
/** For fast-check: the same cases in every run. */
export const SEEDED = { seed: 20_240_607, numRuns: 200 };

/** A game of 50 steps a second in a 640×480 room. */
export function makeGame(objects: readonly ObjectDefinition[] = [], options: Options = {}): Game {
  return createGame({ objects, stepsPerSecond: 50, width: 640, height: 480, ...options });
}

/** An object named "thing". */
export function thing(behaviour: Behaviour = {}) {
  return defineObject({ name: 'thing', ...behaviour });
}

/** The only instance of a new game. */
export function alone(behaviour: Behaviour = {}, options: Options = {}, place: SpawnOptions = {}): Instance {
  const Thing = thing(behaviour);
  return makeGame([Thing], options).spawn(Thing, place);
}

/** What `read` gives after each of the next steps. */
export function track<T>(game: Game, steps: number, read: () => T): T[] {
  return Array.from({ length: steps }, () => {
    game.step();
    return read();
  });
}

/** An array that fills with what the stream emits. */
export function collect<T>(stream: Observable<T>): T[] {
  const values: T[] = [];
  stream.subscribe((value) => values.push(value));
  return values;
}

/** An array that fills with the steps in which the stream emits. */
export function stepsOf(game: Game, stream: Observable<unknown>): number[] {
  const steps: number[] = [];
  stream.subscribe(() => steps.push(game.stepCount));
  return steps;
}

export function faultsOf(game: Game): InstanceFault[] {
  return collect(game.errors$) as InstanceFault[];
}

/** Handlers that write each of these events to the log: as `NAME event` for an instance that has a name. */
export function logging(log: string[], ...events: string[]): Record<string, (me: Instance) => void> {
  const write = (event: string) => (me: Instance) => log.push(me.name ? `${me.name} ${event}` : event);
  return Object.fromEntries(events.map((event) => [event, write(event)]));
}

/** A handler that writes down the step that it runs in. */
export function noteStep(steps: number[]): (me: Instance) => void {
  return (me) => steps.push(me.game.stepCount);
}

export function boom(): never {
  throw new Error('boom');
}

/** Lets promises that are already settled run their callbacks. */
export async function settlePromises(): Promise<void> {
  for (let i = 0; i < 10; i++) await Promise.resolve();
}

/** The seeds of a generator: `count` of them, or as many as `SEEDS` says, which are then others than those. */
export function seeds(count: number): number[] {
  const more = Number(process.env.SEEDS ?? 0);
  return Array.from({ length: more || count }, (_, index) => index + (more ? count : 0));
}

/** A change for a property test: it gives the field whichever of the values a number picks. */
export const set =
  (field, ...values) =>
  (me, n) =>
    Object.assign(me, { [field]: values[n % values.length] });
