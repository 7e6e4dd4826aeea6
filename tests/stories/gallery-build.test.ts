import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { groups } from '../../stories/index.js';
import { serveBuild, startGallery } from '../support/gallery.js';

test('the built gallery works as static files under a sub-path', { timeout: 400_000 }, async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'tickstage-site-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--outDir', outDir], {
    env: { ...process.env, NODE_ENV: 'production' },
  });
  // Only the server knows the path.
  const gallery = await startGallery(() => serveBuild(outDir, '/some/folder/'));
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
