import type { Game } from '../../api/game.js';
import { coreOf } from '../../core/core.js';
import { History } from '../history.js';
import type { InputLog } from '../input-log.js';
import type { Rules } from '../protocol.js';
import { checkCanRollBack, rulesOf } from '../rules.js';
import { type Played, Simulation } from '../simulation.js';
import type { AllowedEvents } from '../types.js';

const RECORDING_BYTES = 1024 * 1024;

/** The server's own copy of the game. It plays only complete steps, and so never rolls back. */
export class Referee {
  readonly rules: Rules;
  readonly history: History;
  readonly first: Played;
  private step: number;
  private readonly simulation: Simulation;

  constructor(
    readonly game: Game,
    allow: AllowedEvents,
  ) {
    const core = coreOf(game);
    checkCanRollBack(core);
    core.ensureStarted();
    this.rules = rulesOf(core, allow);
    this.simulation = new Simulation(core, allow);
    this.step = game.stepCount;
    this.first = this.simulation.begin(this.step);
    this.history = new History(core, this.first, RECORDING_BYTES);
  }

  catchUp(log: InputLog, onPlayed: (played: Played) => void): void {
    const { faults } = this.simulation.core.runtime;
    for (const { complete } = log; this.step < complete; ) {
      const played = this.simulation.play(++this.step, log.at(this.step), false);
      this.history.add(played);
      // The clients have the same faults, and the match goes on for them too.
      for (const report of played.reports.splice(0)) report();
      for (const fault of faults.unheard.splice(0)) console.error(fault);
      onPlayed(played);
    }
  }
}
