// The executable imports this file, so it may not import inkjs.
import type { Untyped } from '../../index.js';
import { type Container, containerAt, join, namedIn, nameOf, pathOfChild, resolve } from '../containers.js';
import type { Piece } from './pieces.js';

/** What a compiled container writes, without its logic. */
export type Passage =
  | { readonly type: 'piece'; readonly piece: Piece }
  | { readonly type: 'tag'; readonly text: string; readonly content: readonly Passage[] }
  /** The story may go elsewhere at a `divert`, and may come from elsewhere at a `join`. */
  | { readonly type: 'newline' | 'glue' | 'divert' | 'join' }
  | { readonly type: 'branches'; readonly branches: readonly Passage[][] }
  | { readonly type: 'choice'; readonly content: readonly Passage[] };

/** The bits of a choice's `flg`. */
const HAS_START_TEXT = 0b010;
const HAS_OWN_TEXT = 0b100;

const has = (token: Untyped, key: string): boolean => token instanceof Object && key in token;
const branchOf = (token: Untyped): Container | undefined => (Array.isArray(token) ? token.at(-1)?.b : undefined);

/** The index of the token that closes the one at `start`. */
function endOf(container: Container, start: number): number {
  const opener = container[start];
  let depth = 0;
  for (let at = start; at < container.length; at++) {
    if (container[at] === opener) depth++;
    else if (container[at] === `/${opener}` && --depth === 0) return at;
  }
  return container.length - 1;
}

/** Reads the containers of one compiled story. */
export class PassageReader {
  constructor(private readonly root: Container) {}

  /** A container's own content, and then the bodies of its choices and its gathers. */
  read(container: Container, path: string): Passage[] {
    const inner = namedIn(container).filter(([name]) => name !== 's');
    return [
      ...this.range(container, path, 0, container.length - 1),
      ...inner.flatMap(([name, content]): Passage[] => [{ type: 'divert' }, ...this.read(content, join(path, name))]),
    ];
  }

  range(container: Container, path: string, start: number, end: number): Passage[] {
    const passages: Passage[] = [];
    let strings: Passage[][] = [];
    for (let at = start; at < end; at++) {
      const token = container[at];
      const first = at;
      if (token === 'ev') {
        at = endOf(container, first);
        strings = this.stringsIn(container, path, first, at);
        const tokens = container.slice(first + 1, at);
        if (tokens.some((each) => this.endsLine(each))) passages.push({ type: 'join' });
        passages.push(...expression(tokens));
      } else if (token === '#') {
        at = endOf(container, first);
        const content = this.range(container, path, first + 1, at);
        passages.push({ type: 'tag', text: tagText(content), content });
      } else if (branchOf(token)) {
        while (at + 1 < end && branchOf(container[at + 1])) at++;
        passages.push(this.conditional(container, path, first, at));
      } else if (has(token, '*')) {
        const count = [HAS_START_TEXT, HAS_OWN_TEXT].filter((flag) => token.flg & flag).length;
        passages.push({ type: 'choice', content: strings.slice(0, count).flat() });
      } else passages.push(...this.token(token, pathOfChild(path, container, at)));
    }
    return passages;
  }

  private token(token: Untyped, path: string): Passage[] {
    if (token === '\n') return [{ type: 'newline' }];
    if (token === '<>') return [{ type: 'glue' }];
    if (['end', 'done', '~ret', '->->'].includes(token)) return [{ type: 'divert' }];
    if (typeof token === 'string') return token.startsWith('^') ? [{ type: 'piece', piece: token.slice(1) }] : [];
    if (Array.isArray(token)) {
      if (token.includes('visit')) return [this.sequence(token, path)];
      const isGather = nameOf(token)?.startsWith('$') === false;
      return [...(isGather ? [{ type: 'join' } as const] : []), ...this.read(token, path)];
    }
    if (has(token, '->t->')) return [{ type: 'join' }];
    if (!has(token, '->') || token['->'] === '$r') return [];
    // The words before a choice's brackets are kept once, and both the offer and the body go there and back.
    const target = resolve(path, token['->']);
    const shared = target.endsWith('.s') ? containerAt(this.root, target) : undefined;
    return shared?.at(-2)?.['->'] === '$r' ? this.read(shared, target) : [{ type: token.c ? 'join' : 'divert' }];
  }

  /** Whether the token calls a function that always writes several lines, and so ends its caller's. */
  private endsLine(token: Untyped): boolean {
    const called = has(token, 'f()') && !token.var ? containerAt(this.root, token['f()']) : undefined;
    const written = called?.filter(
      (each) => each === '\n' || each === '<>' || (typeof each === 'string' && /^\^\s*\S/.test(each)),
    );
    return /t\n+t/.test(written?.map((each) => (each[0] === '^' ? 't' : each)).join('') ?? '');
  }

  private stringsIn(container: Container, path: string, start: number, end: number): Passage[][] {
    const strings: Passage[][] = [];
    for (let at = start; at < end; at++) {
      if (container[at] !== 'str') continue;
      const first = at + 1;
      at = endOf(container, at);
      strings.push(this.range(container, path, first, at));
    }
    return strings;
  }

  /** The last token of a branch only leads back. */
  private branch(content: Container, path: string): Passage[] {
    return this.range(content, path, 0, content.length - 2);
  }

  private conditional(container: Container, path: string, first: number, last: number): Passage {
    const tests: Container[] = container.slice(first, last + 1);
    const branches = tests.map((test, i) => this.branch(branchOf(test) as Container, join(join(path, first + i), 'b')));
    const hasElse = !tests.at(-1)?.at(-2).c;
    return { type: 'branches', branches: hasElse ? branches : [...branches, []] };
  }

  private sequence(container: Container, path: string): Passage {
    return {
      type: 'branches',
      branches: namedIn(container).map(([name, each]) => this.branch(each, join(path, name))),
    };
  }
}

function expression(tokens: Untyped[]): Passage[] {
  if (tokens.at(-1) === 'out') {
    const name = tokens.length === 2 ? (tokens[0]?.['VAR?'] ?? '') : '';
    return [{ type: 'piece', piece: { name, pieces: [], value: '' } }];
  }
  // A function may write lines of its own.
  return tokens.at(-1) === 'pop' && has(tokens.at(-2), 'f()') ? [{ type: 'join' }] : [];
}

/** What varies in a tag is written as `{NAME}` or `{…}`. */
function tagText(passages: readonly Passage[]): string {
  const texts = passages.map((passage) => {
    if (passage.type !== 'piece') return passage.type === 'branches' ? '{…}' : '';
    return typeof passage.piece === 'string' ? passage.piece : `{${passage.piece.name || '…'}}`;
  });
  return texts.join('').trim();
}
