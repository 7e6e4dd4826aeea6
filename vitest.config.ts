import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { configDefaults, defineConfig, mergeConfig, type ViteUserConfig } from 'vitest/config';
import { packageEntries } from './scripts/entries.js';
import { tickstage } from './src/vite/index.js';
import { testChromiumOptions } from './tests/support/chromium.js';

const IN_BROWSER = '**/*.browser.test.{ts,tsx}';
/** These play the gallery in Chromium, and share one build of it. */
const PAGES = 'tests/stories/*-page.test.ts';
/** These replace modules, so each needs a worker of its own. */
const MOCKING = ['tests/ink/optional.test.ts', 'tests/docs/examples.test.ts'];

/** In place of `extends: true`, which would bundle this file, and the engine with it, again for each project. */
function project(config: ViteUserConfig): ViteUserConfig {
  // Generous, for software WebGL on a busy machine. No test measures time.
  const test = { testTimeout: 300_000, hookTimeout: 300_000 };
  return mergeConfig({ plugins: [tickstage()], resolve: { alias: packageEntries }, test }, config);
}

export default defineConfig({
  test: {
    // One more than Vitest's default: many tests only wait for a browser.
    maxWorkers: availableParallelism(),
    projects: [
      project({ test: { name: 'mocking', include: MOCKING } }),
      project({
        test: {
          name: 'node',
          exclude: [...configDefaults.exclude, IN_BROWSER, PAGES, ...MOCKING],
          // Loading the engine anew for each file would take longer than most of them do.
          isolate: false,
          unstubEnvs: true,
          unstubGlobals: true,
          typecheck: { enabled: true, include: ['tests/**/*.test-d.ts'], tsconfig: 'tests/tsconfig.json' },
        },
      }),
      project({
        test: { name: 'pages', include: [PAGES], isolate: false, globalSetup: 'tests/support/build-gallery.ts' },
      }),
      project({
        // Found late, a dependency would make Vite reload the page in mid-test.
        optimizeDeps: { entries: ['src/index.ts', 'src/browser/index.ts', IN_BROWSER] },
        test: {
          name: 'browser',
          include: [IN_BROWSER],
          // As in Node. A new frame for each file would fetch every module of the engine again.
          isolate: false,
          restoreMocks: true,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            fileParallelism: false,
            viewport: { width: 1280, height: 720 },
            provider: playwright({ launchOptions: testChromiumOptions() }),
            instances: [{ browser: 'chromium' }],
          },
        },
      }),
    ],
  },
});
