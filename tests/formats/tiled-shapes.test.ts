import { expect, test } from 'vitest';
import { csvLayer, loadMap, play, properties, TILES, tmx } from './support.js';

/** A map whose first cell holds a tile with these contents, and a probe that is a tiny circle. */
async function withTile(contents: string, layer = '') {
  const set = TILES.replace('</tileset>', `<tile id="0">${contents}</tile></tileset>`);
  const room = await loadMap(tmx(set + csvLayer('walls', '1,0,0,0', '', layer)));
  const game = play(room, { name: 'probe', mask: { radius: 0.1 } });
  return game.spawn('probe');
}

const polygon = (points: string) => `<object x="0" y="0"><polygon points="${points}"/></object>`;

test.each([
  ['a slope', polygon('0,8 8,0 8,8'), [[6, 6]], [[2, 2]]],
  [
    'a concave polygon',
    polygon('0,0 2,0 2,6 6,6 6,0 8,0 8,8 0,8'),
    [
      [1, 1],
      [4, 7],
      [7, 1],
    ],
    [
      [4, 1],
      [4, 5],
    ],
  ],
  [
    'one that winds the other way',
    polygon('0,0 0,8 8,8 8,8 3,5'),
    [
      [1, 5],
      [4, 7],
    ],
    [[4, 5]],
  ],
  ['one that crosses itself, as its box', polygon('0,0 6,6 6,0 0,6'), [[3, 1]], [[7, 7]]],
  ['a circle', '<object x="0" y="0" width="8" height="8"><ellipse/></object>', [[4, 0.2]], [[0.8, 0.8]]],
  [
    'an ellipse',
    '<object x="0" y="0" width="8" height="4"><ellipse/></object>',
    [[0.5, 2]],
    [
      [0.3, 0.3],
      [4, 5],
    ],
  ],
  ['a turned rectangle', '<object x="4" y="0" width="5" height="5" rotation="45"/>', [[4, 4]], [[1, 1]]],
])('%s blocks', async (_, shape, inside, outside) => {
  const probe = await withTile(`<objectgroup>${shape}</objectgroup>`);
  const meets = ([x, y]: number[]) => probe.placeMeeting(x, y, 'walls');
  expect([inside.filter(meets), outside.filter(meets)]).toEqual([inside, []]);
});

test('a tile or a layer is made one-way by a property', async () => {
  const oneWay = properties(['oneWay', true, 'bool']);
  for (const probe of [await withTile(oneWay), await withTile('', oneWay)]) {
    probe.teleport(4, 30);
    expect([probe.moveAndCollide(0, -60, 'walls').y, probe.moveAndCollide(0, 60, 'walls').y]).toEqual([false, true]);
  }
});
