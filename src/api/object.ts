import type { AnyStateMachine, StateValueFrom } from 'xstate';
import type { Mask } from '../space/shapes.js';
import type { BehaviourUse, BehaviourVars } from './behaviour.js';
import type { Handlers } from './events.js';
import type { Fields, Untyped } from './game-types.js';
import type { Instance } from './instance.js';
import type { Implementation, PathsOf } from './machine.js';

declare const shape: unique symbol;

/** What `defineObject` returns: the thing that instances are made from. */
export interface ObjectDefinition<
  Vars = Fields,
  Names extends string = never,
  Machine = unknown,
  T = Untyped,
  Implemented extends string = never,
> {
  readonly name: string;
  readonly parent: ObjectDefinition | undefined;
  /** Exists only for the compiler. */
  readonly [shape]?: {
    vars: Vars;
    names: Record<Names, true>;
    machine: Machine;
    types: T;
    implemented: Record<Implemented, true>;
  };
}

type ShapeOf<O extends ObjectDefinition> = NonNullable<O[typeof shape]>;
export type VarsOf<O extends ObjectDefinition> = ShapeOf<O>['vars'];
export type NamesOf<O extends ObjectDefinition> = keyof ShapeOf<O>['names'] & string;
/** The names in its `actions`, `guards` and `delays`, as in `actions.halt`. */
type ImplementedBy<O extends ObjectDefinition> = keyof ShapeOf<O>['implemented'] & string;
export type MachineOf<O extends ObjectDefinition> = ShapeOf<O>['machine'];

/** The type of an object's instances, as in `InstanceOf<typeof Slime>`. */
export type InstanceOf<O extends ObjectDefinition> = O extends unknown
  ? Instance<VarsOf<O>, NamesOf<O>, ShapeOf<O>['types'], Matchable<MachineOf<O>>>
  : never;

type PathsIn<Value> = Value extends string
  ? Value
  : { [Key in keyof Value & string]: Key | `${Key}.${PathsIn<NonNullable<Value[Key]>>}` }[keyof Value & string];

/** What `matches` takes: any string, unless the machine comes from `defineMachine`. */
type Matchable<Machine> = [PathsOf<Machine>] extends [never] ? string : PathsOf<Machine>;

/** Any string, unless the machine comes from `defineMachine` or `setup()`. */
export type StatePath<Machine> = [PathsOf<Machine>] extends [never] ? SetupPath<Machine> : PathsOf<Machine>;
type SetupPath<Machine> = Machine extends AnyStateMachine
  ? string extends StateValueFrom<Machine>
    ? string
    : PathsIn<StateValueFrom<Machine>>
  : string;

// These return `Untyped` so that the compiler need not look into them to infer an object's type. If it did,
// two objects that mention each other would need annotations.
type Implementations<Me> = Record<string, (me: Me, event: Untyped, params: Untyped) => Untyped>;

/** What `defineObject` takes besides `name`, `parent`, `vars`, `machine` and `behaviours`. */
export interface ObjectBehaviour<Me, Machine = unknown, T = Untyped> {
  sprite?: string | null;
  /** Relative to the origin. The sprite's mask by default. */
  mask?: Mask | null;
  layer?: string;
  /** A depth of its own, which lifts it out of its layer. Higher is farther back. */
  depth?: number;
  /** Added to `y` when sorting. */
  sortOffset?: number;
  visible?: boolean;
  /** Its instances outlive their room. */
  persistent?: boolean;
  runsWhilePaused?: boolean;
  /** Its `x` and `y` are on the screen, whatever the cameras do. It is drawn with the GUI, and clicked where it is drawn. */
  screenSpace?: boolean;
  /** Names of the objects and tile layers that its built-in motion slides along. Those that move push it. */
  blockedBy?: readonly string[];
  /** Keeps a circle around its origin clear of the others of its `group`, which by default all share. */
  separation?: { readonly radius: number; readonly group?: string } | null;
  /** As a wall, it stops only what comes down on it from above. */
  oneWay?: boolean;
  /**
   * The steepest slope that it stands and walks on, in degrees: 50 while it has `gravity`. Giving it makes
   * `gravityDirection` its down even without gravity. With 0 it slides and rolls on any slope.
   */
  maxSlope?: number;
  /** A move that catches a corner by at most this many pixels is shifted past it. 0 by default. */
  cornerNudge?: number;
  /** The machine's named actions. */
  actions?: Implementations<Me>;
  /** The machine's named guards. They must be pure: one may be called twice for one event. */
  guards?: Implementations<Me>;
  /** The machine's named delays, in milliseconds. */
  delays?: Record<string, number | Implementations<Me>[string]>;
  /** Handlers that run in every state. */
  on?: Handlers<Me, T>;
  /** Handlers that run only in a state, by state path such as `'alive.chase'`. */
  during?: { [Path in StatePath<Machine>]?: Handlers<Me, T> };
  /** Returns an array of Observables, which are subscribed at creation and after a load, and end with the instance. */
  streams?: (me: Me) => Untyped;
  /** Returns data that a save keeps for `checkSaved`, and that no hash counts. It must change nothing. */
  describeSaved?: (instances: readonly Me[]) => Untyped;
  /**
   * Runs for each instance in a load, before the world is replaced. It may change the saved `vars` in place, or throw
   * to refuse the save. `description` is what `describeSaved` returned, if the save has that.
   */
  checkSaved?: (vars: Fields, id: number, description: Untyped) => void;
}

type Merged<Inherited, Own> = {
  [Key in keyof (Inherited & Own)]: Key extends keyof Own ? Own[Key] : (Inherited & Own)[Key];
};
type Orphan = ObjectDefinition<Record<never, never>>;
type Overriding<Own, Parent extends ObjectDefinition> = [Own] extends [undefined] ? MachineOf<Parent> : Own;

type ObjectCode<Me, Machine, Parent extends ObjectDefinition, T> = Implementation<
  Machine,
  ImplementedBy<Parent>,
  Me,
  Untyped
> &
  ObjectBehaviour<Me, Overriding<Machine, Parent>, T>;

/** The type of `defineObject`. */
export type DefineObject<T = Untyped> = <
  Name extends string,
  Vars extends object = Record<never, never>,
  Parent extends ObjectDefinition = Orphan,
  Machine extends AnyStateMachine | undefined = undefined,
  Uses extends readonly BehaviourUse[] = [],
  Actions extends string = never,
  Guards extends string = never,
  Delays extends string = never,
>(
  definition: {
    /** Unique. Saves, maps and `collision.NAME` refer to it. */
    name: Name;
    /** Everything is inherited from it, and can be overridden piece by piece. */
    parent?: Parent;
    /** Plain data, cloned deeply for each instance. */
    vars?: Vars;
    /** Any XState v5 machine. Its `input` is the instance's `vars`. */
    machine?: Machine;
    /** Shared pieces from `defineBehaviour`. Each hears an event before the object does, and keeps its data in `vars.NAME`. */
    behaviours?: Uses;
    // For their names alone, so that a child's machine can rely on them.
    actions?: Record<Actions, unknown>;
    guards?: Record<Guards, unknown>;
    delays?: Record<Delays, unknown>;
  } & NoInfer<
    ObjectCode<
      Instance<
        Merged<VarsOf<Parent>, Vars & BehaviourVars<Uses>>,
        Name | NamesOf<Parent>,
        T,
        Matchable<Overriding<Machine, Parent>>
      >,
      Machine,
      Parent,
      T
    >
  >,
) => ObjectDefinition<
  Merged<VarsOf<Parent>, Vars & BehaviourVars<Uses>>,
  Name | NamesOf<Parent>,
  Overriding<Machine, Parent>,
  T,
  ImplementedBy<Parent> | `actions.${Actions}` | `guards.${Guards}` | `delays.${Delays}`
>;
