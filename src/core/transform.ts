import type { CompiledObject } from '../actors/compiled-object.js';
import { Entity } from '../actors/entity.js';
import type { Runtime } from '../actors/runtime.js';
import { finite } from '../base/checks.js';
import * as Column from './columns.js';
import type { PluginStates } from './plugin-state.js';
import { FastPath, type Page, ROW_LENGTH } from './rows.js';

/**
 * An instance's row of numbers, and its position. Whatever moves its mask is behind a setter, which refuses NaN where
 * it arises and tells the collision grid. A position is never −0.
 */
export abstract class Transform extends Entity {
  page: Page;
  at: number;
  /** Null unless something looks for collisions with its object. */
  body: { touch(): void } | null = null;
  /** Null unless it is blocked by walls, or is one. It is told before the mask moves or changes. */
  watcher: { note(me: Transform, moves?: boolean): void; noteJump(me: Transform): void } | null = null;
  pluginStates: PluginStates | null = null;

  constructor(
    { runtime, rows }: { readonly runtime: Runtime; readonly rows: { loosePage(): Page } },
    kind: CompiledObject,
    id: number,
  ) {
    super(runtime, kind, id);
    this.page = rows.loosePage();
    this.at = this.page.count++ * ROW_LENGTH;
  }

  /** Clears `FastPath` flags, after a change of a field. */
  invalidate(flags: number): void {
    this.equalCopy = null;
    this.page.known[this.at / ROW_LENGTH] &= ~flags;
  }

  /** Call it when the mask has changed in any way but its place. */
  reshaped(): void {
    if (this.body || this.watcher) this.page.known[this.at / ROW_LENGTH] &= ~FastPath.steadyMotion;
    this.body?.touch();
  }

  get x(): number {
    return this.page.numbers[this.at + Column.x];
  }

  set x(value: number) {
    this.watcher?.note(this, true);
    this.beforeWrite();
    this.page.numbers[this.at + Column.x] = finite(value, 'x') + 0;
    this.body?.touch();
  }

  get y(): number {
    return this.page.numbers[this.at + Column.y];
  }

  set y(value: number) {
    this.watcher?.note(this, true);
    this.beforeWrite();
    this.page.numbers[this.at + Column.y] = finite(value, 'y') + 0;
    this.body?.touch();
  }

  get xPrevious(): number {
    return this.page.numbers[this.at + Column.xPrevious];
  }

  get yPrevious(): number {
    return this.page.numbers[this.at + Column.yPrevious];
  }

  get backX(): number {
    return this.xPrevious - this.x;
  }

  get backY(): number {
    return this.yPrevious - this.y;
  }

  setPrevious(x: number, y: number): void {
    this.watcher?.noteJump(this);
    this.page.numbers[this.at + Column.xPrevious] = x;
    this.page.numbers[this.at + Column.yPrevious] = y;
  }

  teleport(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.setPrevious(this.x, this.y);
  }
}
