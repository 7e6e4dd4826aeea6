import { expect, test } from 'vitest';

test('the entry imports without a DOM', async () => {
  expect(Object.keys(await import('tickstage/inspector'))).toEqual(['mountInspector']);
});
