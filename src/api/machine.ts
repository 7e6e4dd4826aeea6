import type { AnyActorLogic, AnyEventObject, AnyStateMachine, MachineConfig, MachineContext } from 'xstate';
import type { Payloads } from './events.js';
import type { Untyped } from './game-types.js';

declare const names: unique symbol;

/** A name that a machine leaves to its object, and the event that the code gets there. */
export interface Need {
  sort: 'actions' | 'guards' | 'delays' | 'actors';
  name: string;
  event: unknown;
}

/** What `defineMachine` returns: an XState machine, of which the compiler knows the states and all that it needs. */
export type Machine<Path extends string = string, Needs extends Need = Need> = AnyStateMachine & {
  /** Exists only for the compiler. */
  readonly [names]: { paths: Path; needs: Needs };
};

/** Never, for a machine that is not from `defineMachine`. */
export type PathsOf<M> = M extends { [names]: { paths: infer Path extends string } } ? Path : never;
export type NeedsOf<M> = M extends { [names]: { needs: infer Needs extends Need } } ? Needs : never;

type Each<Value> = Value extends readonly (infer Item)[] ? Item : Value;
type Field<Holder, Key extends string> = Holder extends Record<Key, infer Value> ? Each<Value> : never;
type ChildrenOf<State> = State extends { states: infer States } ? States : Record<never, never>;
type Keys<Holder> = Exclude<keyof Holder, symbol>;
/** Names that are not written out, such as a `string`, cannot be checked. */
type Literal<Name> = Name extends string ? (string extends Name ? never : Name) : never;

// Both stop at states that are not written out. XState's own type of a state is one such, and holds itself for ever.
type PathsBelow<State> = State extends { states: infer States }
  ? string extends keyof States
    ? string
    : { [Key in Keys<States>]: `${Key}` | `${Key}.${PathsBelow<States[Key]>}` }[Keys<States>]
  : never;

/** Every state as a union, each with its path and its parent. */
type Nodes<State, Path extends string = '', Parent = unknown> =
  | { state: State; path: Path; parent: Parent }
  | (State extends { states: infer States }
      ? string extends keyof States
        ? never
        : {
            [Key in Keys<States>]: Nodes<States[Key], Path extends '' ? `${Key}` : `${Path}.${Key}`, State>;
          }[Keys<States>]
      : never);

/** Each transition of a state, with the name of its event. */
type Transitions<State, On = Field<State, 'on'>, After = Field<State, 'after'>> =
  | (On extends unknown ? { [Key in keyof On]: { way: Each<On[Key]>; on: Key } }[keyof On] : never)
  | {
      way:
        | (After extends unknown ? Each<After[keyof After]> : never)
        | Field<State, 'always'>
        | Field<State, 'onDone'>
        | Field<Field<State, 'invoke'>, 'onDone'>
        | Field<Field<State, 'invoke'>, 'onError'>
        | Field<Field<State, 'invoke'>, 'onSnapshot'>;
      on: undefined;
    };

type NameOf<Reference> = Reference extends (...args: Untyped) => unknown
  ? never
  : Literal<Reference extends { type: infer Name } ? Name : Reference>;
type Needing<Sort, Name, Event> = Name extends string ? { sort: Sort; name: Name; event: Event } : never;
type EventFor<Key, Events> = Key extends keyof Events ? Events[Key] : Untyped;

type NeedsOfWays<Ways, Events> = Ways extends { way: infer Way; on: infer Key }
  ?
      | Needing<'actions', NameOf<Field<Way, 'actions'>>, EventFor<Key, Events>>
      | Needing<'guards', NameOf<Field<Way, 'guard'>>, EventFor<Key, Events>>
  : never;

type DelaysOf<After> = After extends unknown
  ? Exclude<Literal<keyof After>, `${number}` | `${number} step${'' | 's'}`>
  : never;

type NeedsIn<Node, Events> = Node extends { state: infer State }
  ?
      | NeedsOfWays<Transitions<State>, Events>
      | Needing<
          'actions',
          NameOf<Field<State, 'entry'> | Field<State, 'exit'> | Field<Field<State, 'initial'>, 'actions'>>,
          Untyped
        >
      | Needing<'delays', DelaysOf<Field<State, 'after'>>, Untyped>
  : never;

type TargetsOf<Way> = Literal<Way extends string ? Way : Field<Way, 'target'>>;
type WaysOf<Ways> = Ways extends { way: infer Way } ? Way : never;
type Ids<Node> = Node extends { state: infer State extends { id: string } }
  ? `#${State['id']}` | `#${State['id']}.${PathsBelow<State>}`
  : never;
type Events<Config, T> = Config extends { types: { events: infer Own extends { type: string } } }
  ? Payloads<{ events: Own } & Omit<Known<T>, 'events'>>
  : Payloads<T>;
type Known<T> = 0 extends 1 & T ? unknown : T;
type UnknownEvents<On, Names> = On extends unknown
  ? Exclude<Literal<keyof On>, Names | '*' | `${string}.*` | `xstate.${string}`>
  : never;

/** One sentence for each mistake in a state. */
type Mistakes<Node, Id, EventName, ActorName> = Node extends {
  state: infer State;
  path: infer Path extends string;
  parent: infer Parent;
}
  ?
      | `State '${Path}' has the unknown target '${Exclude<
          TargetsOf<WaysOf<Transitions<State>>> | Literal<Field<State, 'target'>>,
          PathsBelow<Parent> | `.${PathsBelow<State>}` | Id | `#(machine).${string}`
        >}'`
      | `State '${Path}' has the unknown initial state '${Exclude<TargetsOf<Field<State, 'initial'>>, `${Keys<ChildrenOf<State>>}`>}'`
      | `State '${Path}' has the unknown event '${UnknownEvents<Field<State, 'on'>, EventName>}'`
      | `State '${Path}' invokes the unknown actor '${Exclude<Literal<Field<Field<State, 'invoke'>, 'src'>>, ActorName>}'`
      | `State '${Path}' has the unknown key '${Exclude<keyof State & string, keyof Config<MachineContext> | 'history' | 'target'>}'`
  : never;

type Config<Context extends MachineContext> = Omit<
  MachineConfig<
    Context,
    AnyEventObject,
    Untyped,
    { type: string; params?: Untyped },
    { type: string; params?: Untyped },
    string,
    string,
    Untyped
  >,
  'context'
> & { context?: unknown; types?: { context?: unknown; events?: { type: string } } };

type IsUnion<Value, All = Value> = Value extends unknown ? ([All] extends [Value] ? false : true) : never;
/** The whole definition is inferred as constant, but a context changes. A union, which `as` has made, stays. */
type Widened<Value> =
  true extends IsUnion<Value>
    ? Value
    : Value extends string
      ? string
      : Value extends number
        ? number
        : Value extends boolean
          ? boolean
          : Value extends readonly (infer Item)[]
            ? Value extends Item[]
              ? Value
              : WidenedEach<Item>[]
            : Value extends Record<string, unknown>
              ? { -readonly [Key in keyof Value]: Widened<Value[Key]> }
              : Value;
type WidenedEach<Item> = Item extends unknown ? Widened<Item> : never;

/** The type of `defineMachine`. */
export type DefineMachine<T = Untyped> = <
  const Definition extends Config<Extract<Widened<NoInfer<Context>>, MachineContext>>,
  Context extends MachineContext = MachineContext,
  ActorName extends string = never,
>(
  definition: Definition & {
    context?: Context | ((args: { input: Untyped; self: Untyped; spawn: Untyped }) => Context);
  } & NoInfer<
      Record<Mistakes<Nodes<Definition>, Ids<Nodes<Definition>>, keyof Events<Definition, T>, ActorName>, never>
    >,
  options?: {
    /** The child actors that it invokes or spawns by name. */
    actors?: Record<ActorName, AnyActorLogic>;
  },
) => Machine<PathsBelow<Definition>, NeedsIn<Nodes<Definition>, Events<Definition, T>>>;

type NamesFor<Needs, Sort> = Needs extends { sort: Sort; name: infer Name extends string } ? Name : never;
type EventsFor<Needs, Sort, Name> = Needs extends { sort: Sort; name: Name; event: infer Event } ? Event : never;

/** The field of an object or behaviour that implements one sort of name. It is required if the machine has any. */
type Implementing<Sort extends string, Needs, Inherited, Me, Last, Other> = Record<
  [Exclude<NamesFor<Needs, Sort>, Inherited>] extends [never] ? never : Sort,
  {
    [Name in Exclude<NamesFor<Needs, Sort>, Inherited>]:
      | Other
      | ((me: Me, event: EventsFor<Needs, Sort, Name>, last: Last) => Untyped);
  }
>;

/** What must implement a machine's names. `Inherited` has those that a parent implements, as in `actions.halt`. */
export type Implementation<M, Inherited, Me, Last> = Implementing<
  'actions',
  NeedsOf<M>,
  Strip<Inherited, 'actions'>,
  Me,
  Last,
  never
> &
  Implementing<'guards', NeedsOf<M>, Strip<Inherited, 'guards'>, Me, Last, never> &
  Implementing<'delays', NeedsOf<M>, Strip<Inherited, 'delays'>, Me, Last, number>;
type Strip<Name, Sort extends string> = Name extends `${Sort}.${infer Rest}` ? Rest : never;

/** Asks for a field that nothing has, named for each of a machine's names that is not among those `Given`. */
export type Complete<M, Sort extends string, Given> = Record<
  `Add '${Exclude<NamesFor<NeedsOf<M>, Sort>, Given>}' to the ${Sort}`,
  never
>;
