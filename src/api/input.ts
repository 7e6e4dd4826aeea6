/** The mouse or the first finger, as of this step. */
export interface Pointer {
  /** In the room, through the camera that it is over. */
  readonly x: number;
  readonly y: number;
  /** In the game's pixels, as GUI events draw. */
  readonly screenX: number;
  readonly screenY: number;
  readonly down: boolean;
  /** False until it has been over the game, and after it has left. */
  readonly over: boolean;
}

/** One of `createGame`'s `players`. */
export interface PlayerOptions<Action extends string = string> {
  /** This player's own codes for some actions. The others have those of the game's `input`. */
  readonly input?: Readonly<Partial<Record<Action, string | readonly string[]>>>;
}

/** Named actions over keys, buttons and sticks. What it reports changes only when a step begins. */
export interface Input<Action extends string = string> {
  /** Whose it is, counted from 0. */
  readonly player: number;
  /** Whether somebody is at this player's controls. In a game of one player, always. */
  readonly joined: boolean;
  held(action: Action): boolean;
  /** Whether it went down in this step or, to buffer a press, in the last `withinSteps`, this one included. */
  pressed(action: Action, withinSteps?: number): boolean;
  /** Forgets the last press, so that a buffered press acts once. */
  consume(action: Action): void;
  /** In a `pointer.` handler: keeps this event, unless it is `leave`, from the instances underneath. */
  consumePointer(): void;
  released(action: Action): boolean;
  /** From −1 to 1 between two actions, or from 0 to 1 for one. Sticks and triggers give values in between. */
  axis(negative: Action, positive?: Action): number;
  readonly pointer: Pointer;
  /** Replaces an action's codes. Bindings are the player's settings: no load or rewind changes them. */
  bind(action: Action, codes: string | readonly string[]): void;
  readonly bindings: Readonly<Record<Action, readonly string[]>>;

  /** For hosts and tests: a key or button, by its code, is down by `value`, from 0 to 1. */
  press(code: string, value?: number): void;
  release(code: string): void;
  /** Presses and releases. */
  tap(code: string): void;
  /** For hosts and tests: the pointer is here, in the game's pixels. */
  movePointer(screenX: number, screenY: number): void;
  leavePointer(): void;
  /** For hosts and tests: sets `joined` in the next step, which gives `playerJoined` or `playerLeft`. */
  join(): void;
  leave(): void;
}
