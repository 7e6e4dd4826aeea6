import { captureTime } from '../clock/saved-time.js';
import type { Core } from '../core/core.js';
import type { StateHolder } from '../core/plugin-state.js';
import type { Transform } from '../core/transform.js';
import { isSimple, type Setting, Settings } from './settings.js';
import { Trace } from './trace.js';

/** In a world of up to this many instances, the data of each is compared, whether the page has read it or not. */
const FEW_INSTANCES = 100;
/** In a larger one, so is that of each object with up to this many, whose handlers may have passed their data out. */
const FEW_OF_AN_OBJECT = 10;
/** Guarded calls that are journaled, are compared anyway, or change nothing in the world. */
const NEEDS_NO_COMPARING =
  /^((send|broadcast|emit|pause|resume|afterStep|callLater|Scheduling work|expose)$|audio\.|The command)/;
/** Parts that the page changes without changing the game: the keys behind actions, and the ids of its own sounds. */
const LOCAL_PARTS = /^(codes\d*|audio)$/;

/** What the features' classes have beyond their public types. */
interface Hidden {
  readonly cameras: readonly { viewport: object; following: object | null; tweens: object | null }[];
  readonly audio: { readonly loops: ReadonlyMap<number, unknown> };
  readonly room: StateHolder & {
    readonly layers: readonly { visible: boolean; alpha: number; tint: number; tiles: { edits: number } | null }[];
  };
}

/**
 * Finds what the page has changed since `reset`. What it can change in place is compared each time. All else is
 * behind setters and guarded calls, and is compared only after one of those.
 */
export class PageChanges {
  private readonly settings: Settings;
  private readonly data = new Trace((trace) => this.walkData(trace));
  private readonly exposed = new Set<Transform>();
  /** What has been touched or exposed since `reset`, as it was before. */
  private touched: Trace[] = [];
  private readonly touchedKeys = new Set<object>();
  private newlyExposed: Transform[] = [];
  private isCertain = false;

  constructor(private readonly core: Core) {
    this.settings = new Settings(core);
  }

  /** After the instances have been replaced. */
  findExposed(): void {
    this.exposed.clear();
    for (const me of this.core.runtime.population.byId.values()) if (me.exposed) this.exposed.add(me);
  }

  /** Takes the world as it is for unchanged. */
  reset(): void {
    for (const me of this.newlyExposed) this.exposed.add(me);
    if (this.touched.length > 0) {
      this.touched = [];
      this.newlyExposed = [];
      this.touchedKeys.clear();
    }
    this.isCertain = false;
    this.settings.update();
    this.data.update();
  }

  /** The page is about to do something to the world, or to an instance. */
  touch(what: string, me: Transform | undefined): void {
    const { core } = this;
    // One that is being built, or is gone, is not in the world.
    if (me && core.runtime.population.byId.get(me.id) !== me) return;
    if (me && what === 'expose') {
      this.newlyExposed.push(me);
      this.compare((trace) => this.walkInstance(trace, me));
    }
    // The game's code can run before a destroy shows, and comparing starts over after that.
    if (what === 'Changing room' || what === 'unjournaled' || what === 'destroy') this.isCertain = true;
    if (this.isCertain || NEEDS_NO_COMPARING.test(what) || this.touchedKeys.has(me ?? core)) return;
    this.touchedKeys.add(me ?? core);
    this.compare((trace) => trace.add(me ? this.captureInstance(me) : this.captureShared()));
  }

  /** Adds the small changes to `settings`, and tells whether there are others. Call `reset` before the next time. */
  find(settings: Setting[]): boolean {
    this.settings.update(settings);
    return this.isCertain || this.data.update() || this.touched.some((trace) => trace.update());
  }

  /** Whether `find` has left all as `reset` would, if it found nothing. */
  get isUntouched(): boolean {
    return this.touched.length === 0;
  }

  private compare(walk: (trace: Trace) => void): void {
    const trace = new Trace(walk);
    trace.update();
    this.touched.push(trace);
  }

  /** Without its plugins' state, which merely reading creates. `walkInstance` allows for that. */
  private captureInstance(me: Transform): object {
    const { plugins: _, ...fields } = this.core.saves.references().capture(me) as { plugins?: object };
    return [me.status, fields];
  }

  private captureShared(): unknown[] {
    const { parts, time, runtime } = this.core;
    const shared = [...parts].flatMap(([key, part]) => (LOCAL_PARTS.test(key) ? [] : [part.capture()]));
    return [shared, captureTime(time), runtime.population.nextId];
  }

  private walkData(trace: Trace): void {
    const { globals, plugins, game, runtime } = this.core;
    const { cameras, room, audio } = game as unknown as Hidden;
    for (const key in globals) {
      trace.put(key);
      if (!isSimple(globals[key])) trace.add(globals[key]);
    }
    for (const { state, local } of plugins.own.values()) {
      trace.add(state);
      trace.add(local);
    }
    trace.add(plugins.saver.captureHeld(room, 'roomState', false));
    for (const { viewport, following, tweens } of cameras) {
      trace.add(viewport);
      trace.add(following);
      trace.add(tweens);
    }
    for (const { visible, alpha, tint, tiles } of room.layers) {
      trace.put(visible);
      trace.put(alpha);
      trace.put(tint);
      trace.put(tiles?.edits);
    }
    for (const id of audio.loops.keys()) trace.put(id);
    const { byId } = runtime.population;
    for (const me of this.exposed) if (!me.exists) this.exposed.delete(me);
    for (const me of byId.size <= FEW_INSTANCES ? byId.values() : this.exposed) this.walkInstance(trace, me);
    if (byId.size <= FEW_INSTANCES) return;
    for (const { definition } of runtime.kinds.all) {
      const { items } = runtime.population.of(definition);
      if (items.length <= FEW_OF_AN_OBJECT) for (const me of items) this.walkInstance(trace, me);
    }
  }

  private walkInstance(trace: Trace, me: Transform): void {
    trace.add(me.ownVars);
    trace.add(me.kind.hasMachine ? me.chart?.snapshot.context : undefined);
    trace.add((me as { ownTimeline?: object }).ownTimeline);
    trace.add(this.core.plugins.saver.captureHeld(me, 'instanceState', false));
  }
}
