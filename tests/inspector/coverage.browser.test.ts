import { test } from 'vitest';
import { inspected, soon, texts, turnTo, yard } from './support.js';

test('shows what play has reached, also before the page was opened', async () => {
  const { game } = await inspected(yard());
  game.broadcast('noise');
  game.broadcast('<b>whisper</b>');
  await turnTo('Coverage');
  await soon(() => texts('.box.missed > b')).toEqual(['✗ <b>whisper</b>', '✗ walking', '✗ cross']);
  game.step(30);
  await soon(() => texts('.tallies li')).toEqual(['7 of 8 states', '2 of 5 transitions', '1 of 1 rooms']);
});
