import type { PlayedSound } from '../api/audio.js';
import type { AudioState } from '../features/audio/index.js';
import type { Simulation } from './simulation.js';

/** A sound that a rollback has moved by at most this many steps is still the one that was heard. */
const NEAR_STEPS = 4;
/** So many are remembered whatever their age, for `audio.stop` to find them. */
const LEAST_KEPT = 64;

interface Cue {
  step: number;
  /** As the world knows it. */
  sound: PlayedSound;
  /** The id that listeners were given. A rollback hands ids out again, while their sounds may still be ringing. */
  heardAs: number;
}

/** Stands between a predicted world and its listeners: each sound is played once, and stopped if it never happened. */
export class SoundLedger {
  private heard: Cue[] = [];
  /** Of the rollback that is under way. */
  private replayed: Cue[] = [];
  private stops: number[] = [];

  /** No rollback is longer than `reach` steps. */
  constructor(
    private readonly audio: AudioState,
    private readonly simulation: Simulation,
    private readonly reach: number,
  ) {
    audio.output = { played: { next: (sound) => this.play(sound) }, stopped: { next: (id) => this.stop(id) } };
  }

  /** After a rollback that has played all steps after `to` again. */
  settle(to: number): void {
    const undone = new Set(this.heard.filter(({ step }) => step > to));
    let news = this.replayed.splice(0);
    for (let distance = 0; distance <= NEAR_STEPS; distance++) {
      news = news.filter(({ step, sound }) => {
        const same = [...undone].find((cue) => cue.sound.name === sound.name && Math.abs(cue.step - step) === distance);
        return !(same && undone.delete(Object.assign(same, { step, sound })));
      });
    }
    this.heard = this.heard.filter((cue) => !undone.has(cue));
    for (const { heardAs } of undone) this.audio.stopped.next(heardAs);
    for (const cue of news) this.emit(cue);
    for (const id of this.stops.splice(0)) this.stop(id);
  }

  dispose(): void {
    this.audio.output = this.audio;
  }

  private play(sound: PlayedSound): void {
    const { current, seeking } = this.simulation;
    // The page's own sounds have negative ids, and no step plays them again.
    if (!current || sound.id < 0) this.audio.played.next(sound);
    else if (seeking) this.replayed.push({ step: current.step, sound, heardAs: sound.id });
    else this.emit({ step: current.step, sound, heardAs: sound.id });
  }

  private stop(id: number): void {
    if (this.simulation.seeking) this.stops.push(id);
    else this.audio.stopped.next(this.heard.findLast(({ sound }) => sound.id === id)?.heardAs ?? id);
  }

  private emit(cue: Cue): void {
    const { heard, audio } = this;
    while (heard.length > LEAST_KEPT && heard[0].step < cue.step - this.reach) heard.shift();
    if (heard.some(({ heardAs }) => heardAs === cue.heardAs)) cue.heardAs = audio.nextOutsideId--;
    heard.push(cue);
    audio.played.next({ ...cue.sound, id: cue.heardAs });
  }
}
