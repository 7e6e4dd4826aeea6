import { countLeading } from '../base/collections.js';

/** A place on the tape: after a step, and after some of what arrived before the next. */
export interface Moment {
  readonly step: number;
  readonly arrivals: number;
}

export interface Mark extends Moment {
  readonly name?: string;
  /** For one that a handler made: the moment before the step or send that ran it, where `undo` leads. */
  readonly start?: Moment;
}

export function isBefore(a: Moment, b: Moment): boolean {
  return a.step < b.step || (a.step === b.step && a.arrivals < b.arrivals);
}

/** The marks of a recording, in order. A moment has at most one of each name. */
export class Marks {
  constructor(readonly all: Mark[] = []) {}

  add(mark: Mark): void {
    const last = this.all.at(-1);
    if (!last || isBefore(last, mark)) {
      this.all.push(mark);
      return;
    }
    const end = this.countUpTo(mark);
    if (!this.all.slice(this.countBefore(mark), end).some(({ name }) => name === mark.name))
      this.all.splice(end, 0, mark);
  }

  /** So many marked moments back, or else the first, if that is before the moment. Without a name, any mark counts. */
  before(moment: Moment, count: number, name: string | undefined): Mark | undefined {
    let found: Mark | undefined;
    for (let at = this.countBefore(moment) - 1, left = count; at >= 0 && left > 0; at--) {
      const mark = this.all[at];
      if ((name !== undefined && mark.name !== name) || (found && !isBefore(mark, found))) continue;
      found = mark;
      left--;
    }
    return found;
  }

  /** The last of that name at or before the moment. */
  last(moment: Moment, name: string | undefined): Mark | undefined {
    return this.all.findLast((mark) => mark.name === name && !isBefore(moment, mark));
  }

  remove(mark: Mark): void {
    const at = this.all.lastIndexOf(mark);
    if (at >= 0) this.all.splice(at, 1);
  }

  dropAfter(moment: Moment): void {
    this.all.length = this.countUpTo(moment);
  }

  dropBefore(moment: Moment): void {
    const kept = this.all.slice(0, this.countUpTo(moment)).filter((mark) => !isBefore(mark.start ?? mark, moment));
    this.all.splice(0, this.countUpTo(moment), ...kept);
  }

  private countBefore(moment: Moment): number {
    return countLeading(this.all, (mark) => isBefore(mark, moment));
  }

  private countUpTo(moment: Moment): number {
    return countLeading(this.all, (mark) => !isBefore(moment, mark));
  }
}
