import { ENGINE_ACTIONS, pathOf, type StateNode, type Transition } from '../../inspection/index.js';
import { preview } from '../previews.js';
import { eventName, shorten } from '../words.js';

const MAX_LINE_CHARS = 34;
/** What JavaScript calls an inline function, after the key that it was written under. */
const NO_NAMES = ['', 'guard', 'actions', 'entry', 'exit'];

/** The name of a guard or action, however it was written. */
function nameOf(code: Transition['guard']): string {
  if (typeof code === 'string') return code;
  if (code.guards) {
    const inner = code.guards.map(nameOf);
    return code.name === 'not' ? `not ${inner}` : inner.join(` ${code.name} `);
  }
  const name: string = code.type ?? code.name;
  if (NO_NAMES.includes(name)) return 'ƒ';
  const hasPlainParams = ['string', 'number', 'boolean'].includes(typeof code.params);
  return name.replace(/^xstate\./, '') + (hasPlainParams ? ` ${preview(code.params)}` : '');
}

/** A state's transitions, each with its event and, if it has one, its guard. */
export function transitionsOf(state: StateNode): { transition: Transition; words: string[] }[] {
  const lists = [...state.transitions, ['always', state.always ?? []] as const];
  return lists.flatMap(([type, list]) =>
    list.map((transition, index) => {
      // The engine guards a bare `*` itself.
      const written = type === '*' ? transition.guard?.guards?.[1] : transition.guard;
      const guard = written ? [`[${nameOf(written)}]`] : index > 0 ? ['[else]'] : [];
      return { transition, words: [eventName(type), ...guard].map((word) => shorten(word, MAX_LINE_CHARS)) };
    }),
  );
}

/** What a state does without being left: its transitions that have no target, and what it invokes. */
export function linesOf(state: StateNode): string[] {
  const stays = transitionsOf(state).filter(({ transition }) => !transition.target?.length);
  return [
    ...stays.map(({ words, transition: { actions } }) =>
      [words.join(' '), actions.map(nameOf).join(', ')].filter(Boolean).join(' / '),
    ),
    ...state.invoke.map(({ src }) => (src.startsWith('xstate.') ? 'invoke' : `invoke ${src}`)),
  ].map((line) => shorten(line, MAX_LINE_CHARS));
}

export function tooltipOf(state: StateNode): string {
  const facts = { entry: state.entry.map(nameOf), exit: state.exit.map(nameOf), tags: state.tags };
  // XState and the engine add actions of their own, for `after` and `during`.
  const hidden = [...ENGINE_ACTIONS, ...(state.after.length > 0 ? ['raise', 'cancel'] : [])];
  const lines = Object.entries(facts).flatMap(([title, names]) => {
    const own = names.filter((name) => !hidden.includes(name));
    return own.length > 0 ? `${title}: ${own.join(', ')}` : [];
  });
  return [`${pathOf(state) || 'the machine'} (${state.type})`, ...lines].join('\n');
}
