import { isSuspended } from './autoplay.js';
import type { Clip } from './loading.js';
import { type Playback, playStream } from './stream.js';

/** Stopping at once would click. */
const SHORTEST_FADE_SECONDS = 0.005;
/** Web Audio throws for a parameter that a 32-bit float cannot hold. */
const LARGEST_PARAMETER = 3e38;

/** One playing sound: source, gain, and for a sound with a place a panner. */
export class Voice {
  /** For a stream it is silent, and only times the stop. */
  private readonly source: AudioScheduledSourceNode;
  private readonly fader: GainNode;
  private readonly placed: { gain: GainNode; panner: StereoPannerNode } | undefined;
  private readonly life = new AbortController();
  private fade = { from: 0, to: 0, start: 0, seconds: 0 };

  constructor(
    private readonly context: BaseAudioContext,
    clip: Clip,
    bus: AudioNode,
    playback: Playback & { hasPlace: boolean },
    onEnded?: () => void,
  ) {
    const { pitch, loop, offset, hasPlace } = playback;
    const source: AudioScheduledSourceNode & { start(when: number, offset: number): void } =
      'url' in clip
        ? new ConstantSourceNode(context, { offset: 0 })
        : new AudioBufferSourceNode(context, { buffer: clip, loop, playbackRate: Math.min(pitch, LARGEST_PARAMETER) });
    this.source = source;
    this.fader = new GainNode(context, { gain: 0 });
    this.placed = hasPlace ? { gain: new GainNode(context), panner: new StereoPannerNode(context) } : undefined;
    const chain: AudioNode[] = [source, this.fader, ...Object.values(this.placed ?? {})];
    chain.reduce((from, to) => from.connect(to)).connect(bus);
    if ('url' in clip) playStream(context as AudioContext, clip, playback, this.life).connect(this.fader);
    this.life.signal.addEventListener('abort', () => {
      source.onended = null;
      source.stop();
      for (const node of chain) node.disconnect();
      onEnded?.();
    });
    source.onended = () => this.life.abort();
    source.start(0, offset);
  }

  /** Goes on from wherever an earlier fade has got to. */
  fadeTo(wanted: number, seconds: number): void {
    const volume = Math.min(wanted, LARGEST_PARAMETER);
    const now = this.context.currentTime;
    const { from, to, start, seconds: length } = this.fade;
    const reached = now - start >= length ? to : from + ((to - from) * (now - start)) / length;
    this.fade = { from: reached, to: volume, start: now, seconds };
    this.fader.gain.cancelScheduledValues(now).setValueAtTime(seconds > 0 ? reached : volume, now);
    if (seconds > 0) this.fader.gain.linearRampToValueAtTime(volume, now + seconds);
  }

  place(pan: number, nearness: number): void {
    if (!this.placed) return;
    this.placed.panner.pan.value = pan;
    this.placed.gain.gain.value = nearness;
  }

  stop(fadeSeconds = 0): void {
    const seconds = Math.max(fadeSeconds, SHORTEST_FADE_SECONDS);
    this.fadeTo(0, seconds);
    this.source.stop(this.context.currentTime + seconds);
    // A suspended context's clock stops, so stopped sounds would pile up and all fade out when it resumes.
    if (isSuspended(this.context)) this.life.abort();
  }
}
