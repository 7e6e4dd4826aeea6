import { animate, withinFrame } from '../../draw/animation.js';
import type { Sprite } from '../../draw/sprite.js';
import type { GameInstance } from './instance.js';
import { ALL_OF_LOOK, Column, Known, ROW_LENGTH, type Rows } from './rows.js';

/** Notes where everybody is, and plays a step of their sprites. Returns those whose animation has ended. */
export function prepareInstances(rows: Rows, halted: boolean): GameInstance[] {
  const { members, sprites } = rows;
  const { numbers, known, count } = rows.page;
  const ended: GameInstance[] = [];
  for (let row = 0; row < count; row++) {
    const at = row * ROW_LENGTH;
    if ((known[row] & Known.look) === 0 && !noteLook(rows, row)) continue;
    numbers[at + Column.xPrevious] = numbers[at + Column.x];
    numbers[at + Column.yPrevious] = numbers[at + Column.y];
    if ((known[row] & Known.animates) === 0 || (halted && !members[row].running)) continue;
    const sprite = sprites[row] as Sprite;
    const next = withinFrame(numbers[at + Column.imageIndex], numbers[at + Column.imageSpeed], sprite);
    if (next >= 0) {
      numbers[at + Column.imageIndex] = next;
    } else if (animate(members[row], sprite)) {
      known[row] &= ~Known.look;
      ended.push(members[row]);
    }
  }
  return ended;
}

/** Returns whether the instance still exists. */
function noteLook({ members, sprites, page }: Rows, row: number): boolean {
  const me = members[row];
  if (!me.awake) return me.exists;
  const { shown } = me;
  sprites[row] = shown;
  page.looks[me.at + Column.depth] = me.depth;
  page.known[row] =
    (page.known[row] & ~ALL_OF_LOOK) |
    Known.look |
    (shown && shown.steps !== Infinity && !me.finished ? Known.animates : 0) |
    (shown && me.visible && !me.kind.mentions.has('draw') ? Known.plainSprite : 0) |
    (me.sortsByY ? Known.sortsByY : 0);
  return true;
}
