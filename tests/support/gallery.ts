import { type BrowserContextOptions, chromium, type Page } from 'playwright';
import { PNG } from 'pngjs';
import { type PreviewServer, preview, type ViteDevServer } from 'vite';
import { inject } from 'vitest';
import { testChromiumOptions } from './chromium.js';

export interface GalleryPage {
  readonly page: Page;
  /** Page errors and console errors so far. */
  readonly problems: string[];
  /** Goes to a story, and waits until it is mounted. In the page it is then `window.playing`. */
  open(id: string): Promise<void>;
  /** Waits until the story has run this many more steps. */
  steps(count: number): Promise<void>;
  /** How many colours the stage shows. A blank one has one. */
  colours(): Promise<number>;
}

export interface Gallery {
  readonly url: string;
  newPage(options?: BrowserContextOptions): Promise<GalleryPage>;
  close(): Promise<void>;
}

/** Serves the files of a build. As `mpa`, it does not answer for a missing file with the page. */
export function serveBuild(outDir: string, base = '/'): Promise<PreviewServer> {
  const files = { base, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } };
  return preview({ configFile: false, logLevel: 'error', appType: 'mpa', ...files });
}

/** Serves a site on a free local port, by default the gallery of `build-gallery.ts`, and starts Chromium. */
export async function startGallery(
  serve: () => Promise<ViteDevServer | PreviewServer> = () => serveBuild(inject('builtGallery')),
): Promise<Gallery> {
  const browser = await chromium.launch(testChromiumOptions());
  const server = await serve();
  const url = server.resolvedUrls!.local[0];
  return {
    url,
    newPage: async (options) =>
      drive(await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options }), url),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

function drive(page: Page, url: string): GalleryPage {
  const problems: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  return {
    page,
    problems,
    async open(id) {
      await page.goto(`${url}#${id}`);
      await page.waitForFunction(
        (wanted) => (window as any).playing?.id === wanted || document.getElementById('problem')?.textContent,
        id,
      );
      const problem = await page.locator('#problem').textContent();
      if (problem) throw new Error(`Story "${id}" did not start: ${problem}`);
    },
    async steps(count) {
      const now = await page.evaluate(() => (window as any).playing.game.stepCount);
      await page.waitForFunction((goal) => (window as any).playing.game.stepCount >= goal, now + count);
    },
    async colours() {
      const box = (await page.locator('#stage').boundingBox())!;
      // Inside the rounded corners, so that a blank stage has exactly one colour.
      const clip = { x: box.x + 10, y: box.y + 10, width: box.width - 20, height: box.height - 20 };
      const { data } = PNG.sync.read(await page.screenshot({ clip }));
      const seen = new Set<number>();
      for (let i = 0; i < data.length; i += 4) seen.add(data.readUInt32BE(i));
      return seen.size;
    },
  };
}
