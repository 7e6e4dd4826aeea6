import type { Game } from '../api/game.js';
import type { Instance } from '../api/instance.js';

/** How the canvas takes up its parent. */
export type ScaleMode = 'fit' | 'integer' | 'fill' | 'none';

/** Options of `mount`. */
export interface MountOptions {
  /** `document.body` by default. */
  parent?: HTMLElement;
  /**
   * `'fit'`, the default, is as large as fits; `'integer'` the same in whole device pixels to a game pixel; `'fill'`
   * stretches over the parent; `'none'` is one CSS pixel to a game pixel.
   */
  scale?: ScaleMode;
  /** Sharp texels, and positions snapped to the device's pixels: true by default. With `false` images are filtered. */
  pixelArt?: boolean;
  /** The page shows through where nothing is drawn, and still gets its clicks. */
  transparent?: boolean;
  /** With `false` nothing moves until you call `game.step()` and `view.render()`. */
  run?: boolean;
  /** With `false` no keyboard, pointer or gamepad reaches the game. */
  input?: boolean;
  /** What the game does while its tab is hidden: by default `'pause'`, but `'run'` in a match. */
  whenHidden?: 'pause' | 'run';
  /**
   * `'all'`, the default, loads every image and sound before the game shows. `'byRoom'` loads them as they are needed,
   * holds the clock meanwhile, and frees them after their room.
   */
  load?: 'all' | 'byRoom';
  /**
   * Called as images and sounds load, with the part that has, from 0 to 1: at the start, and whenever the game waits
   * later. Without it, the view shows a plain bar during a long wait.
   */
  onProgress?: (done: number) => void;
  /** Gets the error of a file that a running game waits for, in place of the console. The view goes on trying. */
  onLoadError?: (error: unknown) => void;
  /** Abandons a mount that is still loading. */
  signal?: AbortSignal;
  /** To play through a context of your own. The view does not close it. */
  audioContext?: BaseAudioContext;
}

/** Options of `view.anchor`. */
export interface AnchorOptions {
  /** From the instance's origin, in the room's pixels. */
  offset?: readonly [x: number, y: number];
}

/**
 * Sees the value of a key, button or stick, from 0 to 1, and returns true to keep it from the game. `isDown` tells that
 * the game has it down already: let its release through, or it stays down.
 */
export type InputClaim = (code: string, value: number, isDown: boolean) => boolean;

/** A game on a page. */
export interface View {
  readonly game: Game;
  /** Holds the canvas and the overlay, and is not scaled. */
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** A layer over the canvas, in which one CSS pixel is one game pixel. What is in it keeps its clicks from the game. */
  readonly overlay: HTMLElement;
  /** Of the last frame: WebGL draw calls, which are 0 at rest, things drawn, and texts held in the cache. */
  readonly stats: { readonly drawCalls: number; readonly draws: number; readonly cachedTexts: number };
  /** Whether the view holds the clock, because it waits for an image or sound. */
  readonly loading: boolean;
  /**
   * Draws the latest step exactly, with no interpolation, even if that is on the canvas already. While an image of it
   * is loading, the last picture stays.
   */
  render(): void;
  /** Resolves once all that the latest step needs has loaded, and shows. It retries at once, and rejects if a file fails. */
  ready(): Promise<void>;
  /** Loads a room's images and sounds while the game runs on. They are kept until the next change of room. */
  preload(room: string): Promise<void>;
  /**
   * Puts an element into the overlay with its bottom middle at an instance, and keeps it there. It is hidden while
   * the instance is not active. Call the result to let go of it, as the instance's end does: it is taken out, unless
   * it was in the overlay before.
   */
  anchor(element: HTMLElement, instance: Instance, options?: AnchorOptions): () => void;
  /** Sets a bus, or `'master'`, from 0 to 1. */
  setVolume(bus: string, value: number): void;
  /** What a bus was set to: 1 at first. */
  volumeOf(bus: string): number;
  /** In a game of several players: by player, the number of their gamepad, counted from 1. */
  readonly pads: readonly (number | undefined)[];
  /** Gives a player that gamepad, which whoever had it loses. With `undefined` it takes theirs away. */
  assignPad(player: number, pad: number | undefined): void;
  /** Shows a function what the devices do before the game gets it. Call the result to stop. */
  claimInput(claim: InputClaim): () => void;
  /** Aborts when the view is disposed. */
  readonly signal: AbortSignal;
  /** Takes away all that `mount` added. The game lives on, and can be mounted again. */
  dispose(): void;
}
