import fc from 'fast-check';
import { defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { layOut } from '../../src/inspector/chart/layout.js';
import showcase from '../../stories/showcase/index.js';
import { find, inspected, lit, press, root, soon, texts, yard } from './support.js';

const overlap = (a, b) =>
  a.x < b.x + b.width - 1 && b.x < a.x + a.width - 1 && a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1;
const holds = (a, b, slack = 1) =>
  a.x <= b.x + slack &&
  a.y <= b.y + slack &&
  a.x + a.width >= b.x + (b.width ?? 0) - slack &&
  a.y + a.height >= b.y + (b.height ?? 0) - slack;

test('the boss fits the panel, with its three regions side by side and no label on another', async () => {
  const game = showcase.create();
  game.start({ room: 'sanctum' });
  const [warden, hero] = ['warden', 'hero'].map((name) => game.named(name)!);
  hero.teleport(warden.x, warden.y + 60);
  game.stepUntil(() => warden.matches('fighting'), { draw: false });
  await inspected(game, {}, { parent: document.createElement('div') });
  await press(`warden ${warden.id}`);
  await soon(lit).toEqual(['fighting.body.stalking', 'fighting.temper.stern', 'fighting.furnace.cold']);
  const frame = (state) => find(`[data-state="${state}"] rect`).getBoundingClientRect();
  const regions = ['body', 'temper', 'furnace'].map((name) => frame(`fighting.${name}`));
  expect(regions.map((each) => holds(frame('fighting'), each) && each.top === regions[0].top)).toEqual([
    true,
    true,
    true,
  ]);
  expect(find('.port').scrollWidth).toBe(find('.port').clientWidth);
  expect(texts('.port text')).toEqual(
    expect.arrayContaining(['hit [not isInTheAir] / wound', '[healthBelow 0.667]', 'after 42 steps']),
  );
  const parts = [...root().querySelectorAll('.leaf > rect:first-of-type, .arrow rect')].map((each) =>
    each.getBoundingClientRect(),
  );
  expect(parts.filter((a) => parts.some((b) => a !== b && overlap(a, b)))).toEqual([]);

  const width = () => find('.port svg').getBoundingClientRect().width;
  const before = width();
  await press('Zoom in');
  expect(width() / before).toBeCloseTo(1.25, 1);
  await press('Fit the whole chart');
  expect(find('.port').scrollHeight).toBe(find('.port').clientHeight);
});

test('an id that a load gives to another machine gets that machine’s chart', async () => {
  const lamp = (name, initial) =>
    defineObject({ name, machine: createMachine({ initial, states: { [initial]: {} } }) });
  const objects = [lamp('lamp', 'lit'), lamp('bell', 'ringing')];
  const [game, other] = [yard(objects), yard(objects)];
  game.spawn(objects[0]);
  other.spawn(objects[1]);
  await inspected(game);
  await press('lamp 3');
  await soon(lit).toEqual(['lit']);
  game.load(other.save());
  await soon(lit).toEqual(['ringing']);
  expect(texts('.heading > b')).toEqual(['bell 3']);
});

test('any machine is laid out: boxes nest and do not overlap, and each arrow ends on its target', async () => {
  const shape = fc.record({
    parents: fc.array(fc.nat(), { maxLength: 9 }),
    parallel: fc.array(fc.boolean(), { minLength: 10, maxLength: 10 }),
    transitions: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 7 }),
  });
  const property = fc.asyncProperty(shape, async ({ parents, parallel, transitions }) => {
    const configs: any[] = [0, ...parents].map((_, i) => ({ id: `n${i}`, on: {} }));
    for (const [i, parent] of parents.entries()) {
      const at = parent % (i + 1);
      configs[at].states = { ...configs[at].states, [`n${i + 1}`]: configs[i + 1] };
      Object.assign(configs[at], parallel[at] ? { type: 'parallel' } : { initial: `n${i + 1}` });
    }
    for (const [i, [from, to]] of transitions.entries())
      configs[from % configs.length].on[`event${i}`] = `#n${to % configs.length}`;
    const boxesFrom = (box) => [box, ...(box.children ?? []).flatMap(boxesFrom)];
    const boxes = boxesFrom(await layOut(createMachine(configs[0]).root as any, 500));
    for (const { children = [], ...box } of boxes) {
      expect(children.every((a) => holds(box, a) && children.every((b) => a === b || !overlap(a, b)))).toBe(true);
    }
    const arrows = boxes.flatMap(({ edges = [] }) => edges);
    const written = boxes.flatMap(({ lines = [] }) => lines).filter((line) => line.startsWith('event'));
    expect(arrows.flatMap((arrow) => arrow.transitions).length + written.length).toBe(transitions.length);
    for (const { sections, targets } of arrows) {
      const target = boxes.find(({ id }) => id === targets[0]);
      expect([holds(target, sections.at(-1).endPoint), holds(target, sections.at(-1).endPoint, -2)]).toEqual([
        true,
        false,
      ]);
    }
  });
  await fc.assert(property, { numRuns: 60, seed: 1 });
});
