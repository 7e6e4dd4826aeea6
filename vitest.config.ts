import { playwright } from '@vitest/browser-playwright';
import { configDefaults, defineConfig } from 'vitest/config';
import { chromiumOptions } from './scripts/chromium.js';
import { packageEntries } from './scripts/entries.js';
import { tickstage } from './src/vite/index.js';

const IN_BROWSER = '**/*.browser.test.{ts,tsx}';

export default defineConfig({
  plugins: [tickstage()],
  resolve: { alias: packageEntries },
  test: {
    // Generous, for software WebGL on a busy machine. No test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          exclude: [...configDefaults.exclude, IN_BROWSER],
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
