import { defineObject } from 'tickstage';
import { health } from 'tickstage/behaviours';
import { sequences, startSequence } from 'tickstage/sequences';
import { expect, test } from 'vitest';
import { card, inspected, press, soon, yard } from './support.js';

test('shows the picked instance’s behaviours, and where its sequences stand', async () => {
  const Knight = defineObject({ name: 'knight', behaviours: [health({ max: 7 })] });
  const { game } = await inspected(yard([Knight], { plugins: [sequences] }));
  startSequence(game.spawn(Knight), [{ set: { x: 1 } }, { until: 'tag.charge' }, { wait: 1 }], { id: 'attack' });
  game.step();
  await press(/^knight \d/);
  await soon(() => card('Sequences')).toEqual(['attack step 2 of 3: until tag.charge']);
  expect(card('Behaviours')).toEqual([expect.stringMatching(/^health .*vars/)]);
});
