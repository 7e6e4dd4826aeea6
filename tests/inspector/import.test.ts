import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('the entry imports without a DOM', async () => {
  expect(Object.keys(await import('tickstage/inspector'))).toEqual(['mountInspector']);
});

test('outside its engine folder, it imports only public entries and helpers that know no game', () => {
  const source = fileURLToPath(new URL('../../src', import.meta.url));
  const files = readdirSync(join(source, 'inspector'), { recursive: true, encoding: 'utf8' });
  const imported = files
    .filter((file) => file.endsWith('.ts') && !file.startsWith('engine'))
    .flatMap((file) =>
      [...readFileSync(join(source, 'inspector', file), 'utf8').matchAll(/from '(\..*)'/g)].map(([, path]) =>
        relative(source, join(source, 'inspector', dirname(file), path)).replaceAll('\\', '/'),
      ),
    );
  const outside = imported.filter((path) => !/^(base|dom|inspector(?!\/engine))\//.test(path));
  expect([...new Set(outside)].sort()).toEqual(['browser/index.js', 'index.js', 'inspector/engine/index.js']);
});
