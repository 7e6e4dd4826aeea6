import { dirname, resolve } from 'node:path';
import { messageOf, TickstageError } from '../base/errors.js';

/** inkjs's `ErrorType.Error`, which it does not export. */
const INK_ERROR = 2;
const INCLUDE = /^[ \t]*INCLUDE[ \t]+(.*?)[ \t]*(?:\/\/.*)?$/gm;

/** Compiles a story to JSON text. As in ink's own compiler, every INCLUDE is relative to the first file. */
export async function compileInk(file: string, read: (file: string) => Promise<Uint8Array>): Promise<string> {
  const { Compiler, CompilerOptions } = await import('inkjs/full');
  const locate = (name: string): string => resolve(dirname(file), name.replaceAll('\\', '/'));
  // The compiler reads synchronously, so whatever it may ask for is read beforehand.
  const texts = new Map<string, string>([[file, new TextDecoder().decode(await read(file))]]);
  for (const text of texts.values()) {
    for (const included of Array.from(text.matchAll(INCLUDE), ([, name]) => locate(name))) {
      const [bytes] = await Promise.allSettled([read(included)]);
      if (bytes.status === 'fulfilled' && !texts.has(included))
        texts.set(included, new TextDecoder().decode(bytes.value));
    }
  }
  const errors: string[] = [];
  const onError = (message: string, type: number): void => {
    const [, name = file, line, problem = message] = /^ERROR: (?:'(.*?)' )?line (\d+): (.*)/s.exec(message) ?? [];
    if (type === INK_ERROR) errors.push(`${locate(name)}${line ? `, line ${line}` : ''}: ${problem}`);
  };
  const files = {
    ResolveInkFilename: locate,
    LoadInkFileContents(path: string): string {
      const text = texts.get(path);
      if (text === undefined) throw new Error(`there is no file ${path}`);
      return text;
    },
  };
  try {
    const story = new Compiler(
      texts.get(file) as string,
      new CompilerOptions(file, [], false, onError, files),
    ).Compile();
    if (errors.length === 0) return story.ToJson() as string;
  } catch (error) {
    if (errors.length === 0) errors.push(`${file}: ${messageOf(error)}`);
  }
  throw new TickstageError(errors.join('\n'));
}
