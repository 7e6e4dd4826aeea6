import type { CompiledObject } from '../../actors/compiled-object.js';
import { oldestFirst } from '../../base/collections.js';
import { TickstageError } from '../../base/errors.js';
import { RadixSorter } from '../../base/radix-sort.js';
import { CAMERA_PHASES, type DrawPhase, GUI_PHASES } from '../../clock/phases.js';
import type { Core, Draw } from '../../core/core.js';
import { FastPath } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import type { DrawList, DrawView } from '../../draw/draw-list.js';
import { Fit, IN_FRONT, Mode, screenView } from '../../draw/draw-list.js';
import { DrawListWriter } from '../../draw/draw-list-writer.js';
import * as Extra from '../../draw/extras.js';
import { SOLID_FRAME } from '../../draw/frames.js';
import type { DrawOwner, DrawScene } from '../../draw/gfx-writer.js';
import { GfxWriter } from '../../draw/gfx-writer.js';
import type { Cameras } from '../cameras/index.js';
import type { RoomLayer, Rooms } from '../rooms/index.js';
import { drawPlainRows } from './row-sprite.js';
import { drawScenery } from './scenery.js';

export interface Drawable extends Transform, Omit<DrawOwner, 'y' | 'isPlain'> {
  readonly visible: boolean;
  /** Makes its flash last a step longer, if it stands still in this one. */
  holdFlash(): void;
}

/** Stands for the instance in a plugin's draw that has none. */
export const NOBODY: DrawOwner = {
  depth: 0,
  sortKey: IN_FRONT,
  y: 0,
  z: 0,
  backZ: 0,
  backX: 0,
  backY: 0,
  drawSprite(): never {
    throw new TickstageError('gfx.self needs an instance. Give the draw "each".');
  },
};

const isOnScreen = (kind: CompiledObject): boolean => !!kind.defaults.screenSpace;

/** Runs the draw events, and records what they draw into the list. */
export class DrawSystem implements DrawScene {
  readonly list: DrawList;
  private readonly writer: DrawListWriter;
  private readonly gfx: GfxWriter;
  private readonly sorter = new RadixSorter();
  private order = new Uint32Array(0);
  private keys = new Float64Array(0);
  /** The current view's layers that are not yet drawn. */
  private scenery: readonly RoomLayer[] = [];

  constructor(
    readonly core: Core<Drawable>,
    readonly rooms: Rooms,
    private readonly cameras: Cameras,
  ) {
    this.list = core.drawList;
    this.writer = new DrawListWriter(this.list);
    this.gfx = new GfxWriter(this.writer, core.assets.sprites, this);
  }

  layer(name: string): RoomLayer {
    if (this.writer.view.sorted) return this.rooms.current.layer(name);
    throw new TickstageError(`A draw on the screen cannot go into layer "${name}". Make it in the "draw" event.`);
  }

  /** `run` must lead to `runPhase`: within a step by way of the clock, otherwise directly. */
  record(run: (phase: DrawPhase) => void): void {
    const { cameras, rooms } = this;
    const { clock } = this.core;
    const draw = (view: DrawView, phases: readonly DrawPhase[]): void => {
      this.writer.beginView(view);
      this.gfx.glides = view.sorted;
      this.scenery = rooms.current.layers.filter((layer) => layer.background || layer.tiles || layer.scenery);
      for (const phase of phases) run(phase);
    };
    this.list.reset(rooms.current.plan.definition.background ?? null);
    clock.drawing = true;
    try {
      draw(screenView(this.list), ['preDraw']);
      for (const camera of cameras.shown) draw(camera.view(), CAMERA_PHASES);
      draw(screenView(this.list), ['postDraw', ...GUI_PHASES]);
    } finally {
      clock.drawing = false;
      this.core.drawListStale = false;
    }
  }

  /** Brings the list up to date for a host that wants to show it between steps. */
  refresh(): DrawList {
    if (this.core.drawListStale && !this.core.clock.inStep) this.record((phase) => this.runPhase(phase));
    return this.list;
  }

  runPhase(phase: DrawPhase): void {
    const drawers = this.core.runtime.population.hearing(phase);
    const onScreen = phase === 'drawGui' ? this.core.roster(isOnScreen).items : [];
    this.gfx.inLayers = phase === 'draw';
    if (phase === 'draw') {
      this.drawLayers(-Infinity);
      this.drawEveryone(drawers.count > 0);
      this.drawLightLayers();
    } else if (drawers.count + onScreen.length > 0) {
      if (phase === 'drawBegin') this.drawGround();
      const items =
        onScreen.length > 0 ? [...new Set([...drawers.items, ...onScreen])].sort(oldestFirst) : drawers.items;
      const depths = items.map((me) => me.depth);
      const order = this.byDepth(depths.length, depths);
      for (let i = 0; i < items.length; i++) {
        const me = items[order[i]];
        if (phase === 'drawGui' && isOnScreen(me.kind)) {
          // As in the room, it glides and flashes.
          this.gfx.glides = this.gfx.inLayers = true;
          this.drawOne(me, 'draw');
          this.gfx.glides = this.gfx.inLayers = false;
        }
        this.drawOne(me, phase);
      }
    }
    for (const draw of this.core.draws) if (draw.phase === phase) this.drawForPlugin(draw, drawers.count > 0);
    if (phase === 'drawGuiEnd') this.drawTransition();
    this.gfx.owner = null;
    this.writer.endPass();
  }

  /** Plain sprites are sorted by the renderer. Only handlers can tell in which order they are called. */
  private drawEveryone(hasHandlers: boolean): void {
    const rows = this.core.rows.gather();
    const { members, depths, page } = rows;
    const { known, count } = page;
    for (let row = 0; hasHandlers && row < count; row++) {
      // One that does not show takes its neighbour's depth, which keeps a sorted list sorted.
      if (known[row] & FastPath.inactive) depths[row] = depths[Math.max(0, row - 1)];
      else if ((known[row] & FastPath.look) === 0) depths[row] = members[row].depth;
    }
    const order = hasHandlers ? this.byDepth(count, depths) : null;
    for (let next = 0; next < count; next++) {
      const row = order ? order[next] : next;
      if (known[row] & FastPath.plainSprite) next = drawPlainRows(this.writer, rows, order, next) - 1;
      else if (!(known[row] & FastPath.inactive || isOnScreen(members[row].kind))) this.drawOne(members[row], 'draw');
    }
  }

  private drawOne(me: Drawable, phase: DrawPhase): void {
    if (!me.visible || !me.active) return;
    const { gfx } = this;
    const route = me.faulted ? null : phase === 'draw' ? me.table.draw : me.table.route(phase, false);
    gfx.owner = me;
    if (route) me.runtime.dispatcher.draw(me, route, phase, gfx);
    else if (phase === 'draw') gfx.self();
  }

  /** Each is one draw over the whole view, at the layer's depth, which multiplies what is behind by the layer's light. */
  private drawLightLayers(): void {
    const { writer } = this;
    const { view, left, top, right, bottom } = writer;
    view.lights = [];
    for (const layer of this.rooms.current.layers) {
      if (!layer.lightNumber || !layer.visible) continue;
      view.lights[layer.lightNumber] = layer.definition.light;
      writer.place(layer.depth, IN_FRONT);
      writer.setExtra(Extra.light, layer.lightNumber);
      Object.assign(writer, { backX: 0, backY: 0, tint: 0xffffff, alpha: layer.alpha, blend: Mode.multipliedByLight });
      writer.put(SOLID_FRAME, left - 1, top - 1, right - left + 2, bottom - top + 2, 0, Fit.joined);
    }
  }

  /** Over everything. If a patch has removed the plugin that drew it, it is a fade. */
  private drawTransition(): void {
    const { gfx, list, core } = this;
    const now = this.rooms.transition;
    if (!now || core.plugins.own.has(now.style ?? '')) return;
    gfx.owner = NOBODY;
    gfx.rect(0, 0, list.width, list.height, { color: now.color, alpha: now.closed / now.half });
  }

  private drawForPlugin({ phase, depth, each, paint }: Draw, hasDrawers: boolean): void {
    const { gfx } = this;
    if (phase === 'drawBegin' && !hasDrawers) this.drawGround();
    if (each === undefined) {
      gfx.owner = { ...NOBODY, depth };
      paint(gfx);
      return;
    }
    for (const me of this.core.runtime.population.of(each === 'all' ? undefined : each).items) {
      if (!me.visible || !me.active) continue;
      gfx.owner = me;
      paint(gfx, me);
    }
  }

  /** Draws the scenery that is behind every instance, so that it does not cover what `drawBegin` draws. */
  private drawGround(): void {
    let deepest = -Infinity;
    for (const { lightNumber, tilts, depth } of this.rooms.current.layers) {
      if (lightNumber || tilts) deepest = Math.max(deepest, depth);
    }
    for (const me of this.core.runtime.population.everyone.items) {
      if (me.active && me.visible) deepest = Math.max(deepest, me.depth);
    }
    this.drawLayers(deepest);
    this.writer.endPass();
  }

  private drawLayers(deeperThan: number): void {
    const { writer, list, core } = this;
    const { stepsPerSecond, halted } = core.clock;
    const scene = { writer, view: list.views[list.views.length - 1], stepsPerSecond, moving: !halted };
    for (const layer of this.scenery) if (layer.depth > deeperThan) drawScenery(layer, scene);
    this.scenery = this.scenery.filter((layer) => layer.depth <= deeperThan);
  }

  /** The indices below `count`, the deepest first. */
  private byDepth(count: number, depths: ArrayLike<number>): Uint32Array {
    if (this.order.length < count) {
      this.order = new Uint32Array(count * 2);
      this.keys = new Float64Array(count * 2);
    }
    const { order, keys } = this;
    for (let i = 0; i < count; i++) {
      order[i] = i;
      keys[i] = -depths[i];
    }
    this.sorter.sort(order, 0, count, keys);
    return order;
  }
}
