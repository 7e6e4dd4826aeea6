import { DRAWS_PER_ROW, DrawList, FLOATS_PER_DRAW, FLOATS_PER_EXTRAS } from '../draw/draw-list.js';
import type { Frame } from '../draw/frames.js';
import type { Painting } from '../render/effects/surface-target.js';

/** Of 512 draws each: about 4 MB. */
const MAX_LISTS = 128;

/** A log at one moment. It shares the lists, whose first draws never change from then on. */
export interface PaintMark {
  readonly lists: readonly DrawList[];
  readonly steps: readonly number[][];
  /** Of the last list. */
  readonly count: number;
  readonly dropped: number;
  readonly background: Painting['background'];
}

function firstDraws(list: DrawList, count: number): DrawList {
  const { data, depths, sortKeys, extras, texts } = list;
  return Object.assign(new DrawList(list.width, list.height), list, {
    count,
    data: data.slice(),
    depths: depths.slice(),
    sortKeys: sortKeys.slice(),
    extras: extras.slice(),
    texts: [...texts],
  });
}

/** The draws of a surface, kept so that a view can paint it again after a lost context or a rewind. */
export class PaintLog implements Painting {
  version = 0;
  dropped = 0;
  isOpen = false;
  /** A draw event has cleared it, and so will paint it again. Snapshots need not hold on to such draws. */
  isRedrawn = false;
  background: Painting['background'] = { color: 0, alpha: 0 };
  lists: DrawList[] = [];
  /** For each list, the step of each draw. */
  private steps: number[][] = [];
  private known: object | undefined;
  /** Whether a mark may hold its lists. */
  private isShared = false;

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

  clear(color: number, alpha: number, isRedrawn = false): void {
    this.isRedrawn = isRedrawn;
    this.known = undefined;
    // One list is kept, for a surface that is cleared in every step.
    this.lists = this.lists.slice(0, this.isShared ? 0 : 1);
    this.isShared = false;
    this.lists[0]?.reset(null);
    this.steps = this.lists.map(() => []);
    this.dropped = 0;
    this.background = { color, alpha };
    this.version++;
  }

  mark(): PaintMark {
    const { lists, steps, dropped, background } = this;
    this.isShared = true;
    return { lists: [...lists], steps: [...steps], count: lists.at(-1)?.count ?? 0, dropped, background };
  }

  /** Goes back, or forward, to a mark. */
  reset({ lists, steps, count, dropped, background }: PaintMark): void {
    const last = lists.at(-1);
    const hasGrown = last !== undefined && last.count > count;
    if (!hasGrown && last === this.lists.at(-1) && background === this.background) return;
    Object.assign(this, { lists: [...lists], steps: [...steps], dropped, background, isRedrawn: false });
    if (hasGrown) {
      this.lists[lists.length - 1] = firstDraws(last, count);
      this.steps[lists.length - 1] = steps[lists.length - 1].slice(0, count);
    }
    this.known = undefined;
    this.isShared = true;
    this.version++;
  }

  /** Without a mark: takes back what was painted after that step. */
  undoAfter(step: number): void {
    const kept = this.steps.findLastIndex(([first]) => first <= step) + 1;
    const [lists, steps] = [this.lists.slice(0, kept), this.steps.slice(0, kept)];
    const count = (steps.at(-1) ?? []).findLastIndex((each) => each <= step) + 1;
    this.reset({ lists, steps, count, dropped: this.dropped, background: this.background });
  }
}
