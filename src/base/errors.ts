interface TickstageErrorOptions extends ErrorOptions {
  code?: string;
  /** What to do about it. It is appended to the message as it is. */
  advice?: string;
}

/** Every error that the engine raises about a game's code, data or files. */
export class TickstageError extends Error {
  override name = 'TickstageError';
  /** Names the kind of error, where a program may want to tell it from others. Messages can change; codes do not. */
  declare readonly code?: string;
  /** @internal The message without its advice, if it has any. */
  declare readonly problem?: string;

  constructor(message = '', options: TickstageErrorOptions = {}) {
    super(message + (options.advice ?? ''), options);
    if (options.code) this.code = options.code;
    if (options.advice) Object.defineProperty(this, 'problem', { value: message });
  }
}

/** Edits that turn `a` into `b`, where swapping two neighbours counts as one. */
export function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

const MAX_NAME_CHARS = 100;
const MAX_LISTED_NAMES = 8;

/** A sentence to append to an error: the nearest known name, or else a few of them. */
export function suggest(name: unknown, known: Iterable<string>): string {
  const wanted = String(name).slice(0, MAX_NAME_CHARS).toLowerCase();
  const names = [...known];
  let nearest: string | undefined;
  let least = Math.max(2, wanted.length / 2) + 1;
  for (const candidate of names) {
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  if (names.length === 0) return '';
  const listed = names.slice(0, MAX_LISTED_NAMES).map((each) => `"${each}"`);
  return ` Known: ${listed.join(', ')}${names.length > listed.length ? ', …' : '.'}`;
}

/** The message of an error, or anything else that was thrown as text. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
