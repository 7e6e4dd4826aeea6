import { Subject } from 'rxjs';
import { messageOf } from '../base/errors.js';
import type { View } from '../browser/view.js';
import type { ViewParts } from '../browser/view-parts.js';
import type { World } from '../game/world.js';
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
  /** Why the last thing that the user tried did not work. */
  problem = '';

  constructor(
    readonly view: View,
    readonly world: World,
    readonly host: ViewParts,
    readonly signal: AbortSignal,
  ) {
    this.transport = new Transport(world, host, signal);
    this.watch = new Watch(world, signal);
    this.profiler = new Profiler(view, world, host.frames, signal);
    this.broadcasts = new Broadcasts(world, signal);
    this.faults = new FaultLog(world, signal);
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

  pick(id: number): void {
    this.watch.select(id);
    this.switches.picking = false;
    this.picked.next();
    this.acted.next();
  }
}
