import * as v from 'valibot';
import { ABSENT_FRAME, ACTION_LEVELS, type InputFrame } from '../features/input/index.js';

/** Raised whenever a message changes its form or meaning. */
export const PROTOCOL = 1;

/** docs/network.md states these. */
export const LIMITS = {
  messageBytes: 8 * 1024,
  /** Of a save, or the evidence of a desync, which the server has asked for. */
  uploadBytes: 8 * 1024 * 1024,
  eventChars: 512,
  eventDepth: 8,
  waitingEvents: 256,
  /** Each second a client may send one message for each step, and this many more. */
  extraMessagesPerSecond: 60,
  burstMessages: 600,
  /** How far a client's input may be ahead of the server's clock. */
  leadSteps: 240,
  inputDelay: 60,
  maxRollback: 120,
  spectators: 16,
} as const;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const upTo = (most: number, least = 0) => v.pipe(Count, v.minValue(least), v.maxValue(most));
const Name = v.pipe(v.string(), v.maxLength(100));
const Coordinate = v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9));
const Player = upTo(63);

/** The levels of the actions, without the zeros at their end, and the pointer. */
const Frame = v.strictTuple([
  v.array(upTo(ACTION_LEVELS)),
  v.optional(v.strictTuple([Coordinate, Coordinate, Coordinate, Coordinate, v.boolean(), v.boolean()])),
]);
/** 0 stands for a player who is not there. */
export type WireFrame = v.InferOutput<typeof Frame> | 0;

/** Its name, an instance's id, and its data as JSON. */
const Event = v.strictTuple([Name, v.nullable(Count), v.pipe(v.string(), v.maxLength(LIMITS.eventChars))]);
export type WireEvent = v.InferOutput<typeof Event>;

/** What two games must agree on to play together. */
const Rules = v.strictObject({
  version: v.number(),
  players: upTo(64, 1),
  stepsPerSecond: upTo(1000, 1),
  actions: v.array(Name),
  /** A digest of the names of its objects, states, rooms and plugins. */
  definitions: v.number(),
  allow: v.array(Name),
});
export type Rules = v.InferOutput<typeof Rules>;

const Hello = v.object({
  type: v.literal('hello'),
  protocol: v.literal(PROTOCOL),
  /** Counts a client's hellos, for it repeats each until it is answered. */
  attempt: Count,
  key: v.pipe(Name, v.minLength(16)),
  seat: v.union([Player, v.picklist(['any', 'spectator'])]),
  rules: Rules,
  startWith: upTo(64, 1),
  /** The step that its game is at or, if it `resumes`, has confirmed. */
  step: upTo(2 ** 40),
  resumes: v.boolean(),
});
export type Hello = v.InferOutput<typeof Hello>;

/** One side of a desync. It lacks what that side no longer has, or what is too large. */
const Evidence = { save: v.optional(v.string()), recording: v.optional(v.string()) };

/** A player's input for a step. The steps since their last repeat that one's frame, and so does null. */
const Input = v.strictTuple([Count, v.optional(v.nullable(Frame)), v.optional(Event)]);
export type InputMessage = v.InferOutput<typeof Input>;

export const ClientMessage = v.union([
  Input,
  v.variant('type', [
    Hello,
    v.strictObject({ type: v.literal('ping'), tick: Count }),
    /** Null stands for a step that was not hashed. */
    v.strictObject({
      type: v.literal('hashes'),
      from: Count,
      hashes: v.pipe(v.array(v.nullable(Count)), v.maxLength(256)),
    }),
    v.strictObject({ type: v.literal('save'), step: Count, save: v.optional(v.string()) }),
    v.strictObject({ type: v.literal('evidence'), step: Count, ...Evidence }),
    v.strictObject({ type: v.literal('bye') }),
  ]),
]);
export type ClientMessage = v.InferOutput<typeof ClientMessage>;

/** The same as an input message, once it is final. */
const Turn = v.strictTuple([Player, Count, v.optional(v.nullable(v.union([Frame, v.literal(0)]))), v.optional(Event)]);
export type WireTurn = v.InferOutput<typeof Turn>;

const Side = v.object({ who: v.union([Player, v.picklist(['spectator', 'referee'])]), ...Evidence });
export type Side = v.InferOutput<typeof Side>;

export const ServerMessage = v.union([
  /** The server's clock, and the turns that it has decided since it last said. */
  v.tupleWithRest([Count], Turn),
  v.variant('type', [
    v.object({
      type: v.literal('welcome'),
      attempt: Count,
      player: v.nullable(Player),
      /** How many events it has had from this key, or null if that is new to it. */
      events: v.nullable(Count),
    }),
    /** Without a save, the client has the world of that step. */
    v.object({
      type: v.literal('start'),
      attempt: Count,
      step: Count,
      save: v.optional(v.string()),
      clock: Count,
      turns: v.array(Turn),
    }),
    v.object({ type: v.literal('seats'), seats: v.array(v.picklist(['empty', 'present', 'away'])) }),
    v.object({ type: v.literal('pong'), tick: Count }),
    v.object({ type: v.literal('needSave') }),
    v.object({ type: v.literal('needEvidence'), step: Count }),
    v.object({ type: v.literal('desync'), step: Count, isFirst: v.boolean(), sides: v.tuple([Side, Side]) }),
    v.object({ type: v.literal('close'), code: v.string(), message: v.string() }),
  ]),
]);
export type ServerMessage = v.InferOutput<typeof ServerMessage>;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { fatal: true })];

export function encode(message: ClientMessage | ServerMessage): Uint8Array {
  return encoder.encode(JSON.stringify(message));
}

/** Undefined if the bytes are no JSON. */
export function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    return undefined;
  }
}

export function validated<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
): v.InferOutput<Schema> | undefined {
  const result = v.safeParse(schema, data, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** A tuple without the nulls at its end. */
export function shortened<Tuple extends unknown[]>(tuple: Tuple): Tuple {
  while (tuple.length > 0 && (tuple.at(-1) ?? null) === null) tuple.pop();
  return tuple;
}

export function writeFrame({ actions, pointer, joined }: InputFrame): WireFrame {
  if (!joined) return 0;
  const levels = actions.map((value) => Math.round(value * ACTION_LEVELS));
  while (levels.at(-1) === 0) levels.pop();
  if (!pointer) return [levels] as never;
  // JSON has no −0, so no machine may play one.
  const short = (value: number): number => Math.round(Math.max(-1e9, Math.min(1e9, value)) * 64) / 64 + 0;
  const { x, y, screenX, screenY, down, over } = pointer;
  return [levels, [short(x), short(y), short(screenX), short(screenY), down, over]];
}

export function readFrame(frame: WireFrame): InputFrame {
  if (frame === 0) return ABSENT_FRAME;
  const [levels, at] = frame;
  return {
    actions: levels.map((level) => level / ACTION_LEVELS + 0),
    pointer: at
      ? { x: at[0] + 0, y: at[1] + 0, screenX: at[2] + 0, screenY: at[3] + 0, down: at[4], over: at[5] }
      : null,
    joined: true,
  };
}
