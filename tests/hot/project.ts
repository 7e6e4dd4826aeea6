import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium } from 'playwright';
import { PNG } from 'pngjs';
import { createLogger, createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { testChromiumOptions } from '../support/chromium.js';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const PATIENCE = { timeout: 60_000 };
const BASICS = {
  'package.json': '{ "type": "module" }',
  'index.html': '<link rel="icon" href="data:,"><script type="module" src="/src/main.ts"></script>',
  'vite.config.js': `import { tickstage } from 'tickstage/vite'; export default { plugins: [tickstage()] };`,
};

export function filled(colour, width = 8, height = 8) {
  const image = new PNG({ width, height });
  for (let at = 0; at < image.data.length; at += 4) image.data.writeUInt32BE(colour * 256 + 255, at);
  return PNG.sync.write(image);
}

/** Projects with the built package in their node_modules, as users have it, each under a dev server. */
export function useProjects() {
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'hot games ')));
  let browser: Browser;

  beforeAll(async () => {
    const installed = join(home, 'node_modules/tickstage');
    const tsc = join(REPO, 'node_modules/typescript/bin/tsc');
    const flags = ['-p', 'tsconfig.build.json', '--noCheck', '--outDir', join(installed, 'dist')];
    execFileSync(process.execPath, [tsc, ...flags], { cwd: REPO });
    fs.copyFileSync(join(REPO, 'package.json'), join(installed, 'package.json'));
    for (const name of fs.readdirSync(join(REPO, 'node_modules')).filter((each) => !each.startsWith('.')))
      fs.symlinkSync(join(REPO, 'node_modules', name), join(home, 'node_modules', name), 'junction');
    browser = await chromium.launch(testChromiumOptions());
  });

  afterAll(async () => {
    await browser?.close();
    fs.rmSync(home, { recursive: true, force: true });
  });

  const roots = new Map<string, string>();

  /** Projects that import the same packages take turns in one folder, so Vite bundles those only for the first. */
  function make(files) {
    const imports = Object.values(files)
      .join()
      .match(/(?<=from ')[a-z][^']*/g);
    const key = [...new Set(imports)].sort().join();
    const root = roots.get(key) ?? fs.mkdtempSync(join(home, 'game '));
    roots.set(key, root);
    for (const name of fs.readdirSync(root))
      if (name !== 'node_modules') fs.rmSync(join(root, name), { recursive: true });
    for (const [name, content] of Object.entries<any>({ ...BASICS, ...files })) {
      fs.mkdirSync(dirname(join(root, name)), { recursive: true });
      fs.writeFileSync(join(root, name), content);
    }
    return root;
  }

  /** The page puts its view into `window.view`. */
  async function open(root, { starts = true, config = {}, path = '' } = {}) {
    const terminal: string[] = [];
    const customLogger = { ...createLogger('silent'), info: (message) => void terminal.push(message) };
    const server = await createServer({ root, customLogger, server: { host: '127.0.0.1', port: 0 }, ...config });
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    onTestFinished(async () => {
      await page.close();
      await server.close();
    });
    page.setDefaultTimeout(PATIENCE.timeout);
    const seen = { root, loads: 0, connected: false, playing: false, saved: 0, logs: [] as string[] };
    server.ws.on('connection', () => Object.assign(seen, { connected: true, playing: false }));
    server.ws.on('tickstage:playing', () => Object.assign(seen, { playing: true }));
    page.on('request', (request) => request.isNavigationRequest() && seen.loads++);
    page.on('console', (message) => seen.logs.push(message.text()));
    page.on('pageerror', (error) => seen.logs.push(`Uncaught: ${error.message}`));
    await server.listen();
    await page.goto(server.resolvedUrls!.local[0] + path);
    const read = (code): Promise<any> => page.evaluate(code);
    const started = async () => {
      await page.waitForFunction('window.view ?? window.playing', null, { ...PATIENCE, polling: 50 });
      await expect.poll(() => seen.playing, PATIENCE).toBe(true);
    };
    const hears = (text) => expect.poll(() => seen.logs.join('\n'), PATIENCE).toContain(text);
    await (starts ? started() : expect.poll(() => seen.connected, PATIENCE).toBe(true));

    /** Replaces a text in a file, or with bytes the whole file. */
    const write = async (name, from, to?) => {
      const file = join(root, name);
      await expect.poll(() => server.watcher.getWatched()[dirname(file)]?.length, PATIENCE).toBeTruthy();
      // The watcher drops a change that comes within 50 ms of the last one.
      await expect.poll(() => Date.now() - seen.saved).toBeGreaterThan(150);
      if (to !== undefined) expect(fs.readFileSync(file, 'utf8')).toContain(from);
      seen.logs.length = 0;
      fs.writeFileSync(join(home, 'draft'), to === undefined ? from : fs.readFileSync(file, 'utf8').replace(from, to));
      fs.renameSync(join(home, 'draft'), file);
      seen.saved = Date.now();
    };
    return {
      page,
      seen,
      terminal,
      read,
      started,
      hears,
      write,
      /** Writes, and waits until the game has taken the edit. */
      async edit(name, from, to?) {
        await write(name, from, to);
        await hears('[tickstage] Reloaded');
      },
      /** Deletes a file, and waits until the server has dealt with that. */
      async remove(name) {
        const file = join(root, name);
        await expect.poll(() => server.watcher.getWatched()[dirname(file)], PATIENCE).toContain(basename(file));
        const noticed = once(server.watcher, 'unlink');
        fs.rmSync(file);
        await noticed;
        seen.saved = Date.now();
      },
      /** At a point of the game's screen. */
      colourAt: (x, y) =>
        read(`{
          view.render();
          const context = new OffscreenCanvas(view.game.width, view.game.height).getContext('2d');
          context.drawImage(view.canvas, 0, 0, view.game.width, view.game.height);
          const [red, green, blue] = context.getImageData(${x}, ${y}, 1, 1).data;
          (red << 16) + (green << 8) + blue;
        }`),
    };
  }

  return { make, open };
}
