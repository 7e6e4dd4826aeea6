import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { tickstage } from 'tickstage/vite';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { packageEntries } from '../../scripts/entries.js';

test.each([
  ['nothing else imports it', '', false],
  ['the game imports it', "import { MeshToonMaterial } from 'three'; console.log(MeshToonMaterial);", true],
  ['the game imports it later', "import('three').then(({ Mesh }) => console.log(Mesh));", true],
  ['an add-on imports it', "import { Sky } from 'three/addons/objects/Sky.js'; console.log(Sky);", true],
])("a build holds Three.js's own shaders only if they can be used: %s", async (_, code, kept) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'a game ')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  writeFileSync(join(root, 'main.js'), `import { mount } from 'tickstage/browser'; console.log(mount); ${code}`);
  const { output }: any = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [tickstage()],
    resolve: { alias: packageEntries },
    build: { write: false, rollupOptions: { input: join(root, 'main.js') } },
  });
  const built = output.map((chunk) => chunk.code).join('');
  expect(built.includes('isWebGLRenderer')).toBe(true);
  expect(built.includes('#define TOON')).toBe(kept);
});
