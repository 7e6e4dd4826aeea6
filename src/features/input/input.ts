import type { ExternalEvent } from '../../actors/input-gate.js';
import type { GameOptions } from '../../api/game.js';
import type { Input, PlayerOptions, Pointer } from '../../api/input.js';
import { finite, onlyKeys } from '../../base/checks.js';
import { firstDifference } from '../../base/data.js';
import { suggest, TickstageError } from '../../base/errors.js';
import { clamp } from '../../base/maths.js';
import type { Core } from '../../core/core.js';
import type { Point } from '../../space/shapes.js';
import type { Cameras } from '../cameras/index.js';
import { checkCodes, checkIsCode, POINTER_CODES } from './bindings.js';

export type InputChange = Extract<ExternalEvent, { kind: 'action' | 'pointer' | 'join' }>;
export type PointerState = Omit<Extract<ExternalEvent, { kind: 'pointer' }>, 'kind' | 'player'>;

/** What the inputs of one game share. */
export interface Players {
  readonly cameras: Cameras;
  readonly inputs: InputState[];
  /** In a match, this takes what the page presses. */
  detached: InputState | null;
  pointerConsumed: boolean;
}

export class ActionState {
  value = 0;
  /** Steps since it was last pressed. */
  age = Infinity;
  released = false;
  /** Whether it was held in the last step that was not paused. */
  heldUnpaused = false;
  /** It was released during the pause that has just ended. */
  releasedInPause = false;

  get held(): boolean {
    return isDown(this.value);
  }
}

/** A stick must be pushed this far to count as held, or pushing right would often hold up as well. */
export function isDown(value: number): boolean {
  return value >= 0.5;
}

/**
 * Devices change codes at any time. That is turned into changes of actions at once, which wait in `queue` for the
 * next step. The world and its journal know only actions, so a recording does not depend on the player's bindings.
 */
export class InputState implements Input {
  readonly actions = new Map<string, ActionState>();
  bindings: Record<string, readonly string[]> = {};
  codes = new Map<string, number>();
  queue: InputChange[] = [];
  latchedPointer: PointerState = { x: 0, y: 0, down: false, over: false };
  /** What the pointer's button did in this step, and where. */
  pointerEdges: PointerState[] = [];
  joined: boolean;
  /** `joined` has changed in this step. */
  joinChanged = false;
  /** The actions whose codes are this player's own, and not those that all players start with. */
  ownActions = new Set<string>();

  constructor(
    private readonly core: Core,
    readonly players: Players,
    readonly player: number,
  ) {
    this.joined = core.playerCount === 1;
    this.redefine({ objects: [] });
  }

  /** The input that a device's doings go to. */
  private get target(): InputState {
    return this.players.detached ?? this;
  }

  held(action: string): boolean {
    return this.action(action).held;
  }

  pressed(action: string, withinSteps = 1): boolean {
    return this.action(action).age < Math.max(1, withinSteps) && !this.core.clock.frozen;
  }

  consume(action: string): void {
    this.core.clock.forbidInDraw('input.consume');
    this.action(action).age = Infinity;
  }

  consumePointer(): void {
    this.players.pointerConsumed = true;
  }

  released(action: string): boolean {
    return this.action(action).released;
  }

  axis(negative: string, positive?: string): number {
    const first = this.action(negative).value;
    return positive === undefined ? first : this.action(positive).value - first;
  }

  get pointer(): Pointer {
    const { x, y, down, over } = this.latchedPointer;
    return { ...this.inRoom(this.latchedPointer), screenX: x, screenY: y, down, over };
  }

  inRoom({ x, y, room }: PointerState): Point {
    return room ?? this.players.cameras.at(x, y).screenToWorld(x, y);
  }

  bind(action: string, codes: string | readonly string[]): void {
    this.action(action);
    this.bindings = { ...this.bindings, [action]: checkCodes(action, codes) };
    this.ownActions.add(action);
    if (this.target === this) this.update(action);
    else if (this.player === 0) this.target.bind(action, codes);
  }

  join(): void {
    if (this.target === this) this.setJoined(true);
  }

  leave(): void {
    if (this.target === this) this.setJoined(false);
  }

  press(code: string, value = 1): void {
    this.target.setCode(code, value);
  }

  private setCode(code: string, value: number): void {
    if (typeof code !== 'string') throw new TickstageError(`A code is a string, but got ${String(code)}.`);
    if (this.actions.has(code)) checkIsCode(code, this.bindings[code]);
    if (finite(value, 'The value of a press') > 0) this.codes.set(code, clamp(value, 0, 1));
    else this.codes.delete(code);
    for (const action of this.actions.keys()) if (this.bindings[action].includes(code)) this.update(action);
    if (POINTER_CODES.includes(code)) this.updatePointer({ down: this.isPointerDown() });
  }

  release(code: string): void {
    this.press(code, 0);
  }

  tap(code: string): void {
    this.press(code);
    this.release(code);
  }

  movePointer(x: number, y: number): void {
    this.updatePointer({ x: finite(x, "The pointer's x"), y: finite(y, "The pointer's y"), over: true });
  }

  leavePointer(): void {
    this.updatePointer({ over: false });
  }

  /** For a host after a load: these are the codes that are really down. */
  replaceCodes(codes: ReadonlyMap<string, number>): void {
    this.codes = new Map(codes);
    for (const action of this.actions.keys()) this.update(action);
    this.updatePointer({ down: this.isPointerDown() });
  }

  /** For a hot reload. What a player has bound stays, unless that action's own binding was edited. */
  redefine(old: GameOptions): void {
    const ownIn = ({ players }: GameOptions) => (players as PlayerOptions[] | undefined)?.[this.player]?.input;
    const { options } = this.core;
    const [before, now] = [old, options].map((each) => ({ ...each.input, ...ownIn(each) }));
    onlyKeys(ownIn(options) ?? {}, Object.keys(options.input ?? {}), `The input of player ${this.player}`);
    for (const action in ownIn(options)) this.ownActions.add(action);
    const [states, bound] = [new Map(this.actions), this.bindings];
    this.actions.clear();
    this.bindings = {};
    for (const [action, codes] of Object.entries(now)) {
      this.actions.set(action, states.get(action) ?? new ActionState());
      this.bindings[action] = firstDifference(before[action], codes) ? checkCodes(action, codes ?? []) : bound[action];
    }
  }

  /** False for a change of an action that a patch has removed. */
  knows(change: InputChange): boolean {
    return change.kind !== 'action' || this.actions.has(change.action);
  }

  /** Takes a change from a journal. */
  feed(change: InputChange): void {
    const isUp = change.kind === 'action' ? change.value === 0 : change.kind === 'pointer' && !change.down;
    const codes = change.kind === 'action' ? this.bindings[change.action] : POINTER_CODES;
    if (isUp) for (const code of codes) this.codes.delete(code);
    this.enqueue(change);
  }

  /** Takes the waiting changes, up to one that would press something a second time: that is the next step's. */
  latch(): void {
    this.pointerEdges = [];
    this.joinChanged = false;
    const { halted } = this.core.clock;
    for (const state of this.actions.values()) {
      state.released = false;
      state.releasedInPause = !halted && state.heldUnpaused && !state.held;
    }
    if (this.core.clock.frozen) return;
    for (const state of this.actions.values()) state.age++;
    const taken = this.queue.findIndex((change) => !this.apply(change));
    this.queue = taken < 0 ? [] : this.queue.slice(taken);
    if (!halted) for (const state of this.actions.values()) state.heldUnpaused = state.held;
  }

  protected apply(change: InputChange): boolean {
    if (change.kind === 'join') {
      if (this.joinChanged) return false;
      this.joinChanged = this.joined !== change.joined;
      this.joined = change.joined;
      return true;
    }
    if (change.kind === 'pointer') {
      const { x, y, down, over, room } = change;
      const isEdge = down !== this.latchedPointer.down;
      if (isEdge && down && this.pointerEdges.length > 0) return false;
      this.latchedPointer = { x, y, down, over, ...(room && { room }) };
      if (isEdge) this.pointerEdges.push(this.latchedPointer);
      return true;
    }
    const state = this.action(change.action);
    if (isDown(change.value) && !state.held) {
      if (state.released) return false;
      state.age = 0;
    }
    state.released ||= state.held && !isDown(change.value);
    state.value = change.value;
    return true;
  }

  private action(name: string): ActionState {
    const state = this.actions.get(name);
    if (state) return state;
    throw new TickstageError(
      `There is no action "${name}" in createGame's input.${suggest(name, this.actions.keys())}`,
    );
  }

  private isPointerDown(): boolean {
    return POINTER_CODES.some((code) => this.codes.has(code));
  }

  private update(action: string): void {
    this.setAction(action, Math.max(0, ...this.bindings[action].map((code) => this.codes.get(code) ?? 0)));
  }

  setJoined(joined: boolean): void {
    const last = this.queue.findLast((change) => change.kind === 'join') ?? this;
    if (joined !== last.joined && this.core.playerCount > 1) this.admit({ kind: 'join', joined });
  }

  setAction(action: string, value: number): void {
    const last = this.queue.findLast((change) => change.kind === 'action' && change.action === action);
    if (value !== (last?.kind === 'action' ? last.value : this.action(action).value))
      this.admit({ kind: 'action', action, value });
  }

  /** The pointer once all that waits has been taken. */
  get comingPointer(): PointerState {
    return this.queue.findLast((change) => change.kind === 'pointer') ?? this.latchedPointer;
  }

  private updatePointer(changes: Partial<PointerState>): void {
    this.target.setPointer({ ...changes, room: undefined });
  }

  setPointer(changes: Partial<PointerState>): void {
    const last = this.comingPointer;
    const { x, y, down, over, room } = { ...last, ...changes };
    const isMoved = x !== last.x || y !== last.y || room?.x !== last.room?.x || room?.y !== last.room?.y;
    if (isMoved || down !== last.down || over !== last.over)
      this.admit({ kind: 'pointer', x, y, down, over, ...(room && { room }) });
  }

  protected admit(change: InputChange): void {
    const { player } = this;
    if (this.core.runtime.inputGate.admits(player ? { ...change, player } : change)) this.enqueue(change);
  }

  /** Of a run of pointer moves only the last matters, so a game that is not stepping does not pile them up. */
  protected enqueue(change: InputChange): void {
    const run = [...this.queue.slice(-2), change];
    const isMove = (each: InputChange): boolean =>
      each.kind === 'pointer' && change.kind === 'pointer' && each.down === change.down;
    if (run.length === 3 && run.every(isMove)) this.queue.pop();
    this.queue.push(change);
  }
}
