import type { View } from '../../browser/index.js';
import { volumeOf } from '../../utils/index.js';
import { tagValue } from '../tags.js';
import type { ShownText } from '../text/story-text.js';

/**
 * Speaks the line that is shown. Voices depend on the language, so they are no part of the world. They are streamed,
 * since a story has too many to load at its start.
 */
export class Voice {
  /** Whether the line's voice has played to its end. */
  wasHeard = false;
  private readonly urls: ReadonlyMap<string, string>;
  /** One element for all lines: once a gesture has let it play, Safari lets it go on. */
  private audio: HTMLAudioElement | undefined;
  private url: string | undefined;
  private isHeld = false;

  constructor(
    private readonly view: View,
    urls: Readonly<Record<string, string>>,
    signal: AbortSignal,
  ) {
    this.urls = new Map(Object.entries(urls));
    // No frame runs in a hidden tab.
    document.addEventListener('visibilitychange', () => this.follow(this.isHeld), { signal });
    signal.addEventListener('abort', () => this.stop());
  }

  get isSpeaking(): boolean {
    return this.url !== undefined;
  }

  speak({ tags, id }: ShownText, language: string | undefined): void {
    const name = tagValue(tags, 'voice') ?? id;
    // Editors of PO files often name a region, as in `fr_FR`.
    const keys = [`${language}/${name}`, `${language?.split('-')[0]}/${name}`, name];
    this.url = keys.map((key) => this.urls.get(key)).find(Boolean);
    if (this.url === undefined) return;
    this.audio ??= this.createAudio();
    this.audio.src = this.url;
    this.follow(this.isHeld);
  }

  /** Takes over the view's volumes, and stands still while the box does. */
  follow(isHeld: boolean): void {
    const { audio, view } = this;
    this.isHeld = isHeld;
    if (!audio || !this.isSpeaking) return;
    const volume = Math.min(1, volumeOf(view, 'master') * volumeOf(view, 'voice'));
    // iOS ignores the volume of an element.
    Object.assign(audio, { volume, muted: volume === 0 });
    if (isHeld || document.hidden) audio.pause();
    // Before the first gesture a browser refuses to play, and Auto must not wait for that.
    else if (audio.paused && !audio.ended) audio.play().catch(({ name }) => name === 'NotAllowedError' && this.stop());
  }

  stop(): void {
    this.wasHeard = false;
    this.url = undefined;
    this.audio?.pause();
  }

  private createAudio(): HTMLAudioElement {
    const audio = new Audio();
    audio.addEventListener('ended', () => {
      this.wasHeard = this.isSpeaking;
      this.url = undefined;
    });
    audio.addEventListener('error', () => {
      if (this.isSpeaking) console.warn(`The voice ${this.url} cannot be played.`);
      this.stop();
    });
    return audio;
  }
}
