import type { WorldSnapshot } from '../core/saves.js';
import { History } from './history.js';
import { InputLog, isSameTurn, type Turn, Turns } from './input-log.js';
import { exactSnapshot } from './rules.js';
import type { Played, Simulation } from './simulation.js';
import type { Rollback } from './types.js';

/** In a large world a snapshot costs more than a step, so only some steps get one. */
const SNAPSHOT_EVERY = 4;
const RECORDING_BYTES = 32 * 1024 * 1024;

/** A game that runs ahead of the decided input, and goes back when it has guessed wrongly. */
export class Prediction {
  readonly history: History;
  confirmed: number;
  log: InputLog;
  /** What this machine has sent. It stands in for its player's turns until those are decided. */
  own: { readonly player: number; readonly turns: Turns } | undefined;
  /** From the last confirmed step that has a snapshot, to the latest. */
  private readonly played: Played[];
  /** While every tick rolls back, a snapshot of its new step would be thrown away by the next. */
  private rolledBackAt = -Infinity;

  /** `onPlayed` is called after each step, also one that is played again. */
  constructor(
    private readonly simulation: Simulation,
    first: Played,
    private readonly onPlayed: (played: Played) => void,
  ) {
    this.played = [first];
    this.confirmed = first.step;
    this.history = new History(simulation.core, first, RECORDING_BYTES);
    this.log = new InputLog(simulation.core.playerCount, first.step);
  }

  /** The confirmed step that the longest rollback would go to. */
  get base(): Played {
    return this.played[0];
  }

  get latest(): Played {
    return this.played[this.played.length - 1];
  }

  get step(): number {
    return this.latest.step;
  }

  /** Forgets all input after a confirmed step, for the server to tell it again. */
  resume(step: number, player: number | undefined): void {
    this.log = new InputLog(this.log.players.length, step);
    this.own = player === undefined ? undefined : { player, turns: new Turns(step) };
  }

  /** Plays again from the first step whose input has turned out otherwise, if there is one. */
  correct(): Rollback | undefined {
    const { played, step: from } = this;
    const isWrong = ({ step, turns }: Played): boolean =>
      step > this.confirmed && turns.some((turn, player) => !isSameTurn(turn, this.turnOf(player, step)));
    const wrong = played.findIndex(isWrong);
    if (wrong < 0) return undefined;
    const start = played.findLastIndex(({ snapshot }, index) => snapshot && index < wrong);
    const { step: to, snapshot } = played[start];
    const { complete } = this.log;
    this.rolledBackAt = from;
    const undone = played.splice(start + 1);
    this.simulation.rollBack(snapshot as WorldSnapshot, () => {
      for (const { step, turns } of undone) {
        // No later rollback goes behind the last complete step, and the next most likely goes just there.
        this.play(step <= this.confirmed ? turns : this.turnsOf(step), false, step === Math.min(complete, from));
      }
    });
    return { from, to };
  }

  advance(draw: boolean): void {
    const step = this.step + 1;
    this.play(this.turnsOf(step), draw, step % SNAPSHOT_EVERY === 0 && step > this.rolledBackAt + 1);
  }

  /** Call it after `correct`. Returns the steps that are final now. */
  confirm(): Played[] {
    const { played, confirmed: before } = this;
    const confirmed = Math.max(before, Math.min(this.log.complete, this.step));
    const news = played.filter(({ step }) => step > before && step <= confirmed);
    this.confirmed = confirmed;
    for (const each of news) this.history.add(each);
    played.splice(
      0,
      played.findLastIndex(({ step, snapshot }) => snapshot && step <= confirmed),
    );
    this.log.forgetBefore(confirmed);
    this.own?.turns.forgetBefore(confirmed);
    return news;
  }

  private turnOf(player: number, step: number): Turn {
    const decided = this.log.players[player];
    return (player === this.own?.player && step > decided.last ? this.own.turns : decided).at(step);
  }

  private turnsOf(step: number): Turn[] {
    return this.log.players.map((_, player) => this.turnOf(player, step));
  }

  private play(turns: readonly Turn[], draw: boolean, needsSnapshot: boolean): void {
    const step = this.step + 1;
    const played = this.simulation.play(step, turns, draw);
    if (needsSnapshot) played.snapshot ??= exactSnapshot(this.simulation.core);
    this.played.push(played);
    if (step > this.confirmed) this.onPlayed(played);
  }
}
