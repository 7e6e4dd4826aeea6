import type { PlayedSound } from '../api/audio.js';
import { notNegative, oneOf } from '../base/checks.js';
import { getOrMake } from '../base/collections.js';
import { clamp } from '../base/maths.js';
import { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import { isSuspended, onGestures } from './autoplay.js';
import type { Clip, Loaded } from './loading.js';
import { Voice } from './voice.js';

/** Past this many, the oldest one-shot sound is stopped. */
const MAX_ONE_SHOTS = 48;
/** At the edge of the view. A sound wholly in one ear is unpleasant on headphones. */
const WIDEST_PAN = 0.8;

export function checkBus(world: World, bus: string, volume: number): void {
  const named = world.assets.sounds.all().flatMap((sound) => sound.bus ?? []);
  oneOf(bus, ['master', 'effects', 'music', 'voice', ...named], 'The bus of setVolume');
  notNegative(volume, 'A volume');
}

/** After a load an id may stand for another sound. */
function soundsAlike(a: PlayedSound, b: PlayedSound | undefined): boolean {
  return a.name === b?.name && a.volume === b.volume && a.pitch === b.pitch && !a.at === !b.at;
}

/** Plays what `game.audio` records. */
export class Speaker {
  /** The URLs of the sounds that should be heard, and have not loaded. */
  missing: string[] = [];
  private readonly master: GainNode;
  /** One-shot sounds that wait for their files. */
  private late: PlayedSound[] = [];
  private readonly buses = new Map<string, GainNode>();
  private readonly oneShots = new Map<number, Voice>();
  private readonly loops = new Map<number, { sound: PlayedSound; voice: Voice }>();
  private music: { name: string; voice: Voice } | null = null;
  private waking = false;

  constructor(
    private readonly world: World,
    private readonly context: BaseAudioContext,
    private readonly files: ReadonlyMap<string, Loaded>,
    signal: AbortSignal,
  ) {
    this.master = new GainNode(context);
    this.master.connect(context.destination);
    const subscription = world.audio.played$.subscribe((sound) => sound.loop || this.playOnce(sound));
    subscription.add(world.audio.stopped.stream.subscribe((id) => this.stopOnce(id)));
    // These stay on, because a phone call or a locked screen suspends the context again.
    onGestures(() => this.wake(), signal);
    signal.addEventListener('abort', () => {
      subscription.unsubscribe();
      for (const voice of this.oneShots.values()) voice.stop();
      for (const each of [...this.loops.values(), this.music]) each?.voice.stop();
      this.master.disconnect();
    });
  }

  setVolume(bus: string, volume: number): void {
    this.bus(bus).gain.value = volume;
  }

  /** Starts and stops music and loops to match the world, also after a load or rewind. */
  catchUp(): void {
    const { audio, clock, assets } = this.world;
    const { loops, currentMusic, fadeSeconds, musicSince = Infinity } = audio;
    this.missing = [];
    for (const sound of this.late.splice(0)) if (assets.sounds.find(sound.name)) this.playOnce(sound);
    for (const [id, { sound, voice }] of this.loops) {
      if (soundsAlike(sound, loops.get(id))) continue;
      voice.stop();
      this.loops.delete(id);
    }
    for (const [id, sound] of loops) {
      if (!this.loops.has(id) && !this.hasLoaded(sound.name)) continue;
      this.place(getOrMake(this.loops, id, () => ({ sound, voice: this.start(sound, 'effects', 0) })).voice, sound);
    }
    if (currentMusic === (this.music?.name ?? null)) return;
    this.music?.voice.stop(fadeSeconds);
    this.music = null;
    if (currentMusic === null || !this.hasLoaded(currentMusic)) return;
    const piece = { id: 0, name: currentMusic, volume: 1, pitch: 1, loop: true, at: undefined };
    // Music that the page asked for just before this step starts from its beginning too.
    const played = Math.max(0, clock.stepCount - 1 - musicSince) / clock.stepsPerSecond;
    this.music = { name: currentMusic, voice: this.start(piece, 'music', fadeSeconds, played) };
  }

  wake(): void {
    const { context } = this;
    if (!(context instanceof AudioContext) || context.state === 'running' || context.state === 'closed') return;
    this.waking = navigator.userActivation?.hasBeenActive ?? true;
    // A refusal leaves it suspended, and the next gesture tries again.
    void Promise.allSettled([context.resume()]).then(() => {
      this.waking = false;
    });
  }

  private hasLoaded(name: string): boolean {
    const { src } = this.world.assets.sounds.get(name);
    if (!this.files.has(src)) this.missing.push(src);
    return this.files.has(src);
  }

  private clipOf(name: string): Clip {
    return this.files.get(this.world.assets.sounds.get(name).src) as Clip;
  }

  private playOnce(sound: PlayedSound): void {
    // Music waits for a suspended context. Effects are dropped, or they would all play when it resumes.
    if (isSuspended(this.context) && !this.waking) return;
    this.stopOnce(sound.id);
    if (!this.hasLoaded(sound.name)) {
      if (this.late.push(sound) > MAX_ONE_SHOTS) this.late.shift();
      return;
    }
    const played = (sound.resumesAt ?? 0) * sound.pitch;
    if (played > 0 && played >= this.clipOf(sound.name).duration) return;
    const [oldest] = this.oneShots.keys();
    if (this.oneShots.size >= MAX_ONE_SHOTS) this.stopOnce(oldest);
    const voice: Voice = this.start(
      sound,
      'effects',
      0,
      played,
      () => this.oneShots.get(sound.id) === voice && this.oneShots.delete(sound.id),
    );
    this.oneShots.set(sound.id, voice);
    this.place(voice, sound);
  }

  private stopOnce(id: number): void {
    this.oneShots.get(id)?.stop();
    this.oneShots.delete(id);
    this.late = this.late.filter((sound) => sound.id !== id);
  }

  private start(
    { name, volume, pitch, loop, at }: PlayedSound,
    usualBus: string,
    fade: number,
    played = 0,
    onEnded?: () => void,
  ): Voice {
    const { bus = usualBus, volume: own = 1 } = this.world.assets.sounds.get(name);
    const clip = this.clipOf(name);
    const playback = { pitch, loop, offset: played % clip.duration || 0, hasPlace: at !== undefined };
    const voice = new Voice(this.context, clip, this.bus(bus), playback, onEnded);
    voice.fadeTo(volume * own, fade);
    return voice;
  }

  /** Within the view a sound has its full volume. It fades out over one more view's size, and is silent in another room. */
  private place(voice: Voice, { at }: PlayedSound): void {
    if (!at) return;
    const [camera] = this.world.cameras.shown;
    const { x, y, width, height } = camera.viewport;
    const point = camera.worldToScreen(at.x, at.y);
    const [across, down] = [((point.x - x) / width) * 2 - 1, ((point.y - y) / height) * 2 - 1];
    const nearness = clamp((3 - Math.max(Math.abs(across), Math.abs(down))) / 2, 0, 1);
    const isElsewhere = at instanceof GameInstance && at.stored;
    voice.place(clamp(across, -1, 1) * WIDEST_PAN || 0, (!isElsewhere && nearness) || 0);
  }

  private bus(name: string): GainNode {
    if (name === 'master') return this.master;
    return getOrMake(this.buses, name, () => {
      const bus = new GainNode(this.context);
      bus.connect(this.master);
      return bus;
    });
  }
}
