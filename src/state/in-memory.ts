import { isPlainObject } from '../base/data.js';
import type { Decoded } from './decode.js';
import { decode } from './decode.js';
import { encode } from './encode.js';
import { link } from './link.js';
import type { Refer } from './values.js';
import { builtinOf, Reference } from './values.js';

const KEPT = 'kept';

/** A copy of a value that never leaves the page. */
export interface InMemory {
  readonly text: string;
  /** What no file could hold, such as a function or a DOM element. It goes along as it is. */
  readonly kept?: readonly object[];
}

export function writeInMemory(value: unknown, refer: Refer): InMemory {
  const kept: object[] = [];
  const lenient: Refer = (handle) =>
    refer(handle) ??
    (isPlainObject(handle) || builtinOf(handle) ? undefined : new Reference(KEPT, kept.push(handle) - 1));
  const text = JSON.stringify(encode(value, Object.assign(lenient, { plain: refer.plain })));
  return kept.length > 0 ? { text, kept } : { text };
}

/** A new copy each time. Its other references are left to be linked. */
export function readInMemory({ text, kept }: InMemory): Decoded {
  const decoded = decode(JSON.parse(text));
  link(decoded.holders, (each) => (each.type === KEPT ? kept?.[each.payload as number] : each));
  return decoded;
}
