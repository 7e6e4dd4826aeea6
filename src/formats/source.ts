import { TickstageError } from '../index.js';
import { messageOf } from '../utils/index.js';
import { MAX_FILE_BYTES } from './limits.js';

type Content = string | ArrayBuffer | Uint8Array | Response;

/** How a loader gets its files, and what it calls the result. */
export interface LoadOptions<Address extends string | URL = string | URL> {
  /**
   * Gives a file's text, bytes or Response: `fetch` by default. It is called with strings if the loader was given a
   * string, and with URLs if it was given a URL, so Node's `readFile` fits either way.
   */
  readonly read?: (file: Address) => Content | Promise<Content>;
  /** The room's name, or the first part of each sprite's. By default the file's name without its extension. */
  readonly name?: string;
}

const MAX_SHOWN_ADDRESS_CHARS = 300;
/** Two letters at least, for `C:` is a drive. */
const SCHEME = /^[a-z][a-z\d+.-]+:/i;
const ROOT = /^(\/|[a-z]:\/)/i;

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

function joinPaths(file: string, reference: string): string {
  if (ROOT.test(reference)) return reference;
  const parts = file.split('/').slice(0, -1);
  for (const part of reference.split('/')) {
    if (part === '..' && !['..', '.', ''].includes(parts.at(-1) ?? '')) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function unescaped(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/** A file that a loader reads. It finds the files that it refers to, and puts its name on errors. */
export class Source {
  private constructor(
    readonly address: string,
    /** In a URL, `#`, `?` and `%` mean something. In a path they are letters. */
    private readonly isUrl: boolean,
    private readonly fetchContent: (address: string) => Content | Promise<Content>,
    private readonly referrer?: Source,
  ) {}

  static of<Address extends string | URL>(file: Address, { read }: LoadOptions<Address>): Source {
    if (typeof file !== 'string' && !(file instanceof URL)) {
      throw new TickstageError(`The file to load must be a string or a URL, not ${String(file)}.`);
    }
    const address = withSlashes(String(file));
    return new Source(address, !read || SCHEME.test(address), (next) =>
      read ? read((file instanceof URL ? new URL(next) : next) as Address) : fetch(next),
    );
  }

  /** Its name without folder or extension. */
  get stem(): string {
    return this.path.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
  }

  /** The file that a path written in this one leads to. */
  sibling(written: string): Source {
    const { address, isUrl, fetchContent } = this;
    if (SCHEME.test(written)) return new Source(written, true, fetchContent, this);
    if (!isUrl) return new Source(joinPaths(address, withSlashes(written)), false, fetchContent, this);
    const reference = withSlashes(written).replace(/[^/]+/g, encodeURIComponent);
    const joined = URL.canParse(reference, address)
      ? new URL(reference, address).href
      : joinPaths(address.replace(/[?#].*/, ''), reference);
    return new Source(joined, true, fetchContent, this);
  }

  async bytes(): Promise<Uint8Array> {
    let bytes: Uint8Array;
    try {
      const content = await this.fetchContent(this.address);
      if (content === undefined || content === null) throw new Error(`"read" gave ${content}`);
      const response = content instanceof Response ? content : new Response(content as BodyInit);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      bytes = new Uint8Array(await response.arrayBuffer());
    } catch (cause) {
      const place = this.referrer ? `named in ${this.referrer.label}` : '';
      this.fail(place, `it could not be read: ${messageOf(cause)}`, cause);
    }
    if (bytes.length > MAX_FILE_BYTES) this.fail('', `it has ${bytes.length} bytes; the limit is ${MAX_FILE_BYTES}`);
    return bytes;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  fail(place: string, problem: string, cause?: unknown): never {
    const sentence = /[.?]$/.test(problem) ? problem : `${problem}.`;
    throw new TickstageError(`${this.label}${place && `, ${place}`}: ${sentence}`, cause ? { cause } : undefined);
  }

  private get path(): string {
    return this.isUrl ? unescaped(this.address.replace(/[?#].*/, '')) : this.address;
  }

  private get label(): string {
    return this.path.slice(0, MAX_SHOWN_ADDRESS_CHARS);
  }
}
