import { expect, test } from 'vitest';
import { importProblems } from '../../scripts/imports/rules.js';

const check = (files: Record<string, string>) => importProblems(new Map(Object.entries(files)));

test.each([
  "import { A } from './a.js';",
  "import type { A } from './a.js';",
  "export type { A } from './a.js';",
  "export * from './a.js';",
  "type B = import('./a.js').A;",
  "const b = <p onClick={() => import('./a.js')} />;",
])('finds a circle that is closed by %s', (text) => {
  expect(check({ 'src/react/a.ts': "import type { B } from './b.js';", 'src/react/b.tsx': text })).toEqual([
    'A circle of imports: src/react/a.ts → src/react/b.tsx → src/react/a.ts.',
  ]);
});

test('lets the public interfaces name each other', () => {
  expect(check({ 'src/api/a.ts': "import './b.js';", 'src/api/b.ts': "import './a.js';" })).toEqual([]);
});

test.each([
  ['src/clock/a.ts', '../actors/b.js', '"clock" may not import "actors"'],
  ['src/drivers/a.ts', '../game/b.js', '"drivers" may not import "game"'],
  ['src/render/a.ts', '../api/b.js', '"render" may not import "api"'],
  ['src/react/a.ts', '../ink/b.js', '"react" may not import "ink"'],
  ['src/ink/a.ts', '../game/game.js', '"ink" may not import "game"'],
  ['src/react/a.ts', '../base/errors.js', '"react" may not import "base"'],
  ['src/inspector/a.ts', '../browser/view-parts.js', 'except for browser/index.ts'],
  ['src/base/a.ts', '../../scripts/b.js', '"base" may not import "scripts/b.js"'],
  ['src/game/a.ts', 'three/webgpu', 'may not use the package "three"'],
  ['src/game/a.ts', 'node:fs', 'may not use the package "node:"'],
  ['src/ink/a.ts', 'tickstage', 'may not use the package "tickstage"'],
  ['src/game/a.ts', '../features/rooms/b.js', 'through src/features/rooms/index.ts'],
  ['src/features/motion/a.ts', '../rooms/b.js', 'through src/features/rooms/index.ts'],
  ['stories/one/a.ts', '../../src/index.js', 'by its name'],
  ['src/unlisted/a.ts', './b.js', 'not in the table'],
])('refuses that %s imports %s', (file, specifier, message) => {
  expect(check({ [file]: `import type { B } from '${specifier}';` })).toEqual([expect.stringContaining(message)]);
});

test('allows imports down the table, and of a feature through its index', () => {
  expect(
    check({
      'src/features/motion/a.ts': "import '../rooms/index.js'; import '../../base/b.js'; import 'rxjs/operators';",
      'src/features/rooms/index.ts': "import './b.js';",
      'stories/one/a.ts': "import 'tickstage/browser'; import 'three'; import './b.js';",
    }),
  ).toEqual([]);
});
