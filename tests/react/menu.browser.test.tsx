import { act, StrictMode, useState } from 'react';
import { Menu, Stage } from 'tickstage/react';
import { expect, test } from 'vitest';
import { newGame, page } from './support.js';

test('a <Menu> holds the game while it is rendered, follows its props, and reports only a close by the player', async () => {
  const game = newGame();
  let closes = 0;
  const Shop = () => {
    const [bought, setBought] = useState(0);
    const items = [{ label: `Bought ${bought}`, keepOpen: true, onSelect: () => setBought(bought + 1) }];
    return <Menu title="Shop" items={items} onClose={() => closes++} />;
  };
  const tree = (key?) => (
    <StrictMode>
      <Stage game={game} run={false}>
        {key && <Shop key={key} />}
      </Stage>
    </StrictMode>
  );
  const { show, render } = page();
  const press = (code) => act(async () => void window.dispatchEvent(new KeyboardEvent('keydown', { code })));
  const seen = () => [document.querySelector('dialog :focus')?.textContent, game.paused, closes];
  await show(tree('first'));
  await press('Enter');
  await press('Enter');
  expect(seen()).toEqual(['Bought 2', true, 0]);
  await render(tree());
  expect(seen()).toEqual([undefined, false, 0]);
  await render(tree('second'));
  await press('Escape');
  expect(seen()).toEqual([undefined, false, 1]);
});
