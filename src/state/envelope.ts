import * as v from 'valibot';
import { messageOf, TickstageError } from '../base/errors.js';
import { Digest } from './hash.js';
import { type Encoded, type Json, MAX_NESTING } from './values.js';

export type FileKind = 'save' | 'recording' | 'slot';

/** Raise it with a change to any of the three kinds, and add the migration from the last. See docs/save-format.md. */
export const FORMAT_VERSION = 2;
/** About 400,000 instances. */
export const MAX_FILE_CHARS = 128 * 1024 * 1024;

const Body = v.object({
  formatVersion: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  checksum: v.string(),
  gameVersion: v.pipe(v.number(), v.safeInteger()),
  data: v.unknown(),
  shared: v.custom<Json[]>(Array.isArray),
});

export interface Contents extends Encoded {
  readonly gameVersion: number;
}

function bodyOf({ gameVersion, data, shared }: Contents): string {
  return JSON.stringify({ gameVersion, data, shared });
}

export function seal(kind: FileKind, contents: Contents): string {
  const body = bodyOf(contents);
  if (body.length > MAX_FILE_CHARS - 100) {
    throw new TickstageError(
      `This ${kind} would be over the limit of ${MAX_FILE_CHARS} characters, and could not be loaded.`,
    );
  }
  const checksum = new Digest().text(body).hex;
  return `{"format":"tickstage-${kind}","formatVersion":${FORMAT_VERSION},"checksum":"${checksum}",${body.slice(1)}`;
}

/** The checksum is of the JSON's content, so a file that an editor has indented or given other line ends opens. */
export function unseal(kind: FileKind, text: string): Contents & { readonly formatVersion: number } {
  if (typeof text !== 'string')
    throw new TickstageError(`it must be text, but is ${text === null ? text : typeof text}.`);
  if (text.length > MAX_FILE_CHARS) throw new TickstageError(`it is over the limit of ${MAX_FILE_CHARS} characters.`);
  const file = parse(kind, text.trim());
  if (file?.format !== `tickstage-${kind}`) {
    const other = /^tickstage-(\w+)$/.exec(String(file?.format))?.[1];
    throw new TickstageError(other ? `it is a ${other}, not a ${kind}.` : `it is not a Tickstage ${kind}.`);
  }
  if (typeof file.formatVersion === 'number' && file.formatVersion > FORMAT_VERSION) {
    throw new TickstageError(
      `it is from a newer Tickstage: its format is version ${file.formatVersion}, and this one reads up to ${FORMAT_VERSION}.`,
    );
  }
  if (!v.is(Body, file) || !isIntact(text, file as Contents, file.checksum)) {
    throw new TickstageError('it was edited or damaged: its checksum does not match.');
  }
  return file as Contents & typeof file;
}

function parse(kind: FileKind, text: string): Record<string, unknown> | null {
  if (text === '') throw new TickstageError('it is empty.');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const isOurs = text.slice(0, 100).includes('"tickstage-') || '{"format":"tickstage-'.startsWith(text);
    throw new TickstageError(
      isOurs ? `it is cut off or damaged (${messageOf(cause)}).` : `it is not a Tickstage ${kind}.`,
      { cause },
    );
  }
}

function isIntact(text: string, contents: Contents, checksum: string): boolean {
  // A file as `seal` wrote it holds the body to the letter, which saves writing that again.
  if (new Digest().text(`{${text.slice(text.indexOf('"gameVersion"'))}`).hex === checksum) return true;
  try {
    return new Digest().text(bodyOf(contents)).hex === checksum;
  } catch (cause) {
    // What has just been parsed fails to be written only by overflowing the stack.
    throw new TickstageError(`it nests deeper than the limit of ${MAX_NESTING} levels.`, { cause });
  }
}

/** Runs the reading of a file, and puts whatever goes wrong into one sentence about that file. */
export function reading<T>(kind: FileKind, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const code = cause instanceof TickstageError ? cause.code : undefined;
    throw new TickstageError(`Cannot load this ${kind}: ${messageOf(cause)}`, { cause, code });
  }
}
