import { dirname, resolve } from 'node:path';
import { TickstageError } from '../index.js';
import { messageOf } from '../utils/index.js';
import { decodeUtf8 } from './utf8.js';

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const INCLUDE = /^[ \t]*INCLUDE[ \t]+(.*?)[ \t]*$/gm;
const MESSAGE = /^(ERROR|WARNING|TODO): (?:(?:'(.*?)' )?line (\d+): )?(.*)/s;

/** Compiles a story to JSON text. As in ink's own compiler, every INCLUDE is relative to the first file. */
export async function compileInk(
  file: string,
  read: (file: string) => Promise<Uint8Array>,
  warn?: (message: string) => void,
): Promise<string> {
  const { Compiler, CompilerOptions } = await import('inkjs/full');
  // Not at the top, because inkjs is optional.
  const { writeInk } = await import('../ink/ink-json.js');
  const locate = (name: string): string => resolve(dirname(file), name.replaceAll('\\', '/'));
  // The compiler reads synchronously, so whatever it may ask for is read beforehand.
  const texts = new Map<string, string>([[file, decodeUtf8(file, await read(file))]]);
  for (const text of texts.values()) {
    for (const included of Array.from(text.replace(COMMENT, '').matchAll(INCLUDE), ([, name]) => locate(name))) {
      const [bytes] = await Promise.allSettled([read(included)]);
      if (bytes.status === 'fulfilled' && !texts.has(included)) texts.set(included, decodeUtf8(included, bytes.value));
    }
  }
  const errors: string[] = [];
  const onError = (message: string): void => {
    const [, kind = 'ERROR', name = file, line, problem = message] = MESSAGE.exec(message) ?? [];
    const placed = `${locate(name)}${line ? `, line ${line}` : ''}: ${problem}`;
    if (kind === 'ERROR') errors.push(placed);
    // Such as a loose end, which faults the story only when a player gets there.
    else if (kind === 'WARNING') warn?.(placed);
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
    if (errors.length === 0) return writeInk((writer) => story.ToJson(writer));
  } catch (error) {
    if (errors.length === 0) errors.push(`${file}: ${messageOf(error)}`);
  }
  throw new TickstageError(errors.join('\n'));
}
