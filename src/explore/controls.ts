import type { Input } from '../api/input.js';
import { suggest, TickstageError } from '../base/errors.js';
import type { InputState } from '../features/input/index.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import { type Box, contains, type Point, Shape } from '../space/shapes.js';
import { type Move, NOTHING, type Pointing } from './moves.js';

/** The left mouse button. It is down only where the pointer is. */
export const CLICK = 'MouseLeft';
const POINTER_CODES = [CLICK, 'Touch'];

/** One key of one player. Keys are pressed, and not actions, so that nothing is played that no player could. */
interface Button {
  readonly id: string;
  readonly player: number;
  readonly code: string;
  /** The actions that it presses, in words. */
  readonly label: string;
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function actionsOf({ bindings }: Input, code: string): string[] {
  return Object.keys(bindings).filter((name) => bindings[name].includes(code));
}

/** One code for each set of actions that a code presses, unless other codes together press that set. */
function buttonsOf(input: Input, player: number, players: number, without: readonly string[]): Button[] {
  const sets = new Map<string, { code: string; actions: string[] }>();
  for (const code of Object.values(input.bindings).flat()) {
    const actions = actionsOf(input, code);
    if (POINTER_CODES.includes(code) || actions.some((action) => without.includes(action))) continue;
    if (!sets.has(actions.join())) sets.set(actions.join(), { code, actions });
  }
  const all = [...sets.values()].map(({ actions }) => actions);
  const isUnion = (set: string[]): boolean => {
    const parts = all.filter((other) => other !== set && other.every((action) => set.includes(action)));
    return set.every((action) => parts.flat().includes(action));
  };
  return [...sets.values()]
    .filter(({ actions }) => !isUnion(actions))
    .map(({ code, actions }) => ({
      id: player === 0 ? code : `${player}:${code}`,
      player,
      code,
      label: (players > 1 ? `player ${player} ` : '') + actions.join('/'),
    }));
}

/** A game's buttons and pointer, as a player has them. */
export class Controls {
  /** The ids of all buttons but those of the pointer. */
  readonly keys: readonly string[];
  /** The pointer's buttons that do something. */
  readonly clicks: readonly string[];
  /** How often the game's rules have asked where the pointer is. */
  pointerReads = 0;
  /** The most steps for which the game's own code has asked whether something was pressed. */
  pressMemory = 1;
  /** Whether the game asks more of its input than what was pressed: what is held or released, or what is hovered over. */
  readsHeld: boolean;
  private readonly hasPointerAction: boolean;
  private readonly buttons: Button[];
  private readonly inputs: readonly InputState[];
  private readonly listensToPointer: Set<object>;

  constructor(
    private readonly world: World,
    without: readonly string[],
  ) {
    this.inputs = world.inputs;
    const { bindings } = world.game.input;
    for (const action of without.filter((each) => !Object.hasOwn(bindings, each)))
      throw new TickstageError(
        `explore's "without" names no action: "${action}".${suggest(action, Object.keys(bindings))}`,
      );
    this.buttons = this.inputs.flatMap((input, player) => buttonsOf(input, player, this.inputs.length, without));
    this.keys = this.buttons.map(({ id }) => id);
    this.listensToPointer = new Set(
      world.runtime.kinds.all.filter(({ mentions }) => [...mentions].some((name) => name.startsWith('pointer.'))),
    );
    const touchDiffers = actionsOf(world.input, 'Touch').some(
      (action) => !actionsOf(world.input, CLICK).includes(action),
    );
    this.clicks = (touchDiffers ? POINTER_CODES : [CLICK]).filter(
      (code) => !actionsOf(world.input, code).some((action) => without.includes(action)),
    );
    for (const code of this.clicks) this.buttons.push({ id: code, player: 0, code, label: 'click' });
    this.hasPointerAction = this.clicks.some((code) => actionsOf(world.input, code).length > 0);
    const events = world.runtime.kinds.all.flatMap(({ mentions }) => [...mentions]);
    this.readsHeld = events.some((name) => /^(held|released|pointer(?!\.down$))\./.test(name));
    for (const input of this.inputs) this.watch(input);
  }

  /** The players who can join and leave. */
  get seats(): number[] {
    return this.inputs.length > 1 ? this.inputs.map(({ player }) => player) : [];
  }

  get usesPointer(): boolean {
    return this.pointerReads > 0 || this.hasPointerAction || this.listensToPointer.size > 0;
  }

  /** The middle of each instance on the screen that hears the pointer or, with `any`, that has a mask. */
  targets(any = false): Pointing[] {
    const { runtime } = this.world;
    const onScreen = (me: GameInstance): Pointing[] => {
      const { left, right, top, bottom } = me.bbox;
      if (left === right) return [];
      return this.viewsOf(me)
        .map((toScreen) => toScreen((left + right) / 2, (top + bottom) / 2))
        .filter((point) => this.isOnScreen(point))
        .map(({ x, y }) => [x, y, me.name ?? me.kind.name]);
    };
    return runtime.population.everyone.items
      .filter((me) => me.active && (any || this.listensToPointer.has(me.kind)))
      .flatMap(onScreen);
  }

  /**
   * Whether a click on the middle of each target does all that any click could. It does not where targets overlap,
   * or where the middle of one is off the screen or outside its mask.
   */
  areTargetsApart(): boolean {
    const { game, runtime } = this.world;
    const boxes: Box[] = [];
    const shape = new Shape();
    for (const me of runtime.population.everyone.items) {
      if (!me.active || !this.listensToPointer.has(me.kind) || !me.shapeAt(me.x, me.y, shape)) continue;
      const { left, right, top, bottom } = me.bbox;
      if (!contains(shape, (left + right) / 2, (top + bottom) / 2)) return false;
      for (const toScreen of this.viewsOf(me)) {
        const corners = [toScreen(left, top), toScreen(right, top), toScreen(left, bottom), toScreen(right, bottom)];
        const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
        const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
        if (!overlap(box, { left: 0, top: 0, right: game.width, bottom: game.height })) continue;
        const middle = toScreen((left + right) / 2, (top + bottom) / 2);
        if (!this.isOnScreen(middle) || boxes.some((other) => overlap(box, other))) return false;
        boxes.push(box);
      }
    }
    return true;
  }

  /** From an instance's coordinates to the screen, for each picture that it is in. */
  private viewsOf(me: GameInstance): ((x: number, y: number) => Point)[] {
    if (me.kind.defaults.screenSpace) return [(x, y) => ({ x, y })];
    return this.world.game.cameras.map((camera) => (x, y) => camera.worldToScreen(x, y));
  }

  private isOnScreen({ x, y }: Point): boolean {
    const { width, height } = this.world.game;
    return x >= 0 && y >= 0 && x < width && y < height;
  }

  apply({ held, point, tap, seat }: Move): void {
    const { input } = this.world;
    if (point) input.movePointer(point[0], point[1]);
    const seated = seat === undefined ? undefined : this.inputs[seat];
    seated?.setJoined(!seated.joined);
    this.hold(held);
    if (tap) this.hold(NOTHING);
    if (point === null || (point && tap)) input.leavePointer();
  }

  private hold(held: readonly string[]): void {
    for (const { id, player, code } of this.buttons) {
      const own = this.inputs[player];
      const down = held.includes(id);
      if (down === own.codes.has(code)) continue;
      // As in a view, whoever presses something has joined.
      if (down) own.join();
      own.press(code, Number(down));
    }
  }

  /** What is held in a move, in words. */
  labelsOf({ held, point, seat }: Move): string[] {
    const labels = this.buttons.filter(({ id }) => held.includes(id)).map(({ label }) => label);
    if (seat !== undefined) labels.push(`player ${seat} ${this.inputs[seat]?.joined ? 'leaves' : 'joins'}`);
    if (!point) return labels;
    const place = `${point[2] && `${point[2]} `}at ${Math.round(point[0])}, ${Math.round(point[1])}`;
    const others = labels.filter((label) => label !== 'click');
    return [...others, `${others.length < labels.length ? 'click' : 'point to'} ${place}`];
  }

  private watch(input: InputState): void {
    const prototype = Object.getPrototypeOf(input);
    Object.defineProperty(input, 'pointer', {
      get: () => {
        if (!this.world.clock.drawing) this.pointerReads++;
        return Reflect.get(prototype, 'pointer', input);
      },
    });
    // The engine itself asks each action once in a step whether it is held, and once whether it was released.
    const { clock } = this.world;
    let asks = 0;
    input.latch = () => {
      asks = 0;
      prototype.latch.call(input);
    };
    for (const name of ['held', 'released', 'axis'] as const) {
      input[name] = (action: string, other?: string) => {
        if (!clock.drawing && (name === 'axis' || ++asks > 2 * input.actions.size)) this.readsHeld = true;
        return prototype[name].call(input, action, other);
      };
    }
    input.pressed = (action, withinSteps = 1) => {
      if (withinSteps > this.pressMemory) this.pressMemory = withinSteps;
      return prototype.pressed.call(input, action, withinSteps);
    };
  }
}
