import type { SpriteDefinition } from '../../index.js';
import type { Slice, SliceKey } from './schema.js';

type Geometry = Pick<SpriteDefinition, 'origin' | 'mask' | 'border'>;

/** A key holds from its frame until the next one. An empty key hides the slice. */
function keyAt({ keys }: Slice, frame: number): SliceKey | undefined {
  let key: SliceKey | undefined;
  for (const each of keys) if (each.frame <= frame && each.frame >= (key?.frame ?? 0)) key = each;
  return key && key.bounds.w * key.bounds.h > 0 ? key : undefined;
}

function pivotOf({ bounds, pivot }: SliceKey): [x: number, y: number] {
  return [bounds.x + (pivot?.x ?? Math.floor(bounds.w / 2)), bounds.y + (pivot?.y ?? Math.floor(bounds.h / 2))];
}

export function givesGeometry({ name, keys }: Slice): boolean {
  return /^(origin|mask|hitbox)$/i.test(name) || keys.some(({ pivot, center }) => pivot || center);
}

/** What the slices say, at one frame, about a sprite of this size. */
export function geometryAt(slices: readonly Slice[], frame: number, width: number, height: number): Geometry {
  const keys = slices.flatMap((slice) => {
    const key = keyAt(slice, frame);
    return key ? { ...key, name: slice.name.toLowerCase() } : [];
  });
  const anchor = keys.find(({ name }) => name === 'origin') ?? keys.find(({ pivot }) => pivot);
  const origin = anchor && pivotOf(anchor);
  const [originX, originY] = origin ?? [0, 0];
  const box = keys.find(({ name }) => name === 'mask' || name === 'hitbox')?.bounds;
  const { bounds, center } = keys.find((key) => key.center) ?? {};
  const [left, top] = bounds && center ? [bounds.x + center.x, bounds.y + center.y] : [0, 0];
  return {
    ...(origin && { origin }),
    ...(box && { mask: { x: box.x - originX, y: box.y - originY, width: box.w, height: box.h } }),
    ...(center && { border: [left, top, width - left - center.w, height - top - center.h] }),
  };
}
