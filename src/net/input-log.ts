import { countLeading } from '../base/collections.js';
import { ABSENT_FRAME, type InputFrame, isSameFrame } from '../features/input/index.js';
import { readFrame, shortened, type WireEvent, type WireTurn, writeFrame } from './protocol.js';

/** One player's part in one step. */
export interface Turn {
  readonly frame: InputFrame;
  readonly event?: WireEvent;
}

export function isSameTurn(a: Turn, b: Turn): boolean {
  return (a.frame === b.frame || isSameFrame(a.frame, b.frame)) && String(a.event) === String(b.event);
}

/** One player's turns, as the steps in which something changed. After the last, its frame is the prediction. */
export class Turns {
  /** The first stands for all that came before it. */
  private changes: (Turn & { readonly step: number })[];

  /** `last` is the last step that is known. */
  constructor(
    public last: number,
    frame = ABSENT_FRAME,
  ) {
    this.changes = [{ step: last, frame }];
  }

  get lastFrame(): InputFrame {
    return this.changes[this.changes.length - 1].frame;
  }

  /** Returns whether the frame is another than the last. */
  add(step: number, frame = this.lastFrame, event?: WireEvent): boolean {
    const isNew = frame !== this.lastFrame && !isSameFrame(frame, this.lastFrame);
    if (isNew || event) this.changes.push({ step, frame, event });
    this.last = step;
    return isNew;
  }

  at(step: number): Turn {
    const change = this.changes[this.indexAt(step)];
    return change.event && change.step !== step ? { frame: change.frame } : change;
  }

  /** All after a step, beginning with the frame that the step itself had. */
  since(step: number, player: number): WireTurn[] {
    const later = this.changes.filter((change) => change.step > step);
    return [
      [player, step, writeFrame(this.at(step).frame)],
      ...later.map((each) => shortened([player, each.step, writeFrame(each.frame), each.event])),
      [player, this.last],
    ] as WireTurn[];
  }

  forgetBefore(step: number): void {
    this.changes.splice(0, this.indexAt(step));
  }

  private indexAt(step: number): number {
    return Math.max(0, countLeading(this.changes, (change) => change.step <= step) - 1);
  }
}

/** The input that the server has decided. */
export class InputLog {
  readonly players: readonly Turns[];

  /** It holds all steps after `first`. */
  constructor(
    count: number,
    public first: number,
  ) {
    this.players = Array.from({ length: count }, () => new Turns(first));
  }

  /** The last step that is decided for every player. */
  get complete(): number {
    return this.players.reduce((least, { last }) => Math.min(least, last), Infinity);
  }

  /** False if the turn does not fit. */
  take([player, step, frame, event]: WireTurn): boolean {
    const turns = this.players[player];
    if (!turns || step < turns.last) return false;
    turns.add(step, frame === null || frame === undefined ? undefined : readFrame(frame), event);
    return true;
  }

  at(step: number): Turn[] {
    return this.players.map((turns) => turns.at(step));
  }

  since(step: number): WireTurn[] {
    return this.players.flatMap((turns, player) => turns.since(step, player));
  }

  forgetBefore(step: number): void {
    if (step <= this.first) return;
    this.first = step;
    for (const turns of this.players) turns.forgetBefore(step);
  }
}
