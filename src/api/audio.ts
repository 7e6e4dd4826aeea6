import type { Observable } from 'rxjs';
import type { Point } from '../space/shapes.js';

/** A sound file. */
export interface SoundDefinition {
  readonly name: string;
  /** Its URL. Only a view loads it. */
  readonly src: string;
  /** What `view.setVolume` turns up and down: by default `'music'` when played as music, else `'effects'`. */
  readonly bus?: string;
  readonly volume?: number;
  /**
   * Plays it while it downloads, in place of decoding it whole. A stream may pause briefly where it loops. By default a
   * view with `load: 'byRoom'` streams what is over 30 seconds long and over 100 kB.
   */
  readonly stream?: boolean;
}

/** Options of `audio.play`. */
export interface PlayOptions {
  volume?: number;
  /** A factor on its rate: 2 is an octave up. */
  pitch?: number;
  loop?: boolean;
  /** Where in the room it sounds: it is panned and fades by its place in the first camera. A loop follows an instance. */
  at?: Readonly<Point>;
}

/** What `audio.played$` emits. */
export interface PlayedSound {
  readonly id: number;
  readonly name: string;
  readonly volume: number;
  readonly pitch: number;
  readonly loop: boolean;
  readonly at: Readonly<Point> | undefined;
  /** Only when a rollback has undone its stop: it goes on, as if it had begun this many seconds ago. */
  readonly resumesAt?: number;
}

/** What the game wants heard. It only keeps the record; a view plays it. */
export interface Audio {
  /** Returns an id for `stop`. */
  play(name: string, options?: PlayOptions): number;
  stop(id: number): void;
  /** Loops a piece, cross-fading from the last over `fade` seconds. Asking for the current one changes nothing. */
  music(name: string | null, options?: { fade?: number }): void;
  readonly currentMusic: string | null;
  readonly played$: Observable<PlayedSound>;
  /** Emits the id of each sound that is stopped, or that a rollback has withdrawn. */
  readonly stopped$: Observable<number>;
}
