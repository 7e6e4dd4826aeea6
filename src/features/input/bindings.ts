import { toArray } from '../../base/collections.js';
import { TickstageError } from '../../base/errors.js';

/** The codes that press the pointer. */
export const POINTER_CODES = ['MouseLeft', 'Touch'];

/** What people write from habit, and the code that they mean. */
const MEANT = new Map([
  ...['Left', 'Right', 'Up', 'Down'].map((way): [string, string] => [way.toLowerCase(), `Arrow${way}`]),
  ...['Shift', 'Control', 'Alt', 'Meta'].map((key): [string, string] => [key.toLowerCase(), `${key}Left`]),
  ['ctrl', 'ControlLeft'],
  ['esc', 'Escape'],
  ['return', 'Enter'],
  ['spacebar', 'Space'],
  [' ', 'Space'],
]);

/** Any name can be a code, for on-screen buttons have their own. Only those that look like a slip are refused. */
export function checkCodes(action: string, codes: string | readonly string[]): string[] {
  return toArray(codes).map((code) => {
    if (typeof code !== 'string' || code === '')
      throw new TickstageError(`The codes of action "${action}" must be strings.`);
    const capitalised = code[0].toUpperCase() + code.slice(1);
    const single = /^[a-z]$/i.test(code) ? `Key${capitalised}` : /^\d$/.test(code) ? `Digit${code}` : undefined;
    const meant = MEANT.get(code.toLowerCase()) ?? single ?? capitalised;
    if (meant === code) return code;
    throw new TickstageError(
      `Action "${action}" is bound to "${code}", which no device sends. Did you mean "${meant}"?`,
    );
  });
}

/** Refuses an action's name where one of its codes is meant. A name with a capital can be a code as well. */
export function checkIsCode(action: string, codes: readonly string[]): void {
  if (!/^[a-z]/.test(action)) return;
  const example = codes.length > 0 ? `, such as "${codes[0]}"` : '';
  throw new TickstageError(`"${action}" is an action, but press, release and tap take one of its codes${example}.`);
}
