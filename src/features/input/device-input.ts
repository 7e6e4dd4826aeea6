import type { Core } from '../../core/core.js';
import { type InputChange, InputState, isDown, type Players } from './input.js';

/** An input that is no part of the world: no journal hears of it, and no restore changes it. */
export class DeviceInput extends InputState {
  /** Whether the pointer has ever been over the game. */
  hasPointer = false;

  constructor(core: Core, players: Players) {
    super(core, players, 0);
    const [first] = players.inputs;
    this.bindings = first.bindings;
    this.joined = true;
    this.replaceCodes(first.codes);
  }

  /** Takes the waiting changes, up to the second that presses or releases one thing, for a frame holds only one. */
  advance(): void {
    const turned = new Set<string | null>();
    this.pointerEdges = [];
    for (const state of this.actions.values()) {
      state.released = false;
      state.age++;
    }
    while (this.queue.length > 0) {
      const [change] = this.queue;
      const what = change.kind === 'action' ? change.action : null;
      const turns =
        change.kind === 'action'
          ? isDown(change.value) !== this.held(change.action)
          : change.kind === 'pointer' && change.down !== this.latchedPointer.down;
      // A click keeps its place too.
      if (turned.has(what) && (turns || what === null)) break;
      if (turns) turned.add(what);
      this.apply(change);
      this.queue.shift();
      this.hasPointer ||= this.latchedPointer.over;
    }
  }

  protected override admit(change: InputChange): void {
    this.enqueue(change);
  }
}
