import { DRAWS_PER_ROW, DrawList, FLOATS_PER_DRAW, FLOATS_PER_EXTRAS } from '../draw/draw-list.js';
import type { Frame } from '../draw/frames.js';
import type { Painting } from '../render/effects/surface-target.js';

/** Of 512 draws each: about 4 MB. */
const MAX_LISTS = 128;

/** The draws of a surface, kept so that a view can paint it again after a lost context or a rewind. */
export class PaintLog implements Painting {
  version = 0;
  dropped = 0;
  isOpen = false;
  background = { color: 0, alpha: 0 };
  lists: DrawList[] = [];
  /** For each list, the step of each draw. */
  private steps: number[][] = [];
  private known: object | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
    private readonly frames: Frame[],
  ) {}

  /**
   * Equal for equal pictures. A short log is described by its draws, so that a surface which is cleared and painted alike
   * in every step lets the view rest. Any other is only equal to itself until the next change.
   */
  get content(): object {
    const { lists, background } = this;
    const [list] = lists;
    if (this.known) return this.known;
    const isShort = lists.length <= 1 && this.dropped === 0 && !list?.shadings.length;
    const draws = (): object => [
      list.data.subarray(0, list.count * FLOATS_PER_DRAW).join(),
      list.extras.subarray(0, list.extrasCount * FLOATS_PER_EXTRAS).join(),
      [...list.texts],
    ];
    this.known = isShort ? [background, list && draws()] : [Symbol()];
    return this.known;
  }

  /** The list to add draws to. Call `close` afterwards. */
  open(): DrawList {
    this.isOpen = true;
    const last = this.lists.at(-1);
    if (last && last.count < DRAWS_PER_ROW) return last;
    const list = Object.assign(new DrawList(this.width, this.height), { frames: this.frames });
    this.steps.push([]);
    if (this.lists.push(list) > MAX_LISTS) {
      this.lists.shift();
      this.steps.shift();
      this.dropped++;
    }
    return list;
  }

  /** Notes the step that the new draws belong to. */
  close(step: number): void {
    this.known = undefined;
    this.isOpen = false;
    const steps = this.steps.at(-1) as number[];
    while (steps.length < (this.lists.at(-1) as DrawList).count) steps.push(step);
  }

  clear(color: number, alpha: number): void {
    this.known = undefined;
    // One list is kept, for a surface that is cleared in every step.
    this.lists = this.lists.slice(0, 1);
    this.lists[0]?.reset(null);
    this.steps = this.lists.map(() => []);
    this.dropped = 0;
    this.background = { color, alpha };
    this.version++;
  }

  /** Takes back what was painted after that step. */
  undoAfter(step: number): void {
    this.known = undefined;
    for (let last = this.lists.length - 1; last >= 0; last--) {
      const kept = this.steps[last].findLastIndex((each) => each <= step) + 1;
      if (kept < this.steps[last].length) this.version++;
      this.steps[last].length = kept;
      this.lists[last].count = kept;
      if (kept > 0) return;
      this.lists.pop();
      this.steps.pop();
    }
  }
}
