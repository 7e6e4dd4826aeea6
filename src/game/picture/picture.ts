import { RadixSorter } from '../../base/radix-sort.js';
import { CAMERA_PHASES, type DrawPhase, GUI_PHASES } from '../../clock/phases.js';
import { Brush } from '../../draw/brush.js';
import type { DrawList, DrawView } from '../../draw/draw-list.js';
import { Pen } from '../../draw/pen.js';
import type { GameInstance } from '../instance/instance.js';
import { Column, Known, ROW_LENGTH } from '../instance/rows.js';
import type { RoomLayer } from '../rooms/layer.js';
import type { World } from '../world.js';
import { drawPlainRows } from './row-sprite.js';
import { drawScenery } from './scenery.js';

/** Runs the draw events, and records what they draw into the list. */
export class Picture {
  /** The list does not show the world as it is. */
  stale = true;
  private readonly pen: Pen;
  private readonly brush: Brush;
  private readonly sorter = new RadixSorter();
  private order = new Uint32Array(0);
  private keys = new Float64Array(0);
  /** The current view's layers that are not yet drawn. */
  private scenery: readonly RoomLayer[] = [];

  constructor(
    private readonly world: World,
    readonly list: DrawList,
  ) {
    this.pen = new Pen(list);
    this.brush = new Brush(this.pen, world.assets.sprites);
  }

  /** `run` must lead to `runPhase`: within a step by way of the clock, otherwise directly. */
  record(run: (phase: DrawPhase) => void): void {
    const { clock, cameras, rooms } = this.world;
    const draw = (view: DrawView, phases: readonly DrawPhase[]): void => {
      this.pen.beginView(view);
      this.brush.glides = view.sorted;
      this.scenery = rooms.current.layers.filter((layer) => layer.background || layer.tiles);
      for (const phase of phases) run(phase);
    };
    this.list.reset(rooms.current.plan.definition.background ?? null);
    clock.drawing = true;
    try {
      draw(this.screen(), ['preDraw']);
      for (const camera of cameras.list) draw(camera.view(), CAMERA_PHASES);
      draw(this.screen(), ['postDraw', ...GUI_PHASES]);
    } finally {
      clock.drawing = false;
      this.stale = false;
    }
  }

  /** Brings the list up to date for a host that wants to show it between steps. */
  refresh(): DrawList {
    if (this.stale && !this.world.clock.inStep) this.record((phase) => this.runPhase(phase));
    return this.list;
  }

  runPhase(phase: DrawPhase): void {
    const drawers = this.world.runtime.population.hearing(phase);
    if (phase === 'draw') {
      this.drawLayers(-Infinity);
      this.drawEveryone(drawers.count > 0);
    } else if (drawers.count > 0) {
      if (phase === 'drawBegin') this.drawGround();
      const { items } = drawers;
      const order = this.byDepth(items.length, (index) => items[index].depth);
      for (let i = 0; i < items.length; i++) this.drawOne(items[order[i]], phase);
    }
    this.brush.painter = null;
    this.pen.endPass();
  }

  /** Plain sprites are sorted by the renderer. Only handlers can tell in which order they are called. */
  private drawEveryone(hasHandlers: boolean): void {
    const rows = this.world.rows.gather();
    const { members, page } = rows;
    const { looks, known, count } = page;
    const depthOf = (row: number): number =>
      known[row] & Known.look ? looks[row * ROW_LENGTH + Column.depth] : members[row].depth;
    const order = hasHandlers ? this.byDepth(count, depthOf) : null;
    for (let next = 0; next < count; next++) {
      const row = order ? order[next] : next;
      if (known[row] & Known.plainSprite) next = drawPlainRows(this.pen, rows, order, next) - 1;
      else this.drawOne(members[row], 'draw');
    }
  }

  private drawOne(me: GameInstance, phase: DrawPhase): void {
    if (!me.visible || !me.active) return;
    const { pen, brush } = this;
    const route = me.faulted ? null : phase === 'draw' ? me.table.draw : me.table.route(phase, false);
    pen.depth = me.depth;
    pen.sortKey = me.sortKey;
    if (route) {
      brush.painter = me;
      me.runtime.dispatcher.draw(me, route, phase, brush);
    } else if (phase === 'draw') {
      pen.backX = me.backX;
      pen.backY = me.backY;
      me.drawSprite(pen);
    }
  }

  /** Draws the scenery that is behind every instance, so that it does not cover what `drawBegin` draws. */
  private drawGround(): void {
    let deepest = -Infinity;
    for (const me of this.world.runtime.population.everyone.items) {
      if (me.active && me.visible) deepest = Math.max(deepest, me.depth);
    }
    this.drawLayers(deepest);
    this.pen.endPass();
  }

  private drawLayers(deeperThan: number): void {
    const { pen, list, world } = this;
    const { stepsPerSecond, halted } = world.clock;
    const scene = { pen, view: list.views[list.views.length - 1], stepsPerSecond, moving: !halted };
    for (const layer of this.scenery) if (layer.depth > deeperThan) drawScenery(layer, scene);
    this.scenery = this.scenery.filter((layer) => layer.depth <= deeperThan);
  }

  /** The indices below `count`, the deepest first. */
  private byDepth(count: number, depthOf: (index: number) => number): Uint32Array {
    if (this.order.length < count) {
      this.order = new Uint32Array(count * 2);
      this.keys = new Float64Array(count * 2);
    }
    const { order, keys } = this;
    for (let i = 0; i < count; i++) {
      order[i] = i;
      keys[i] = -depthOf(i);
    }
    this.sorter.sort(order, 0, count, keys);
    return order;
  }

  private screen(): DrawView {
    const { width, height } = this.list;
    const pose = { x: width / 2, y: height / 2, zoom: 1, angle: 0 };
    const viewport = { x: 0, y: 0, width, height };
    return {
      viewport,
      originX: 0,
      originY: 0,
      now: pose,
      before: pose,
      lockX: null,
      lockY: null,
      passes: [],
      sorted: false,
    };
  }
}
