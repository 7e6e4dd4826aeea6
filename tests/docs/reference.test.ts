import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { referencePages } from '../../scripts/api/pages.js';
import { writeFiles } from '../../scripts/tutorial.js';

function pageFor(declarations: string) {
  const folder = mkdtempSync(join(tmpdir(), 'tickstage-reference-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, { 'index.d.ts': "export { jump } from './jump.js';", 'jump.d.ts': declarations });
  return referencePages([{ specifier: 'toy', file: join(folder, 'index.d.ts') }])['toy.md'];
}

test('an export shows with its comment and the types that it leads to, but not internal ones', () => {
  const page = pageFor(`
    interface Secret {}
    interface Options {
      /** In pixels. */
      height: 1 | 2;
      /** @internal */
      secret: Secret;
    }
    /** Leaves the ground. */
    export declare function jump(options: Options): void;`);
  expect(page).toContain('Leaves the ground.\n\n```ts\nfunction jump(options: Options): void\n```');
  expect(page).toContain('See [Options](#options).');
  expect(page).toContain('| `height: 1 \\| 2` | In pixels. |');
  expect(page).not.toMatch(/secret/i);
});

test.each(['', '// A remark.\n', '/** Of another. */ declare const other: 1;\n'])(
  'an export without a doc comment is refused: %j',
  (before) => {
    expect(() => pageFor(`${before}export declare function jump(): void;`)).toThrow('no doc comment: jump of toy');
  },
);
