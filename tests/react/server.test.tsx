import { renderToString } from 'react-dom/server';
import { createGame } from 'tickstage';
import { Stage, useSelect } from 'tickstage/react';
import { expect, test } from 'vitest';

test('on a server a stage is an empty element', () => {
  const Steps = () => useSelect((game) => game.stepCount);
  const html = renderToString(
    <Stage game={createGame({ objects: [] })} transparent>
      <Steps />
    </Stage>,
  );
  expect(html).toBe('<div style="display:contents"></div>');
});
