import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { pluginFiles, writeFiles } from '../../scripts/tutorial.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tickstage-plugin-')));
afterAll(() => rmSync(folder, { recursive: true }));
symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
writeFiles(folder, {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': JSON.stringify({ extends: resolve('tsconfig.json'), include: ['src'] }),
  ...pluginFiles(),
});

test("the manual's plugin type-checks", () => {
  const { status, stdout } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder]);
  expect([status, String(stdout)]).toEqual([0, '']);
});

describe("the manual's tests of it", async () => {
  await import(/* @vite-ignore */ join(folder, 'src/wind.test.ts'));
});
