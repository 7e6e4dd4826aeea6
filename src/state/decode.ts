import { isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { type Encoded, type Json, MAX_BIGINT_DIGITS, MAX_NESTING, Reference, TYPED_ARRAYS } from './values.js';

type Tagged = { $?: Json; v?: Json; type?: Json };

function malformed(node: unknown): never {
  throw new TickstageError(`it holds a value that is not in the format: ${JSON.stringify(node)?.slice(0, 60)}`);
}

function itemsOf(node: Tagged): Json[] {
  return Array.isArray(node.v) ? node.v : malformed(node);
}

function isView(node: Json): boolean {
  return (node as Tagged | null)?.$ === 'view';
}

function checkKey(key: unknown): string {
  return typeof key === 'string' && key !== '__proto__' ? key : malformed(key);
}

function putAll(target: object, keysAndValues: unknown[]): void {
  for (let i = 0; i < keysAndValues.length; i += 2)
    Object.assign(target, { [checkKey(keysAndValues[i])]: keysAndValues[i + 1] });
}

function fillBuiltin(shell: object, items: unknown[]): void {
  if (shell instanceof Set) for (const item of items) shell.add(item);
  else if (shell instanceof Map) for (let i = 0; i < items.length; i += 2) shell.set(items[i], items[i + 1]);
  else if (shell instanceof Error)
    putAll(shell, ['name', String(items[0]), 'message', String(items[1]), ...items.slice(2)]);
  else if (isPlainObject(shell)) putAll(shell, items);
  else if (items.some((item) => typeof item !== 'number')) malformed(items);
  else if (shell instanceof Date) shell.setTime(items[0] as number);
  else if (shell instanceof ArrayBuffer) new Uint8Array(shell).set(items as number[]);
  else (shell as Float64Array).set(items as number[]);
}

/** Builds only plain data and a fixed list of built-ins, so that no file can run code or reach a prototype. */
class Decoder {
  /** The containers that hold a `Reference` themselves. */
  readonly holders = new Set<object>();
  private readonly shared: object[];

  constructor(shared: Json[]) {
    // Shells come first, so that what is shared can refer to itself, and buffers before their views.
    this.shared = shared.map((node) => (isView(node) ? {} : this.shell(node)));
    for (const [index, node] of shared.entries()) if (isView(node)) this.shared[index] = this.shell(node);
    for (const [index, node] of shared.entries()) this.fill(this.shared[index], node, 0);
  }

  read(node: Json | undefined, depth: number): unknown {
    if (typeof node !== 'object' || node === null) return node;
    if (depth > MAX_NESTING) throw new TickstageError(`it nests deeper than the limit of ${MAX_NESTING} levels.`);
    if (Array.isArray(node) || node.$ === undefined) return this.fill(node, node, depth + 1);
    const { $: tag, v: value, type } = node as Tagged;
    if (tag === 'undefined') return undefined;
    if (tag === 'number' && typeof value === 'string') return Number(value);
    if (tag === 'bigint' && typeof value === 'string' && value.length <= MAX_BIGINT_DIGITS) return BigInt(value);
    if (tag === 'shared' && typeof value === 'number') return this.shared[value] ?? malformed(node);
    if (tag === 'ref' && typeof type === 'string') return new Reference(type, this.read(value, depth + 1));
    return this.fill(this.shell(node), node, depth + 1);
  }

  private shell(node: Json): object {
    if (typeof node !== 'object' || node === null) return malformed(node);
    // What is plain JSON is decoded in place.
    if (Array.isArray(node) || node.$ === undefined) return node;
    if (node.$ === 'object') return {};
    if (node.$ === 'bare') return Object.create(null);
    if (node.$ === 'Map') return new Map();
    if (node.$ === 'Set') return new Set();
    if (node.$ === 'Date') return new Date(0);
    if (node.$ === 'Error') return new Error();
    if (node.$ === 'ArrayBuffer') return new ArrayBuffer(itemsOf(node).length);
    const Type = TYPED_ARRAYS.get((isView(node) ? node.type : node.$) as string) ?? malformed(node);
    if (!isView(node)) return new Type(itemsOf(node).length);
    const [index, offset, length] = itemsOf(node) as number[];
    const buffer = this.shared?.[index];
    return buffer instanceof ArrayBuffer ? new Type(buffer, offset, length) : malformed(node);
  }

  private fill(shell: object, node: Json, depth: number): object {
    if (Array.isArray(node)) {
      for (let i = 0; i < node.length; i++)
        if (typeof node[i] === 'object') (node as unknown[])[i] = this.readInto(shell, node[i], depth);
    } else if (shell === node) {
      const fields = node as Record<string, Json>;
      for (const key in fields) {
        const item = fields[checkKey(key)];
        if (typeof item === 'object') (shell as Record<string, unknown>)[key] = this.readInto(shell, item, depth);
      }
    } else if (!isView(node)) {
      fillBuiltin(
        shell,
        itemsOf(node as Tagged).map((item) => this.readInto(shell, item, depth)),
      );
    }
    return shell;
  }

  private readInto(container: object, node: Json, depth: number): unknown {
    const value = this.read(node, depth);
    if (value instanceof Reference) this.holders.add(container);
    return value;
  }
}

export interface Decoded {
  readonly data: unknown;
  /** Where the `Reference`s are that stand for handles, for `link`. */
  readonly holders: Iterable<object>;
}

/** It uses up its argument. */
export function decode({ data, shared }: Encoded): Decoded {
  const decoder = new Decoder(shared);
  return { data: decoder.read(data, 0), holders: decoder.holders };
}
