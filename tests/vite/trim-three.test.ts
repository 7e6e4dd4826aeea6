import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright';
import { REVISION } from 'three';
import { tickstage } from 'tickstage/vite';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { chromiumOptions } from '../../scripts/chromium.js';
import { packageEntries } from '../../scripts/entries.js';
import { BODIES, TRIMMED_REVISION } from '../../src/vite/trim-three.js';

async function bundle(code: string, plugins = [tickstage()]): Promise<string> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'a game ')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  writeFileSync(join(root, 'main.js'), code);
  const { output }: any = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins,
    resolve: { alias: packageEntries },
    build: { write: false, rollupOptions: { input: join(root, 'main.js') } },
  });
  return output.map((chunk) => chunk.code).join('');
}

test.each([
  ['nothing else imports it', '', false],
  ['the game imports it', "import { MeshToonMaterial } from 'three'; console.log(MeshToonMaterial);", true],
  ['the game imports it later', "import('three').then(({ Mesh }) => console.log(Mesh));", true],
  ['an add-on imports it', "import { Sky } from 'three/addons/objects/Sky.js'; console.log(Sky);", true],
  [
    'the game has a copy of its source',
    "import { WebGLRenderer } from 'three/src/renderers/WebGLRenderer.js'; console.log(WebGLRenderer);",
    true,
  ],
])("a build holds Three.js's own shaders, WebXR and shadows only if they can be used: %s", async (_, code, kept) => {
  const built = await bundle(`import { mount } from 'tickstage/browser'; console.log(mount); ${code}`);
  expect(built.includes('isWebGLRenderer')).toBe(true);
  for (const sign of ['#define TOON', 'XRWebGLLayer', 'has no shadow']) expect(built.includes(sign), sign).toBe(kept);
});

test('the names that are cut out are those of the installed Three.js', () => {
  const source = readFileSync('node_modules/three/build/three.module.js', 'utf8');
  expect(REVISION).toBe(TRIMMED_REVISION);
  for (const name of BODIES.keys())
    expect(source.match(new RegExp(`(function|class|const) ${name}\\b`, 'g')), name).toHaveLength(1);
});

const EVERY_KIND_OF_DRAW = `
  import { createGame, defineObject } from 'tickstage';
  import { mount } from 'tickstage/browser';
  import { bloom, defineMaterial, definePass, defineSurface, drawLight, outline, postProcessing, silhouette } from 'tickstage/effects';

  function WebGLShadowMap() { return 'the game keeps its own'; }
  const sheet = Object.assign(document.createElement('canvas'), { width: 12, height: 12 });
  Object.assign(sheet.getContext('2d'), { fillStyle: '#e84' }).fillRect(1, 1, 9, 10);
  const sprites = [{ name: 'box', image: sheet.toDataURL(), width: 12, height: 12 }];
  const stains = defineSurface({ name: 'stains', width: 16, height: 16 });
  const uniforms = {
    part: 0.5, on: true, two: [1, 0], three: [0, 1, 0], four: [0, 0, 1, 1],
    hue: { color: 0x804020 }, hues: { colors: [0xff, 0xff00] }, map: { surface: stains },
  };
  const fragment = \`vec4 shade(vec4 color) {
    vec3 sum = vec3(two, on) + three + four.rgb + hue + hues[0] + hues[1] + map(uv).rgb;
    return vec4(mix(color.rgb, sum / 4.0, part) * color.a, color.a);
  }\`;
  const material = defineMaterial({ name: 'own', uniforms, fragment });
  const pass = definePass({ name: 'own', uniforms, fragment, stages: [{ fragment, resolution: 0.5 }] });
  const draw = (me, gfx) => {
    gfx.rect(90, 50, 30, 30, { material });
    me.game.plugin(stains).draw(gfx, 100, 4);
    gfx.nineSlice('box', 4, 4, 100, 30);
    ['normal', 'add', 'multiply', 'screen', 'subtract'].forEach((blend, i) =>
      gfx.circle(20 + i * 20, 30, 12, { blend, color: 0x3399ff, alpha: 0.7 }));
    gfx.sprite('box', 30, 60, { angle: 30, material: outline });
    gfx.sprite('box', 30, 58, { material: silhouette });
    drawLight(gfx, 60, 60, { radius: 50, blockedBy: 'post' });
    gfx.text(WebGLShadowMap(), 4, 70, { size: 10 });
  };
  window.pictures = async () => {
    const pictures = [];
    for (const options of [{}, { transparent: true, pixelArt: false }]) {
      const Artist = defineObject({ name: 'artist', on: { draw } });
      const Post = defineObject({ name: 'post', sprite: 'box' });
      const rooms = [{ name: 'cave', instances: [{ object: Post, x: 70, y: 40 }], layers: [{ name: 'instances', sort: 'tilt' }, { name: 'dark', light: { ambient: 0x808080 } }] }];
      const game = createGame({ objects: [Artist, Post], sprites, rooms, plugins: [stains, postProcessing([bloom, pass])], width: 128, height: 96 });
      game.spawn(Artist);
      game.plugin(stains).paint((gfx) => gfx.circle(8, 8, 6));
      const view = await mount(game, { scale: 'none', run: false, ...options });
      const shoot = () => { view.render(); pictures.push(view.canvas.toDataURL()); };
      const after = (type) => new Promise((done) => view.canvas.addEventListener(type, () => setTimeout(done)));
      shoot();
      const context = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      context.loseContext();
      await after('webglcontextlost');
      context.restoreContext();
      await after('webglcontextrestored');
      shoot();
      game.first(Artist).destroy();
      game.step();
      shoot();
      view.dispose();
    }
    return pictures;
  };`;

test('a trimmed build draws what a whole one does, also after a lost context', async () => {
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => browser.close());
  const problems: string[] = [];
  const picturesOf = async (content: string) => {
    const page = await browser.newPage();
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.addScriptTag({ content: `(() => { ${content} })()` });
    return page.evaluate<string[]>('pictures()');
  };
  const [whole, trimmed] = [await bundle(EVERY_KIND_OF_DRAW, []), await bundle(EVERY_KIND_OF_DRAW)];
  expect([whole, trimmed].map((code) => code.includes('XRWebGLLayer'))).toEqual([true, false]);
  const pictures = await picturesOf(trimmed);
  expect(pictures).toEqual(await picturesOf(whole));
  expect(new Set(pictures).size).toBe(4);
  expect(problems).toEqual([]);
});
