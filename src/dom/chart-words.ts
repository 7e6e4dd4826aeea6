// What the inspector and the explorer's report call the parts of a statechart.

/** A guard or an action: a name, a function, or an object with a `type`. */
// biome-ignore lint/suspicious/noExplicitAny: XState gives these many forms.
type Code = any;

interface State<T> {
  readonly transitions: ReadonlyMap<string, T[]>;
  readonly always?: T[];
}

/** An event as its author would name it, without XState's prefixes and ids. */
export function eventName(type: string): string {
  const delay = /^xstate\.after\.(\d+(?:\.\d+)?(?: steps?)?|[^.]+)\./.exec(type)?.[1];
  if (delay) return `after ${delay}${Number.isNaN(Number(delay)) ? '' : ' ms'}`;
  if (type.startsWith('xstate.done.state.')) return 'done';
  const child = /^xstate\.(done|error|snapshot)\.(?:actor\.)?(.*)/.exec(type);
  // An `invoke` without an id is numbered, and named after its state.
  if (child) return /^\d+\./.test(child[2]) ? child[1] : `${child[1]}: ${child[2]}`;
  return type;
}

/** What JavaScript calls an inline function, after the key that it was written under. */
const NO_NAMES = ['', 'guard', 'actions', 'entry', 'exit'];

/** The name of a guard or action, however it was written. */
export function nameOf(code: Code): string {
  if (typeof code === 'string') return code;
  if (code.guards) {
    const inner = code.guards.map(nameOf);
    return code.name === 'not' ? `not ${inner}` : inner.join(` ${code.name} `);
  }
  const name: string = code.type ?? code.name;
  if (NO_NAMES.includes(name)) return 'ƒ';
  const hasPlainParams = ['string', 'number', 'boolean'].includes(typeof code.params);
  const params =
    typeof code.params === 'number' && Math.abs(code.params) >= 0.001 ? Number(code.params.toFixed(3)) : code.params;
  return name.replace(/^xstate\./, '') + (hasPlainParams ? ` ${JSON.stringify(params)}` : '');
}

/** A state's transitions, each with its event and, if it has one, its guard. */
export function namedTransitions<T extends { guard?: Code }>(state: State<T>): { transition: T; words: string[] }[] {
  const lists = [...state.transitions, ['always', state.always ?? []] as const];
  return lists.flatMap(([type, list]) =>
    list.map((transition, index) => {
      // The engine guards a bare `*` itself.
      const written = type === '*' ? transition.guard?.guards?.[1] : transition.guard;
      const guard = written ? [`[${nameOf(written)}]`] : index > 0 ? ['[else]'] : [];
      return { transition, words: [eventName(type), ...guard] };
    }),
  );
}
