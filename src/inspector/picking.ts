import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import { contains, Shape } from '../space/shapes.js';

/** Half the size given to an instance that has neither sprite nor mask. */
const BARE_REACH_PIXELS = 8;

/** Fills `shape` with the room that an instance seems to take: its sprite, or else its mask, or else a little. */
export function outlineOf(me: GameInstance, shape: Shape): Shape {
  const { shown, x, y } = me;
  if (!shown) return me.shapeAt(x, y, shape) ?? shape.place({ radius: BARE_REACH_PIXELS }, x, y, 1, 1, 0);
  const { width, height } = shown.definition;
  return shape.place({ x: -shown.originX, y: -shown.originY, width, height }, x, y, me.xScale, me.yScale, me.angle);
}

/** The instances at a point of the screen, the likeliest to be meant first. */
export function instancesAt(world: World, screenX: number, screenY: number): GameInstance[] {
  const { x, y } = world.cameras.at(screenX, screenY).screenToWorld(screenX, screenY);
  const shape = new Shape();
  const hits: { me: GameInstance; rank: number; area: number }[] = [];
  for (const me of world.runtime.population.everyone.items) {
    if (!me.active) continue;
    const onMask = me.shapeAt(me.x, me.y, shape) !== null && contains(shape, x, y);
    if (!contains(outlineOf(me, shape), x, y) && !onMask) continue;
    const isSeen = me.visible && (me.shown !== null || me.table.draw !== null);
    const area = (shape.right - shape.left) * (shape.bottom - shape.top);
    hits.push({ me, rank: (isSeen ? 0 : 2) + (onMask ? 0 : 1), area });
  }
  return hits.sort((a, b) => a.rank - b.rank || a.area - b.area || b.me.y - a.me.y).map(({ me }) => me);
}
