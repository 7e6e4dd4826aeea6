import type { CompiledObject } from '../../actors/compiled-object.js';
import type { RouteTable } from '../../actors/routes.js';
import { captureTimer } from '../../actors/saved-timers.js';
import { Alarm, DataTimer } from '../../actors/timers.js';
import { isEmpty } from '../../actors/xstate/actor-copy.js';
import { Delay } from '../../actors/xstate/delay.js';
import type { InstanceActor } from '../../actors/xstate/instance-actor.js';
import { isFlat } from '../../base/data.js';
import * as Column from '../../core/columns.js';
import { DataHash, Mark, wordsOf } from '../../state/hash.js';
import type { Refer } from '../../state/values.js';
import type { Features } from '../features.js';
import { GameInstance } from '../instance/instance.js';
import { InstanceCapturer, isSameMask } from '../instance/saved-instance.js';
import { hasRare } from '../snapshots/instance-copy.js';
import { captureWorld } from './capture.js';

/** How deep an instance's fields lie in a capture. */
const DEPTH = 3;
const VALUES_PER_INSTANCE = 24;
const NO_INSTANCES: [] = [];

const numberKey = (key: string): Int32Array => wordsOf(key, Mark.number);
const [X, Y, IMAGE_INDEX] = ['x', 'y', 'imageIndex'].map(numberKey);
const [PREVIOUS, VELOCITY, CHART, TIMERS] = ['previous', 'velocity', 'chart', 'timers'].map((key) => wordsOf(key));
const ID = wordsOf(Mark.fields, 'id', Mark.number);
const LIST = wordsOf(Mark.list, '');

type Halves = readonly [high: number, low: number];

/** What the instances of one object have in common, worked out once for each hash. */
interface Common {
  readonly blank: GameInstance;
  readonly hasHistory: boolean;
  layer?: string;
  /** From after the id up to the value of `vars`. */
  names?: Int32Array;
  /** The digest of a chart up to its context. */
  readonly states: Map<RouteTable, { nodes: readonly object[]; halves: Halves }>;
  /** The digest of a timer up to the value of its steps. */
  readonly timers: Map<unknown, Halves>;
}

/**
 * Gives what `DataHash` gives for a capture, but reads the usual instance straight from its rows, and makes no record
 * of it. So the order and the conditions here are those of `InstanceCapturer`, and a test holds the two together.
 */
class WorldHash extends DataHash {
  private readonly capturer: InstanceCapturer;
  private readonly common: Common[] = [];

  constructor(
    private readonly world: Features<GameInstance>,
    refer: Refer,
  ) {
    super(refer);
    this.capturer = new InstanceCapturer(world, 'hash');
  }

  protected override addInside(value: object, depth: number): void {
    if (value !== NO_INSTANCES) {
      super.addInside(value, depth);
      return;
    }
    this.words(LIST);
    for (const me of this.world.runtime.population.byId.values()) {
      const common = this.common[me.kind.index] ?? this.commonOf(me.kind);
      if (isUsual(me, common)) this.addInstance(me, common);
      else this.add(this.capturer.capture(me), depth);
    }
  }

  private commonOf(kind: CompiledObject): Common {
    const blank = new GameInstance(this.world, kind, 0, this.world.rooms.current.defaultLayer);
    const nodes = kind.hasMachine ? [...kind.boundMachine.index(kind.boundMachine.machine).paths.keys()] : [];
    const hasHistory = nodes.some(({ type }) => type === 'history');
    this.common[kind.index] = { blank, hasHistory, states: new Map(), timers: new Map() };
    return this.common[kind.index];
  }

  private addInstance(me: GameInstance, common: Common): void {
    const { high, low } = this;
    this.open();
    this.words(ID);
    this.number(me.id);
    if (common.layer !== me.layer) {
      common.layer = me.layer;
      common.names = wordsOf('object', Mark.text, me.kind.name, 'layer', Mark.text, me.layer, 'vars');
    }
    this.words(common.names as Int32Array);
    this.addFields(me.ownVars, DEPTH);
    this.addPlainFields(me, common.blank);
    this.addMotion(me);
    if (me.kind.hasMachine) this.addChart(me, common);
    if (me.timers) this.addTimers(me, common);
    this.close(high, low);
    this.size += VALUES_PER_INSTANCE;
  }

  private addPlainFields(me: GameInstance, blank: GameInstance): void {
    if (me.name !== undefined) this.field('name', me.name);
    if (me.placedAs !== undefined) this.field('placedAs', me.placedAs);
    if (me.player !== undefined) this.field('player', me.player);
    if (me.persistent !== blank.persistent) this.field('persistent', me.persistent);
    if (me.runsWhilePaused !== blank.runsWhilePaused) this.field('runsWhilePaused', me.runsWhilePaused);
    if (me.x !== 0) this.numberAfter(X, me.x);
    if (me.y !== 0) this.numberAfter(Y, me.y);
    if (!Object.is(me.ownDepth, blank.ownDepth)) this.field('ownDepth', me.ownDepth);
    if (!Object.is(me.sortOffset, blank.sortOffset)) this.field('sortOffset', me.sortOffset);
    if (!Object.is(me.friction, 0)) this.field('friction', me.friction);
    if (!Object.is(me.gravity, 0)) this.field('gravity', me.gravity);
    if (me.gravityDirection !== blank.gravityDirection) this.field('gravityDirection', me.gravityDirection);
    if (me.outside) this.field('outside', true);
    const hasOwnSprite = me.shown !== blank.shown;
    if (hasOwnSprite) this.field('sprite', me.sprite);
    if (!Object.is(me.imageIndex, blank.imageIndex)) this.numberAfter(IMAGE_INDEX, me.imageIndex);
    if (me.imageSpeed !== 1) this.field('imageSpeed', me.imageSpeed);
    const hasOwnLoops = Boolean(me.loops) !== Boolean(blank.loops);
    if (hasOwnLoops) this.field('loops', Boolean(me.loops));
    if (me.finished !== blank.finished) this.field('finished', me.finished);
    const { at, page } = me;
    const { looks } = page;
    if (looks[at + Column.xScale] !== 1) this.field('xScale', me.xScale);
    if (looks[at + Column.yScale] !== 1) this.field('yScale', me.yScale);
    if (!Object.is(looks[at + Column.angle], 0)) this.field('angle', me.angle);
    if (looks[at + Column.tint] !== 0xffffff) this.field('tint', me.tint);
    if (looks[at + Column.alpha] !== 1) this.field('alpha', me.alpha);
    if (looks[at + Column.blend] !== 0) this.field('blend', me.blend);
    if (me.visible !== blank.visible) this.field('visible', me.visible);
    if (hasOwnSprite && me.shown && !hasOwnLoops) this.field('loops', Boolean(me.loops));
    if (!isSameMask(me.mask, blank.mask)) this.field('mask', me.mask);
  }

  private addMotion(me: GameInstance): void {
    const { x, y, xPrevious, yPrevious, speed, direction } = me;
    if (xPrevious !== x || yPrevious !== y) {
      this.words(PREVIOUS);
      const { high, low } = this;
      this.openList();
      this.pair(xPrevious, yPrevious);
      this.close(high, low);
    }
    if (speed !== 0 || direction !== 0) {
      this.words(VELOCITY);
      const { high, low } = this;
      this.openList();
      this.pair(me.hSpeed, me.vSpeed);
      this.pair(speed, direction);
      this.close(high, low);
    }
  }

  private addChart(me: GameInstance, { states }: Common): void {
    const { _nodes: nodes = [], context } = (me.chart as InstanceActor).snapshot;
    this.words(CHART);
    const { high, low } = this;
    const known = states.get(me.table);
    if (known && isSameList(known.nodes, nodes)) this.open(known.halves);
    else {
      this.open();
      this.word(Mark.fields);
      this.field('states', this.capturer.capture(me).chart?.states);
      states.set(me.table, { nodes, halves: [this.high, this.low] });
    }
    if (!isEmpty(context)) this.text('context').addFields(context, DEPTH + 1);
    this.close(high, low);
  }

  private addTimers(me: GameInstance, common: Common): void {
    const only = me.timers?.only;
    const timers = only ? null : me.timers?.pending.filter((timer) => timer instanceof DataTimer);
    if (!(only instanceof DataTimer || timers?.length)) return;
    this.words(TIMERS);
    const { high, low } = this;
    this.openList();
    if (timers) for (const timer of timers.sort((a, b) => a.order - b.order)) this.addTimer(me, timer, common);
    else this.addTimer(me, only as DataTimer, common);
    this.close(high, low);
  }

  private addTimer(me: GameInstance, timer: DataTimer, { timers }: Common): void {
    // These differ from their namesakes only in time.
    const isAlike = timer instanceof Alarm || (timer instanceof Delay && timer.isAfter && timer.key !== timer);
    if (!isAlike) {
      this.add(captureTimer(me, timer, false), DEPTH + 1);
      return;
    }
    const { high, low } = this;
    const known = timers.get(timer.key);
    this.open(known);
    if (!known) {
      const { steps: _steps, early: _early, ...rest } = captureTimer(me, timer, false);
      super.addInside(rest, DEPTH + 2);
      this.words(numberKey('steps'));
      timers.set(timer.key, [this.high, this.low]);
    }
    this.number(Math.max(1, timer.stepsLeft));
    if (timer.early !== 0) this.field('early', timer.early);
    this.close(high, low);
  }

  /** Flat data can be in no cycle, so it need not be remembered. */
  private addFields(fields: unknown, depth: number): void {
    if ((fields as object)?.constructor !== Object || !isFlat(fields as Record<string, unknown>)) {
      this.add(fields, depth);
      return;
    }
    const { high, low } = this;
    this.open();
    super.addInside(fields as object, depth + 1);
    this.close(high, low);
  }

  private field(key: string, value: unknown): void {
    this.text(key).add(value, DEPTH);
  }

  private numberAfter(key: Int32Array, value: number): void {
    this.words(key);
    this.number(value);
  }

  private pair(first: number, second: number): void {
    this.word(Mark.number);
    this.number(first);
    this.word(Mark.number);
    this.number(second);
  }

  private openList(): void {
    this.open();
    this.words(LIST);
  }
}

function isUsual(me: GameInstance, { hasHistory }: Common): boolean {
  const { chart } = me;
  if (me.status !== 0 || hasRare(me)) return false;
  return !me.kind.hasMachine || (chart?.childrenMade === 0 && !hasHistory);
}

function isSameList(left: readonly object[], right: readonly object[]): boolean {
  return left === right || (left.length === right.length && left.every((item, index) => item === right[index]));
}

export function hashWorld(world: Features<GameInstance>): DataHash {
  const { data, refer } = captureWorld(world, 'hash', NO_INSTANCES);
  return new WorldHash(world, refer).of(data);
}
