import * as Column from '../../core/columns.js';
import { ALL_OF_LOOK, FastPath, ROW_LENGTH, type Rows } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import type { Animated } from '../../draw/animation.js';
import { animate, withinFrame } from '../../draw/animation.js';
import type { Sprite } from '../../draw/sprite.js';

export interface Animating extends Transform, Animated {
  readonly shown: Sprite | null;
  /** Its animation has ended in this step, and it has yet to hear so. */
  justEnded: boolean;
  readonly visible: boolean;
  readonly depth: number;
  readonly sortsByY: boolean;
  readonly sortShift: number | undefined;
  /** It is neither lifted nor flashing, and its layer neither tilts nor lights. */
  readonly isPlain: boolean;
}

const ANIMATION_END = Object.freeze({ type: 'animationEnd' });

/** Notes where everybody is, and plays a step of their sprites. Then tells those whose animation has ended. */
export function prepareInstances(rows: Rows<Animating>, halted: boolean): void {
  const { members, sprites } = rows;
  const { numbers, known, count } = rows.page;
  const ended: Animating[] = [];
  for (let row = 0; row < count; row++) {
    const at = row * ROW_LENGTH;
    if ((known[row] & (FastPath.look | FastPath.inactive)) === 0) noteLook(rows, row);
    if (known[row] & FastPath.gone) continue;
    numbers[at + Column.xPrevious] = numbers[at + Column.x];
    numbers[at + Column.yPrevious] = numbers[at + Column.y];
    if ((known[row] & FastPath.animates) === 0 || (halted && !members[row].updatesThisStep)) continue;
    const sprite = sprites[row] as Sprite;
    const next = withinFrame(numbers[at + Column.imageIndex], numbers[at + Column.imageSpeed], sprite);
    if (next >= 0) {
      numbers[at + Column.imageIndex] = next;
    } else if (animate(members[row], sprite)) {
      known[row] &= ~FastPath.look;
      members[row].justEnded = true;
      ended.push(members[row]);
    }
  }
  for (const me of ended) tellEnd(me);
}

/** Another's handler may have replaced the animation by now, or deactivated the instance. */
function tellEnd(me: Animating): void {
  if (!me.justEnded) return;
  me.justEnded = false;
  if (me.receivesEvents) me.runtime.dispatcher.deliver(me, ANIMATION_END);
  // So it ends once it is active again.
  else if (me.exists && me.kind.mayHandle(ANIMATION_END.type)) me.finished = false;
}

function noteLook({ members, sprites, depths, page }: Rows<Animating>, row: number): void {
  const me = members[row];
  if (!me.exists) page.known[row] = FastPath.inactive | FastPath.gone;
  // Walls settle at the turn of each that they watch, even a deactivated one.
  else if (!me.active && !me.watcher) page.known[row] = FastPath.inactive;
  if (!me.receivesEvents) return;
  const { shown } = me;
  sprites[row] = shown;
  depths[row] = me.depth;
  page.known[row] =
    (page.known[row] & ~ALL_OF_LOOK) |
    FastPath.look |
    (shown && shown.steps !== Infinity && !(me.loops ? shown.still : me.finished) ? FastPath.animates : 0) |
    (shown && me.visible && me.isPlain && !me.kind.mentions.has('draw') && me.sortShift === undefined
      ? FastPath.plainSprite
      : 0) |
    (me.sortsByY ? FastPath.sortsByY : 0);
}
