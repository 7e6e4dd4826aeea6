import { createGame } from 'tickstage';
import { expect, test } from 'vitest';
import { BEHIND, DrawList, FLOATS_PER_DRAW, IN_FRONT, Mode, screenView } from '../../src/draw/draw-list.js';
import * as Field from '../../src/draw/fields.js';
import { FIRST_FRAME } from '../../src/render/atlas.js';
import { PainterOrder } from '../../src/render/painter-order.js';
import { Planner } from '../../src/render/plan.js';

const ODD_DEPTHS = [0, -0, 0.5, -3, 1e9, -Number.MAX_VALUE];
const HARD_EDGED = Uint8Array.of(1, 0);

/** Views and passes of any length, with one depth, a few or many, and keys that are equal, close or far apart. */
function randomList(seed: number): DrawList {
  const { random } = createGame({ objects: [], seed });
  const below = (count) => Math.floor(random.float(count));
  const oneOf = (...values) => values[below(values.length)];
  const list = new DrawList(100, 100);
  function add(depth, sortKey, blend, frame) {
    if (list.count === list.depths.length) list.grow();
    list.depths[list.count] = depth;
    list.sortKeys[list.count] = sortKey;
    const at = list.count++ * FLOATS_PER_DRAW;
    list.data[at + Field.blend] = blend;
    list.data[at + Field.frame] = FIRST_FRAME + frame;
    list.data[at + Field.alpha] = 1;
  }
  function addPass() {
    const [depths, span, longest] = [oneOf(1, 2, 4, 8, 9, 40), oneOf(1, 20, 1e5, 1e11), oneOf(2, 8, 60)];
    const key = () => (below(8) ? below(span) - 5 : oneOf(BEHIND, IN_FRONT));
    for (let stretches = below(oneOf(4, 8, 30)); stretches > 0; stretches--) {
      const place = below(depths);
      const depth = ODD_DEPTHS[place] ?? place / 3;
      const batch = below(3) ? null : { start: list.count, key: oneOf(IN_FRONT, key()), blend: below(2) };
      for (let count = below(longest); count > 0; count--)
        add(depth, batch?.key ?? key(), batch?.blend ?? below(2), below(2));
      if (batch) list.batches.push([batch.start, list.count]);
    }
    return list.count;
  }
  for (let views = 1 + below(3); views > 0; views--) {
    const passes = [list.count, ...Array.from({ length: 1 + below(3) }, addPass)];
    list.views.push({ ...screenView(list), passes, sorted: below(5) > 0 });
  }
  return list;
}

function plainOrder({ views, depths, sortKeys }: DrawList): number[] {
  return views.flatMap(({ passes, sorted }) =>
    passes.slice(1).flatMap((end, pass) => {
      const draws = Array.from({ length: end - passes[pass] }, (_, index) => passes[pass] + index);
      // Equal infinities give NaN, which a sort takes as a tie.
      return sorted ? draws.sort((a, b) => depths[b] - depths[a] || sortKeys[a] - sortKeys[b]) : draws;
    }),
  );
}

const LISTS = Array.from({ length: Number(process.env.SEEDS ?? 200) }, (_, seed) => randomList(seed));

test('the painter’s order is that of a stable sort of each pass', () => {
  const order = new PainterOrder();
  for (const [seed, list] of LISTS.entries())
    expect(order.of(list).subarray(0, list.count).join(), `seed ${seed}`).toBe(plainOrder(list).join());
});

test('a plan queues each draw once with its rank, and the blended ones in that order', () => {
  const planner = new Planner(false);
  for (const [seed, list] of LISTS.entries()) {
    const queue = new Float32Array(list.count * 2);
    const byRank = [];
    const misfits = [];
    for (const runs of planner.plan(list, HARD_EDGED, queue)) {
      let last = -1;
      for (const { start, count, mode } of runs) {
        for (let slot = start; slot < start + count; slot++) {
          const [index, rank] = queue.subarray(slot * 2);
          const [blend, frame] = [Field.blend, Field.frame].map((field) => list.data[index * FLOATS_PER_DRAW + field]);
          const fits = mode === Mode.opaque ? blend === 0 && frame === FIRST_FRAME : blend === mode && rank > last;
          if (!fits) misfits.push(index);
          if (mode !== Mode.opaque) last = rank;
          byRank[rank] = index;
        }
      }
    }
    expect([byRank.join(), misfits], `seed ${seed}`).toEqual([plainOrder(list).join(), []]);
  }
});
