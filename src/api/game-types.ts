/** What `withTypes` takes. Leave out a field to leave that part unchecked. */
export interface GameTypes {
  /** Each tag's name, and the `args` that it carries. */
  tags?: object;
  /** What instances are sent: a union of `{ type }` objects, or each name with its fields. */
  events?: object;
  globals?: object;
  /** The names of the input actions, as a union or as the keys of an object. */
  input?: string | object;
}

/** Data whose shape the engine does not know, and leaves to the game. */
// biome-ignore lint/suspicious/noExplicitAny: `unknown` would force a cast on every use in an untyped game.
export type Untyped = any;

/** Plain data by name, whose shape is left to the game. */
export type Fields = Record<string, Untyped>;

type Given<T, Key extends keyof GameTypes, Otherwise> = 0 extends 1 & T
  ? Otherwise
  : T extends Record<Key, infer Value>
    ? Value
    : Otherwise;

/** A game's tags, each with the type of its `args`. */
export type Tags<T> = Given<T, 'tags', Record<string, Untyped>>;
/** The names of a game's tags. */
export type TagName<T> = keyof Tags<T> & string;
export type Globals<T> = Given<T, 'globals', Fields>;

type NamesOf<Input> = Input extends string ? Input : keyof Input & string;
export type Action<T> = NamesOf<Given<T, 'input', string>>;

/** An event of any type. */
export interface AnyEvent {
  type: string;
  [field: string]: Untyped;
}

type AsUnion<Events> = [Events] extends [{ type: string }]
  ? Events
  : {
      [Type in keyof Events & string]: { type: Type } & (Events[Type] extends object ? Events[Type] : unknown);
    }[keyof Events & string];
export type SentEvent<T> = Extract<AsUnion<Given<T, 'events', AnyEvent>>, { type: string }>;
