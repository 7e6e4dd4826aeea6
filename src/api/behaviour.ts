import type { AnyStateMachine, StateValue } from 'xstate';
import type { Payloads } from './events.js';
import type { Fields, Untyped } from './game-types.js';
import type { AnyInstance } from './instance.js';
import type { Complete } from './machine.js';
import type { StatePath } from './object.js';

declare const adds: unique symbol;

/** What an object lists in its `behaviours`: a behaviour, with its options. */
export interface BehaviourUse<Name extends string = string, Vars = unknown> {
  /** Exists only for the compiler. */
  readonly [adds]: { name: Name; vars: Vars };
}

/** The `vars` that these behaviours add to an object, each under its name. */
export type BehaviourVars<Uses extends readonly BehaviourUse[]> = {
  [Use in Uses[number] as Use[typeof adds]['name']]: Use[typeof adds]['vars'];
};

/** One behaviour on one instance: the last argument of its code. */
export interface BehaviourSelf<Vars = Fields, Options = Fields, Path extends string = string> {
  /** Its own data, which is `me.vars.NAME`. */
  readonly vars: Vars;
  /** What the object gave it. No save holds them, so a patch can retune them. */
  readonly options: Readonly<Options>;
  /** Its machine's state value. */
  readonly state: StateValue;
  /** Whether a state of its machine is active. */
  matches(path: Path): boolean;
}

/** What `defineBehaviour` returns. List it in an object's `behaviours`, or call it with options and list that. */
export interface Behaviour<Name extends string = string, Vars = Fields, Options = Fields, Path extends string = string>
  extends BehaviourUse<Name, Vars> {
  (options?: Partial<Options>): BehaviourUse<Name, Vars>;
  /** Its data and state on an instance. Undefined if the instance's object lacks it. */
  of(me: AnyInstance): BehaviourSelf<Vars, Options, Path> | undefined;
}

type OwnHandlers<Self, Events = Payloads<Untyped>> = {
  [Name in keyof Events]?: (me: AnyInstance, event: Events[Name], self: Self) => void;
};

type OwnCode<Self> = (me: AnyInstance, event: Untyped, self: Self & { readonly params: Untyped }) => Untyped;

/** The code of a behaviour. It is as an object's, but gets the behaviour's own part of the instance last. */
export interface BehaviourCode<
  Self,
  Machine = unknown,
  Actions extends string = string,
  Guards extends string = string,
  Delays extends string = string,
> {
  on?: OwnHandlers<Self>;
  /** By the states of its own machine. */
  during?: { [Path in StatePath<Machine>]?: OwnHandlers<Self> };
  actions?: Record<Actions, OwnCode<Self>>;
  guards?: Record<Guards, OwnCode<Self>>;
  /** In milliseconds. */
  delays?: Record<Delays, number | OwnCode<Self>>;
  streams?: (me: AnyInstance, self: Self) => Untyped;
}

/** What `defineBehaviour` takes. */
export interface BehaviourDefinition<
  Name,
  Options,
  Vars,
  Machine,
  Actions extends string,
  Guards extends string,
  Delays extends string,
> extends BehaviourCode<
    BehaviourSelf<NoInfer<Vars>, NoInfer<Options>, StatePath<NoInfer<Machine>>>,
    NoInfer<Machine>,
    Actions,
    Guards,
    Delays
  > {
  /** Its key in an instance's `vars`, and so in saves. */
  name: Name;
  /** Each option with its default. */
  options?: Options;
  /** Throws if the options are wrong. It runs where they are given. */
  check?: (options: NoInfer<Options>) => void;
  /** Plain data, cloned for each instance, or a function that makes it from the options. */
  vars?: Vars | ((options: NoInfer<Options>) => Vars);
  /** Runs beside the object's machine, and hears the same events. */
  machine?: Machine &
    NoInfer<
      Complete<Machine, 'actions', Actions> & Complete<Machine, 'guards', Guards> & Complete<Machine, 'delays', Delays>
    >;
}

/** The type of `defineBehaviour`. */
export type DefineBehaviour = <
  Name extends string,
  Options extends object = Record<never, never>,
  Vars extends object = Record<never, never>,
  Machine extends AnyStateMachine | undefined = undefined,
  Actions extends string = never,
  Guards extends string = never,
  Delays extends string = never,
>(
  definition: BehaviourDefinition<Name, Options, Vars, Machine, Actions, Guards, Delays>,
) => Behaviour<Name, Vars, Options, StatePath<Machine>>;
