import { createGame } from 'tickstage';
import { expect, test } from 'vitest';

test("Vitest's own dev server leaves createGame alone", () => {
  const make = () => createGame({ objects: [] });
  expect(String(make)).not.toContain('eval');
  expect(make().count()).toBe(0);
});
