import type { World } from '../../game/world.js';
import type { InputClaim } from '../view.js';
import { isBound, Seats } from './seats.js';

/** What is physically down. Everything that devices do reaches the game through this. */
export class Devices {
  readonly claims = new Set<InputClaim>();
  /** For inspection. While it is true, the game hears of the pointer only if a button is pressed on it. */
  ignoresHover?: () => boolean;
  private readonly down = new Map<string, number>();
  readonly seats: Seats;
  private outOfStep = false;

  constructor(
    private readonly world: World,
    signal: AbortSignal,
  ) {
    this.seats = new Seats(world.inputs);
    const loads = world.loaded.stream.subscribe(() => {
      this.outOfStep = true;
    });
    // A key that goes up in another window is never reported. Gamepads are polled, and would be pressed anew.
    const onLeave = (): void => this.releaseAll((code) => !code.startsWith('Pad'));
    window.addEventListener('blur', onLeave, { signal });
    document.addEventListener('visibilitychange', onLeave, { signal });
    signal.addEventListener('abort', () => {
      loads.unsubscribe();
      this.releaseAll();
    });
  }

  isBound(code: string): boolean {
    return [...this.world.inputs, this.world.input.players.detached].some((input) => input && isBound(input, code));
  }

  /** Whether it comes with a Ctrl, Alt or Meta that the game has not bound, and so is the browser's. */
  isShortcut(event: KeyboardEvent | WheelEvent): boolean {
    // Windows may report AltGr, which only picks another character, as Ctrl with Alt.
    const isAltGr = event.ctrlKey && event.altKey && event.getModifierState('AltGraph');
    const held = { Control: event.ctrlKey && !isAltGr, Alt: event.altKey && !isAltGr, Meta: event.metaKey };
    return Object.entries(held).some(
      ([key, isHeld]) => isHeld && !this.isBound(`${key}Left`) && !this.isBound(`${key}Right`),
    );
  }

  set(code: string, value: number): void {
    for (const claim of this.claims) if (claim(code, value, this.down.has(code))) return;
    if (value === (this.down.get(code) ?? 0)) return;
    if (value > 0) this.down.set(code, value);
    else this.down.delete(code);
    const { input, playerCount } = this.world;
    const isDirect = playerCount === 1 || input.players.detached;
    if (isDirect) input.press(code, value);
    // What went down before a match can come up during it.
    if (!isDirect || (playerCount > 1 && value === 0)) this.seats.press(code, value);
  }

  releaseAll(matching: (code: string) => boolean = () => true): void {
    for (const code of [...this.down.keys()].filter(matching)) this.set(code, 0);
  }

  /** A save or a replay holds the keys that were down then. Once the player has control, the real ones count. */
  reconcile(): void {
    const { input, playerCount, replaying } = this.world;
    if (this.outOfStep && !replaying && !input.players.detached) {
      if (playerCount === 1) input.replaceCodes(this.down);
      else this.seats.reconcile();
    }
    this.outOfStep = replaying || input.players.detached !== null;
  }
}
