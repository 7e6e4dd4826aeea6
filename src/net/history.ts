import { messageOf } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import { Tape } from '../drivers/tape.js';
import { writeTape } from '../drivers/tape-file.js';
import { encode, LIMITS, type Side } from './protocol.js';
import type { Played } from './simulation.js';

/** How long the world of each hash is kept, for the server to ask about. */
const EVIDENCE_STEPS = 300;
const KEYFRAME_STEPS = 1800;

/** The confirmed steps: a recording of them, and the worlds of the latest. */
export class History {
  private readonly tape: Tape;
  private readonly hashed: Played[];
  private hasWarned = false;

  constructor(
    private readonly core: Core,
    first: Played,
    private readonly maxBytes: number,
  ) {
    const world = first.snapshot as WorldSnapshot;
    this.tape = new Tape({ step: world.step, world });
    this.hashed = [first];
  }

  add(played: Played): void {
    const { tape, hashed } = this;
    const { step, entries, check, snapshot } = played;
    if (check >= 0) hashed.push(played);
    while (hashed.length > 1 && hashed[0].step < step - EVIDENCE_STEPS) hashed.shift();
    if (!entries) return;
    for (const entry of entries) tape.addEntry(entry);
    tape.checks.push(check);
    if (!snapshot || snapshot.step < tape.lastKeyframe.step + KEYFRAME_STEPS) return;
    tape.addKeyframe({ step: snapshot.step, world: snapshot });
    tape.trim(this.maxBytes, tape.lastStep);
  }

  /** Of the latest step that was hashed. */
  save(): { step: number; save: string } | undefined {
    const { step, snapshot } = this.hashed[this.hashed.length - 1];
    return this.written(() => ({ step, save: this.core.saves.textOf(snapshot as WorldSnapshot) }));
  }

  export(): string {
    return writeTape(this.tape, this.core);
  }

  /** The world after a step, and a recording that leads up to it, as far as they fit in a message. */
  evidence(step: number): Omit<Side, 'who'> {
    const snapshot = this.hashed.find((played) => played.step === step)?.snapshot;
    const save = snapshot && this.written(() => this.core.saves.textOf(snapshot));
    const recording = this.written(() => writeTape(this.leadUpTo(Math.min(step, this.tape.lastStep)), this.core));
    const fits = (part: object): boolean => encode({ type: 'evidence', step, ...part }).length <= LIMITS.uploadBytes;
    return [{ save, recording }, { save }].find(fits) ?? {};
  }

  /** A snapshot can hold more than a save. That must not end the match of the machine that was asked for one. */
  private written<T>(write: () => T): T | undefined {
    try {
      return write();
    } catch (error) {
      if (!this.hasWarned) this.core.runtime.faults.warn(`The match needs a save. ${messageOf(error)}`, 'unsavable');
      this.hasWarned = true;
      return undefined;
    }
  }

  private leadUpTo(last: number): Tape {
    const part = new Tape(this.tape.keyframeFor(last - EVIDENCE_STEPS));
    for (let step = part.firstStep; step < last; step++) {
      for (const entry of this.tape.after(step)) part.addEntry(entry);
      part.checks.push(this.tape.checkOf(step + 1));
    }
    return part;
  }
}
