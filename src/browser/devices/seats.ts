import type { Input } from '../../api/input.js';
import type { InputState } from '../../features/input/index.js';

const NUMBERED_PAD = /^Pad(\d+)(.+)/;
/** A stick that drifts must not join the game. */
const JOINING_VALUE = 0.5;

export const isBound = (
  { bindings }: Input,
  code: string,
  actions: Iterable<string> = Object.keys(bindings),
): boolean => [...actions].some((action) => bindings[action]?.includes(code));

/** Which of several players has which device. */
export class Seats {
  /** By player, the number of their pad. */
  readonly pads: (number | undefined)[] = [];
  /** The players who have pressed a key or button that is bound for them by its full code. */
  private readonly onKeys = new Set<InputState>();
  /** By player, the codes that are down. */
  private readonly down: Map<string, number>[];

  constructor(private readonly inputs: readonly InputState[]) {
    this.down = inputs.map(() => new Map());
  }

  press(code: string, value: number): void {
    const [, number, button] = NUMBERED_PAD.exec(code) ?? [];
    // The same press comes with its pad's number too.
    if (code.startsWith('Pad') && !number) return;
    const { inputs, pads, onKeys } = this;
    const owners = inputs.filter((input) => isBound(input, code, input.player ? input.ownActions : undefined));
    for (const input of value > 0 ? new Set([inputs[0], ...owners]) : inputs) this.set(input, code, value);
    const isJoining = value >= JOINING_VALUE;
    for (const input of isJoining ? owners : []) {
      onKeys.add(input);
      input.join();
    }
    if (!number) return;
    const pad = Number(number);
    if (isJoining && owners.length === 0 && !pads.includes(pad)) {
      const free = inputs.filter(({ player }) => !pads[player]);
      const taker = free.find((input) => !onKeys.has(input)) ?? free[0];
      if (taker) this.assign(taker.player, pad);
    }
    if (pads.includes(pad)) this.set(inputs[pads.indexOf(pad)], `Pad${button}`, value);
  }

  assign(player: number, pad: number | undefined): void {
    const { pads } = this;
    const input = this.inputs[player];
    if (pads[player] === pad) return;
    if (pad && pads.includes(pad)) this.assign(pads.indexOf(pad), undefined);
    for (const code of [...this.down[player].keys()]) if (/^Pad\D/.test(code)) this.set(input, code, 0);
    pads[player] = pad;
    if (pad) input.join();
    else if (!this.onKeys.has(input)) input.leave();
  }

  /** Frees the seats of all other pads. */
  keepPads(connected: readonly number[]): void {
    for (const [player, pad] of this.pads.entries())
      if (pad && !connected.includes(pad)) this.assign(player, undefined);
  }

  /** After a load. A player who was in the save stays, for their pad may be about to join. */
  reconcile(): void {
    for (const input of this.inputs) {
      input.replaceCodes(this.down[input.player]);
      if (this.pads[input.player] || this.onKeys.has(input)) input.join();
    }
  }

  private set(input: InputState, code: string, value: number): void {
    if (value > 0) this.down[input.player].set(code, value);
    else this.down[input.player].delete(code);
    input.press(code, value);
  }
}
