import { Subject } from 'rxjs';
import type { View } from '../browser/index.js';
import type { GameInspection, TimelineChange, ViewInspection } from '../inspection/index.js';
import { messageOf } from '../utils/index.js';
import { Broadcasts } from './probes/broadcasts.js';
import { FaultLog } from './probes/fault-log.js';
import { Profiler } from './probes/profiler.js';
import { Watch } from './probes/watch.js';
import { Transport } from './transport.js';

/** What the parts of one inspector share. All that they set up ends with `signal`. */
export class Session {
  readonly transport: Transport;
  readonly watch: Watch;
  readonly profiler: Profiler;
  readonly broadcasts: Broadcasts;
  readonly faults: FaultLog;
  readonly switches = { picking: false, masks: false, sortLines: false };
  /** Emits when the user has done something, so that it shows at once. */
  readonly acted = new Subject<void>();
  readonly picked = new Subject<void>();
  /** Why the last thing that the user tried did not work, or what has happened to the recording since. */
  problem = '';

  constructor(
    readonly view: View,
    readonly inspection: GameInspection,
    readonly host: ViewInspection,
    readonly signal: AbortSignal,
  ) {
    this.transport = new Transport(inspection, host);
    this.watch = new Watch(inspection, signal);
    this.profiler = new Profiler(view, inspection, host);
    this.broadcasts = new Broadcasts(inspection);
    this.faults = new FaultLog(inspection);
    inspection.timeline$.subscribe((change) => this.tell(change));
    signal.addEventListener('abort', () => {
      this.acted.complete();
      this.picked.complete();
    });
  }

  /** Does something for the user. A failure becomes a message in the panel. */
  attempt(action: () => void): void {
    if (this.signal.aborted) return;
    this.problem = '';
    try {
      action();
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.acted.next();
  }

  private tell(change: TimelineChange): void {
    if (change.error) this.problem = change.error.message;
    else if (change.by === 'restart')
      this.problem = 'The game was edited or loaded, so the recording has started over without its later steps.';
  }

  pick(id: number): void {
    this.watch.select(id);
    this.switches.picking = false;
    this.picked.next();
    this.acted.next();
  }
}
