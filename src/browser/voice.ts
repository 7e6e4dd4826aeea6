/** Stopping at once would click. */
const SHORTEST_FADE_SECONDS = 0.005;
/** Web Audio throws for a parameter that a 32-bit float cannot hold. */
const LARGEST_PARAMETER = 3e38;

/** An offline context is suspended until it renders, and then plays all that was asked of it. */
export function isSuspended(context: BaseAudioContext): boolean {
  return context instanceof AudioContext && context.state !== 'running';
}

/** One playing sound: source, gain, and for a sound with a place a panner. */
export class Voice {
  private readonly source: AudioBufferSourceNode;
  private readonly fader: GainNode;
  private readonly placed: { gain: GainNode; panner: StereoPannerNode } | undefined;
  private readonly free: () => void;
  private fade = { from: 0, to: 0, start: 0, seconds: 0 };

  constructor(
    private readonly context: BaseAudioContext,
    buffer: AudioBuffer,
    bus: AudioNode,
    { pitch, loop, hasPlace }: { pitch: number; loop: boolean; hasPlace: boolean },
    onEnded?: () => void,
  ) {
    this.source = new AudioBufferSourceNode(context, {
      buffer,
      loop,
      playbackRate: Math.min(pitch, LARGEST_PARAMETER),
    });
    this.fader = new GainNode(context, { gain: 0 });
    this.placed = hasPlace ? { gain: new GainNode(context), panner: new StereoPannerNode(context) } : undefined;
    const chain: AudioNode[] = [this.source, this.fader, ...Object.values(this.placed ?? {})];
    chain.reduce((from, to) => from.connect(to)).connect(bus);
    this.free = () => {
      this.source.onended = null;
      for (const node of chain) node.disconnect();
      onEnded?.();
    };
    this.source.onended = this.free;
    this.source.start();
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
    if (isSuspended(this.context)) this.free();
  }
}
