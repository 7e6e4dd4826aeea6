import { expect, test, vi } from 'vitest';

vi.mock('inkjs', () => Promise.reject(new Error('not installed')));
vi.mock('inkjs/full', () => Promise.reject(new Error('not installed')));
vi.mock('inkjs/engine/SimpleJson', () => Promise.reject(new Error('not installed')));

test('only tickstage/ink needs inkjs to be installed', async () => {
  await import('tickstage');
  await import('tickstage/formats');
  await import('tickstage/hot');
  await import('tickstage/vite');
  await expect(import('tickstage/ink')).rejects.toThrow();
});
