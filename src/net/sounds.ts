import type { PlayedSound } from '../api/audio.js';
import type { AudioState } from '../features/audio/index.js';
import type { PageEdits } from './page-edits.js';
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

/** The page's own sounds have negative ids, and no step plays them again. */
const isPages = (id: number): boolean => id < 0;

/**
 * Stands between a predicted world and its listeners. Each sound is played once and stopped once. It is stopped if it
 * never happened, and goes on if its stop never did.
 */
export class SoundLedger {
  private heard: Cue[] = [];
  /** By the id that listeners know: the step that stopped it. */
  private readonly stops = new Map<number, number>();
  /** Of the rollback that is under way. */
  private readonly replayed: Cue[] = [];
  private readonly replayedStops: { step: number; id: number }[] = [];

  /** No rollback is longer than `reach` steps. */
  constructor(
    private readonly audio: AudioState,
    private readonly simulation: Simulation,
    private readonly edits: PageEdits,
    private readonly reach: number,
  ) {
    audio.output = { played: { next: (sound) => this.play(sound) }, stopped: { next: (id) => this.stop(id) } };
    // A restore sets the music as a page would.
    audio.onPageEdit = (edit) => simulation.seeking || edits.keep(edit);
  }

  /** After a rollback that has played the steps from `to` to `from` again. */
  settle(to: number, from: number): void {
    const { audio, stops } = this;
    const [undone, news] = this.pairUp(this.heard.filter(({ step }) => step > to));
    this.heard = this.heard.filter((cue) => !undone.has(cue));
    for (const { heardAs } of undone) if (!stops.delete(heardAs)) audio.stopped.next(heardAs);
    for (const cue of news) this.emit(cue);

    const undoneStops = new Set([...stops].flatMap(([id, step]) => (step > to ? id : [])));
    for (const { step, id } of this.replayedStops.splice(0)) {
      const heardAs = this.heardAs(id);
      if (undoneStops.delete(heardAs)) stops.set(heardAs, step);
      else if (!stops.has(heardAs)) this.emitStop(heardAs, step);
    }
    for (const id of undoneStops) this.resume(id, from);
  }

  /** A save from another machine has that page's loops, which nobody here could stop, and lacks this one's. */
  keepPagesLoops<Result>(load: () => Result): Result {
    const { audio } = this;
    const own = [...audio.loops].filter(([id]) => isPages(id));
    const result = load();
    const edit = (): void => {
      audio.loops = new Map([...[...audio.loops].filter(([id]) => !isPages(id)), ...own]);
    };
    edit();
    this.edits.keep(edit);
    return result;
  }

  dispose(): void {
    this.audio.output = this.audio;
    this.audio.onPageEdit = undefined;
  }

  /** Moves each cue to the nearest replayed one of its name, and gives those of both that are left over. */
  private pairUp(cues: Cue[]): [undone: Set<Cue>, news: Cue[]] {
    const undone = new Set(cues);
    let news = this.replayed.splice(0);
    for (let distance = 0; distance <= NEAR_STEPS; distance++) {
      news = news.filter(({ step, sound }) => {
        const same = [...undone].find((cue) => cue.sound.name === sound.name && Math.abs(cue.step - step) === distance);
        return !(same && undone.delete(Object.assign(same, { step, sound })));
      });
    }
    return [undone, news];
  }

  private play(sound: PlayedSound): void {
    const { current, seeking } = this.simulation;
    if (!current || isPages(sound.id)) this.audio.played.next(sound);
    else if (seeking) this.replayed.push({ step: current.step, sound, heardAs: sound.id });
    else this.emit({ step: current.step, sound, heardAs: sound.id });
  }

  private stop(id: number): void {
    const { current, seeking, core } = this.simulation;
    // No rollback undoes what the page has stopped.
    const step = current && core.clock.code.current !== 'page' ? current.step : -Infinity;
    if (seeking) this.replayedStops.push({ step, id });
    else this.emitStop(this.heardAs(id), step);
  }

  private heardAs(id: number): number {
    return this.heard.findLast(({ sound }) => sound.id === id)?.heardAs ?? id;
  }

  private emit(cue: Cue): void {
    const { heard, audio } = this;
    while (heard.length > LEAST_KEPT && heard[0].step < cue.step - this.reach) heard.shift();
    if (heard.some(({ heardAs }) => heardAs === cue.heardAs)) cue.heardAs = audio.nextOutsideId--;
    heard.push(cue);
    this.stops.delete(cue.heardAs);
    audio.played.next({ ...cue.sound, id: cue.heardAs });
  }

  private emitStop(heardAs: number, step: number): void {
    const { stops } = this;
    const oldest = this.simulation.core.clock.stepCount - this.reach;
    for (const [id, at] of stops) {
      if (at >= oldest) break;
      stops.delete(id);
    }
    stops.set(heardAs, Math.min(step, stops.get(heardAs) ?? step));
    this.audio.stopped.next(heardAs);
  }

  private resume(id: number, now: number): void {
    const cue = this.heard.find(({ heardAs }) => heardAs === id);
    const sound = cue?.sound ?? this.audio.loops.get(id);
    const resumesAt = (now - (cue?.step ?? now)) / this.simulation.core.clock.stepsPerSecond;
    this.stops.delete(id);
    if (sound) this.audio.played.next({ ...sound, id, resumesAt });
  }
}
