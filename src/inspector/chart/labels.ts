import { namedTransitions, nameOf } from '../../dom/chart-words.js';
import { ENGINE_ACTIONS, pathOf, type StateNode, type Transition } from '../../inspection/index.js';
import { shorten } from '../words.js';

const MAX_LINE_CHARS = 34;

/** A state's transitions, each with its event and guard cut to fit a chart. */
export function transitionsOf(state: StateNode): { transition: Transition; words: string[] }[] {
  return namedTransitions(state).map(({ transition, words }) => ({
    transition,
    words: words.map((word) => shorten(word, MAX_LINE_CHARS)),
  }));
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
