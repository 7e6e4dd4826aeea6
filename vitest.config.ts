import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { configDefaults, defineConfig } from 'vitest/config';
import { chromiumOptions } from './scripts/chromium.js';
import { packageEntries } from './scripts/entries.js';
import { tickstage } from './src/vite/index.js';

const IN_BROWSER = '**/*.browser.test.{ts,tsx}';
/** These replace modules, so each needs a worker of its own. */
const MOCKING = ['tests/ink/optional.test.ts', 'tests/docs/examples.test.ts'];

export default defineConfig({
  plugins: [tickstage()],
  resolve: { alias: packageEntries },
  test: {
    // Generous, for software WebGL on a busy machine. No test measures time.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // One more than Vitest's default: many tests only wait for a browser.
    maxWorkers: availableParallelism(),
    projects: [
      { extends: true, test: { name: 'mocking', include: MOCKING } },
      {
        extends: true,
        test: {
          name: 'node',
          exclude: [...configDefaults.exclude, IN_BROWSER, ...MOCKING],
          // Loading the engine anew for each file would take longer than most of them do.
          isolate: false,
          unstubEnvs: true,
          unstubGlobals: true,
          typecheck: { enabled: true, include: ['tests/**/*.test-d.ts'], tsconfig: 'tests/tsconfig.json' },
        },
      },
      {
        extends: true,
        // Found late, a dependency would make Vite reload the page in mid-test.
        optimizeDeps: { entries: ['src/index.ts', 'src/browser/index.ts', IN_BROWSER] },
        test: {
          name: 'browser',
          include: [IN_BROWSER],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            fileParallelism: false,
            viewport: { width: 1280, height: 720 },
            provider: playwright({ launchOptions: chromiumOptions() }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
    ],
  },
});
