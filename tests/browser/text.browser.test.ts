import { expect, onTestFinished, test, vi } from 'vitest';
import { showDrawing, snapshot } from './support.js';

/** Draws text, and tells which lines the browser was asked to paint, and in which direction. */
async function write(text, options = {}, x = 10, y = 10) {
  const lines: string[] = [];
  const directions: string[] = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  const spy = vi.spyOn(CanvasRenderingContext2D.prototype, 'fillText').mockImplementation(function (
    this: any,
    ...args
  ) {
    lines.push(args[0]);
    directions.push(this.direction);
    fillText.apply(this, args);
  });
  const { view } = await showDrawing({ drawGui: (_, gfx) => gfx.text(text, x, y, options) }, { height: 200 });
  spy.mockRestore();
  return { lines, directions, ink: snapshot(view).extent(), picture: snapshot(view) };
}

test('wraps between words, and within its width', async () => {
  const text = 'The quick brown fox, they say, jumps over the lazy dog.';
  const { lines, ink } = await write(text, { width: 110 });
  expect(lines.length).toBeGreaterThan(2);
  expect(lines.join(' ')).toBe(text);
  expect(ink.right).toBeLessThanOrEqual(121);
});

test('Chinese wraps without spaces, and no line starts with a comma or full stop', async () => {
  const text = '今天天气很好，我们一起去公园散步吧。你觉得怎么样？';
  for (const width of [70, 85, 100, 115]) {
    const { lines, ink } = await write(text, { width });
    expect(lines.join('')).toBe(text);
    expect(lines.filter((line) => /^[，。？]/.test(line))).toEqual([]);
    expect(ink.right).toBeLessThanOrEqual(11 + width);
  }
});

test('Hebrew runs right to left, paragraph by paragraph', async () => {
  const { directions } = await write('שלום עולם!\r\nHello!');
  expect(directions).toEqual(['rtl', 'ltr']);
  const [natural, forced] = [await write('שלום!'), await write('שלום!', { direction: 'ltr' })];
  expect(natural.picture.data.join()).not.toBe(forced.picture.data.join());
});

test('joined emoji and accents stay whole, however narrow the line', async () => {
  const { lines } = await write('👨‍👩‍👧‍👦👍🏽e\u0301a', { width: 2 });
  expect(lines).toEqual(['👨‍👩‍👧‍👦', '👍🏽', 'e\u0301', 'a']);
});

test('aligns on both axes', async () => {
  const ink = async (options) => (await write('HHHH', options, 100, 100)).ink;
  const [start, middle, end] = [
    await ink({}),
    await ink({ align: 'center', verticalAlign: 'middle' }),
    await ink({ align: 'right', verticalAlign: 'bottom' }),
  ];
  expect([start.left >= 100, start.top >= 100, end.right <= 100, end.bottom <= 100]).toEqual([true, true, true, true]);
  expect(Math.abs(middle.left + middle.right - 200)).toBeLessThanOrEqual(2);
  expect(Math.abs(middle.top + middle.bottom - 200)).toBeLessThanOrEqual(4);
});

test('has its colour, with no dark fringe', async () => {
  const draw = (_, gfx) => {
    gfx.rect(0, 0, 200, 120, { color: 0xff0000 });
    gfx.text('Fringe', 10, 10, { color: 0xff00ff, size: 40 });
  };
  const picture = snapshot((await showDrawing({ draw })).view);
  expect(picture.extent(([, , b]) => b === 255).count).toBeGreaterThan(200);
  expect(picture.extent(([r, g]) => r < 253 || g > 0).count).toBe(0);
});

test('is painted again when its web font arrives', async () => {
  const { view } = await showDrawing({ drawGui: (_, gfx) => gfx.text('iiiiiiii', 0, 0, { font: 'Late, serif' }) });
  const narrow = snapshot(view).extent().right;
  const font = new FontFace(
    'Late',
    ['DejaVu Sans Mono', 'Liberation Mono', 'Menlo', 'Courier New'].map((name) => `local("${name}")`).join(),
  );
  document.fonts.add(font);
  onTestFinished(() => void document.fonts.delete(font));
  void font.load();
  await expect.poll(() => snapshot(view).extent().right, { timeout: 20_000 }).toBeGreaterThan(narrow * 1.4);
});

test('the cache is bounded, and the picture is right after it starts over', async () => {
  const drawGui = (me, gfx) => {
    gfx.text('same', 0, 0);
    gfx.text(`score ${me.game.stepCount}`, 0, 60, { size: 120 });
  };
  const { game, view } = await showDrawing({ drawGui });
  const top = () =>
    snapshot(view)
      .data.slice(0, 200 * 30 * 4)
      .join();
  const first = top();
  let most = 0;
  for (let i = 0; i < 120; i++) {
    game.step();
    view.render();
    most = Math.max(most, view.stats.cachedTexts);
  }
  expect(most).toBeLessThan(40);
  expect(top()).toBe(first);
});

test('more text than the cache holds is all still drawn', async () => {
  const drawGui = (_, gfx) => {
    for (let i = 0; i < 40; i++)
      gfx.text(`█${i}`, i * 5 - 10, -100, { size: 400, color: i === 39 ? 0xff0000 : 0x0000ff });
  };
  const picture = snapshot((await showDrawing({ drawGui })).view);
  expect([picture.at(20, 60), picture.at(198, 60)]).toEqual([
    [0, 0, 255, 255],
    [255, 0, 0, 255],
  ]);
});
