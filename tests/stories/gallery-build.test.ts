import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { groups } from '../../stories/index.js';
import { startGallery } from '../support/gallery.js';

test('the built gallery works as static files under a sub-path', { timeout: 400_000 }, async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'tickstage-site-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--outDir', outDir], {
    env: { ...process.env, NODE_ENV: 'production' },
  });
  // Only the server knows the path. As `mpa`, it does not answer for a missing file with the page.
  const gallery = await startGallery(() =>
    preview({
      ...{ configFile: false, logLevel: 'error', appType: 'mpa', base: '/some/folder/' },
      ...{ build: { outDir }, preview: { host: '127.0.0.1', port: 0 } },
    }),
  );
  onTestFinished(() => gallery.close());
  const tab = await gallery.newPage();
  expect(gallery.url).toMatch(/\/some\/folder\/$/);

  for (const [id, { title }] of Object.entries(groups[0].stories)) {
    await tab.open(id);
    await tab.steps(2);
    await tab.page.locator('#code', { hasText: title }).waitFor();
    expect(await tab.colours(), id).toBeGreaterThan(8);
  }
  await tab.page.locator('#inspect').click();
  await tab.page.locator('#inspector > *').waitFor();
  expect(tab.problems).toEqual([]);
});
