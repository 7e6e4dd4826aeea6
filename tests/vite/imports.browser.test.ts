import { createGame } from 'tickstage';
import { loadTiledMap } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { BLUE, RED, show, snapshot } from '../browser/support.js';
import yard from './files/yard.tmx';

test.each([
  ['imported', async () => yard],
  ['fetched', () => loadTiledMap('/tests/vite/files/yard.tmx')],
])('a map that is %s shows its tiles', async (_, load) => {
  const view = await show(createGame({ objects: [], rooms: [await load()], width: 16, height: 8 }));
  view.render();
  const { at } = snapshot(view);
  expect([at(4, 4), at(12, 4)]).toEqual([BLUE, RED]);
});
