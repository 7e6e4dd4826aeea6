import { clamp } from '../base/maths.js';
import { isSuspended, onGestures } from './autoplay.js';

const RETRY_MILLISECONDS = 2000;

/** A sound that plays while it downloads, and is never held whole. */
export interface Stream {
  readonly url: string;
  readonly duration: number;
}

/** How a sound is played. `offset` is in seconds. */
export interface Playback {
  readonly pitch: number;
  readonly loop: boolean;
  readonly offset: number;
}

function elementFor(src: string): HTMLAudioElement {
  return Object.assign(new Audio(), { crossOrigin: 'anonymous', preload: 'metadata', src });
}

/** Ends its download. */
function close(element: HTMLAudioElement): void {
  element.removeAttribute('src');
  element.load();
}

/** Reads only as far as a sound's length. */
export function openStream(url: string): Promise<Stream> {
  const element = elementFor(url);
  return new Promise<Stream>((resolve, reject) => {
    element.onloadedmetadata = () => resolve({ url, duration: element.duration });
    element.onerror = () => reject(new Error('this browser cannot play it.'));
  }).finally(() => close(element));
}

/** Plays whenever the context runs, until `life` aborts. It aborts that itself at the sound's end. */
export function playStream(
  context: AudioContext,
  { url }: Stream,
  { pitch, loop, offset }: Playback,
  life: AbortController,
): AudioNode {
  const { signal } = life;
  const element = elementFor(url);
  // Browsers throw for a rate outside these.
  const rate = clamp(pitch, 1 / 16, 16);
  // A refusal leaves it paused, and the next gesture tries again.
  const follow = (): unknown => Promise.allSettled([isSuspended(context) ? element.pause() : element.play()]);
  const start = (currentTime: number): void => {
    if (signal.aborted) return;
    element.load();
    Object.assign(element, { loop, preservesPitch: false, playbackRate: rate, currentTime });
    follow();
  };
  element.onended = () => life.abort();
  element.onerror = () => {
    reportError(new Error(`The sound "${url}" broke off. Trying again.`));
    setTimeout(start, RETRY_MILLISECONDS, element.currentTime);
  };
  context.addEventListener('statechange', follow, { signal });
  onGestures(follow, signal);
  signal.addEventListener('abort', () => close(element));
  start(offset);
  return context.createMediaElementSource(element);
}
