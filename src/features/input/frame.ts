import type { Game } from '../../api/game.js';
import type { Input, Pointer } from '../../api/input.js';
import { TickstageError } from '../../base/errors.js';
import { coreOf } from '../../core/core.js';
import { DeviceInput } from './device-input.js';
import type { InputState } from './input.js';

/** An action's value in a frame that `read` gives is a whole number of these parts of 1, so it fits a byte. */
export const ACTION_LEVELS = 128;

/**
 * One player's input for one step. It says how things stand and not what has changed, so the same frame once more
 * means "no change", which is also the best prediction.
 */
export interface InputFrame {
  /** From 0 to 1, in the order of `createGame`'s `input`. One that is missing is 0. */
  readonly actions: readonly number[];
  /** Null until it has been over the game. Its place in the room is through the camera that its player sees. */
  readonly pointer: Pointer | null;
  /** What `input.joined` is to be. A change gives `playerJoined` or `playerLeft`. */
  readonly joined: boolean;
}

/** The frame of a player who is not there. */
export const ABSENT_FRAME: InputFrame = Object.freeze({ actions: Object.freeze([]), pointer: null, joined: false });

/** This machine's devices, while they are apart from the world. */
export interface DetachedInput {
  /** Takes what `mount` hears, and what the page presses on `game.input`. It starts with that one's bindings. */
  readonly input: Input;
  /** The next step's frame. A press shorter than a step lasts one frame, and none is lost. */
  read(): InputFrame;
  /** Gives the devices back to the world. */
  attach(): void;
}

/** Options of `detachInput`. */
export interface DetachOptions {
  /** Whose cameras this machine shows. Without one it shows all, as for a spectator. */
  readonly player?: number;
  /** With `false`, frames have no pointer, so that moving the mouse causes no rollback. */
  readonly pointer?: boolean;
}

const inputsOf = (game: Game): readonly InputState[] => game.inputs as readonly InputState[];

/** From now on only `feedFrames` gives the world input. */
export function detachInput(game: Game, { player, pointer = true }: DetachOptions = {}): DetachedInput {
  const core = coreOf(game);
  const { players } = inputsOf(game)[0];
  if (players.detached) throw new TickstageError("This game's input is detached already: it is in another match.");
  core.checkPlayer(player);
  const input = new DeviceInput(core, players);
  players.detached = input;
  // What this machine has pressed so far, no other has.
  for (const each of players.inputs) each.queue = [];
  players.cameras.showFor(player);
  return {
    input,
    read() {
      input.advance();
      const { x, y, screenX, screenY, down, over } = input.pointer;
      const { fround } = Math;
      const isKnown = pointer && input.hasPointer;
      return {
        actions: Array.from(input.actions.values(), ({ value }) => Math.floor(value * ACTION_LEVELS) / ACTION_LEVELS),
        pointer: isKnown
          ? { x: fround(x), y: fround(y), screenX: fround(screenX), screenY: fround(screenY), down, over }
          : null,
        joined: true,
      };
    },
    attach() {
      if (players.detached !== input) return;
      players.detached = null;
      players.cameras.showFor(undefined);
      if (core.disposed) return;
      for (const each of players.inputs) each.replaceCodes(each.player === 0 ? input.codes : new Map());
    },
  };
}

/**
 * Sets the input of the coming step: a frame for each player. Call it after that step's snapshot or hash. A recording
 * journals it as it does any input, and the game need not be detached.
 */
export function feedFrames(game: Game, frames: readonly InputFrame[]): void {
  const inputs = inputsOf(game);
  if (frames.length !== inputs.length)
    throw new TickstageError(`The game has ${inputs.length} players, but got frames for ${frames.length}.`);
  for (const input of inputs) {
    const { actions, pointer, joined } = frames[input.player];
    input.setJoined(joined);
    let index = 0;
    for (const action of input.actions.keys()) input.setAction(action, actions[index++] ?? 0);
    if (pointer) {
      const { x, y, screenX, screenY, down, over } = pointer;
      input.setPointer({ x: screenX, y: screenY, down, over, room: { x, y } });
    } else input.setPointer({ down: false, over: false, room: input.comingPointer.room ?? { x: 0, y: 0 } });
  }
}

/** Whether two frames would give a step the same input. */
export function isSameFrame(a: InputFrame, b: InputFrame): boolean {
  const [p, q] = [a.pointer, b.pointer];
  const longer = a.actions.length > b.actions.length ? a : b;
  return (
    a.joined === b.joined &&
    longer.actions.every((_, index) => (a.actions[index] ?? 0) === (b.actions[index] ?? 0)) &&
    (p && q ? (Object.keys(p) as (keyof Pointer)[]).every((key) => p[key] === q[key]) : p === q)
  );
}
