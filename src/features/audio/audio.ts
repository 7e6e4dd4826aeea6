import type { Observable } from 'rxjs';
import type { Audio, PlayedSound, PlayOptions, SoundDefinition } from '../../api/audio.js';
import { Channel } from '../../base/channel.js';
import { finite, notNegative, onlyKeys, positive, text } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { Core } from '../../core/core.js';
import { Transform } from '../../core/transform.js';

/** Describes a sound. List it in `createGame({ sounds })`. */
export function defineSound(sound: SoundDefinition): SoundDefinition {
  const owner = `sound "${text(sound.name, 'The name of a sound')}"`;
  onlyKeys(sound, ['name', 'src', 'bus', 'volume', 'stream'], `The ${owner}`);
  notNegative(sound.volume ?? 1, `The volume of ${owner}`);
  return sound;
}

/** For `audio.play`, and for the loops of a save. Only a loop holds on to an instance. */
export function checkSound(core: Core, name: string, options: PlayOptions): Omit<PlayedSound, 'id'> {
  const { volume = 1, pitch = 1, loop, at } = options;
  core.assets.sounds.get(name);
  const follows = Boolean(loop) && at instanceof Transform;
  if (follows && at.runtime !== core.runtime)
    throw new TickstageError(`Sound "${name}" follows an instance of another game.`);
  const place = at ? { x: finite(at.x, 'The x of a sound'), y: finite(at.y, 'The y of a sound') } : undefined;
  return {
    name,
    volume: notNegative(volume, 'The volume of a sound'),
    pitch: positive(pitch, 'The pitch of a sound'),
    loop: Boolean(loop),
    at: follows ? at : place,
  };
}

/** What should be heard. Music and loops are state, which a view catches up with; other sounds are moments. */
export class AudioState implements Audio {
  readonly played: Channel<PlayedSound>;
  readonly stopped: Channel<number>;
  /** A match puts itself between the world and those two. */
  output: { played: { next(sound: PlayedSound): void }; stopped: { next(id: number): void } } = this;
  /** A match hears of what the page changes, to change it again after a rollback. */
  onPageEdit: ((edit: () => void) => void) | undefined;
  loops = new Map<number, PlayedSound>();
  currentMusic: string | null = null;
  /** The step in which the music began. A save of format 1 does not say. */
  musicSince: number | undefined;
  fadeSeconds = 0;
  nextId = 1;
  /** Sounds that a page plays from outside count down, so that they leave the world's ids as a replay finds them. */
  nextOutsideId = -1;

  constructor(private readonly core: Core) {
    this.played = new Channel(core.clock.code);
    this.stopped = new Channel(core.clock.code);
  }

  get played$(): Observable<PlayedSound> {
    return this.played.stream;
  }

  get stopped$(): Observable<number> {
    return this.stopped.stream;
  }

  play(name: string, options: PlayOptions = {}): number {
    const { clock, runtime } = this.core;
    clock.forbidInDraw('audio.play');
    onlyKeys(options, ['volume', 'pitch', 'loop', 'at'], 'audio.play');
    const checked = checkSound(this.core, name, options);
    const id = clock.code.current === 'page' ? this.nextOutsideId-- : this.nextId++;
    const sound = { id, ...checked };
    const { loop } = sound;
    if (loop) this.edit(() => this.loops.set(id, sound));
    if (loop || runtime.inputGate.outside || !this.core.replaying) this.output.played.next(sound);
    return id;
  }

  stop(id: number): void {
    this.core.clock.forbidInDraw('audio.stop');
    this.edit(() => this.loops.delete(id));
    this.output.stopped.next(id);
  }

  music(name: string | null, { fade = 0 }: { fade?: number } = {}): void {
    this.core.clock.forbidInDraw('audio.music');
    if (name !== null) this.core.assets.sounds.get(name);
    notNegative(fade, 'The fade of music');
    if (name === this.currentMusic) return;
    const musicSince = name === null ? undefined : this.core.clock.stepCount;
    this.edit(() => Object.assign(this, { currentMusic: name, musicSince, fadeSeconds: fade }));
  }

  private edit(edit: () => void): void {
    edit();
    if (this.core.clock.code.current === 'page') this.onPageEdit?.(edit);
  }

  /** A loop that follows an instance ends with it. */
  stopOrphans(): void {
    for (const { id, at } of this.loops.values()) if (at instanceof Transform && !at.exists) this.stop(id);
  }

  silence(): void {
    for (const id of this.loops.keys()) this.stop(id);
    this.music(null);
  }
}
