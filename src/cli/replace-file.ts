import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Through a second file, so that a full disk does not cost what the first one held. */
export async function replaceFile(file: string, text: string): Promise<void> {
  const target = existsSync(file) ? await realpath(file) : file;
  const draft = `${target}.${process.pid}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  await writeFile(draft, text);
  await rename(draft, target);
}
