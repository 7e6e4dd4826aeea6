/** What keys and pads can ask of a menu. */
export type Command = 'up' | 'down' | 'left' | 'right' | 'first' | 'last' | 'select' | 'back';

const CODES: Record<Command, string> = {
  up: 'ArrowUp KeyW PadUp PadLeftStickUp',
  down: 'ArrowDown KeyS PadDown PadLeftStickDown',
  left: 'ArrowLeft KeyA PadLeft PadLeftStickLeft',
  right: 'ArrowRight KeyD PadRight PadLeftStickRight',
  first: 'Home',
  last: 'End',
  select: 'Enter NumpadEnter Space PadA',
  back: 'Escape PadB',
};

export function commandFor(code: string): Command | undefined {
  return (Object.keys(CODES) as Command[]).find((command) => CODES[command].split(' ').includes(code));
}

/** Whether holding it down does it again. */
export function repeats(command: Command | undefined): boolean {
  return command === 'up' || command === 'down' || command === 'left' || command === 'right';
}

export const ENABLED = ':is([data-control], .menu-close):not([aria-disabled])';

/** Where a command takes the highlight. Up and down go round, and keep their column where they can. */
export function neighbour(panel: HTMLElement, from: Element | null, command: Command): HTMLElement | undefined {
  const rows = [...panel.querySelectorAll('.menu-row, .menu-footer')]
    .map((row) => [...row.querySelectorAll<HTMLElement>(ENABLED)])
    .filter((row) => row.length > 0);
  const at = rows.findIndex((row) => row.includes(from as HTMLElement));
  if (command === 'last') return rows.at(-1)?.[0];
  if (at < 0 || command === 'first') return rows[0]?.[0];
  const column = rows[at].indexOf(from as HTMLElement);
  if (command === 'left' || command === 'right') {
    const isForward = (command === 'right') !== (getComputedStyle(panel).direction === 'rtl');
    return rows[at][column + (isForward ? 1 : -1)];
  }
  const row = rows.at((at + (command === 'down' ? 1 : -1)) % rows.length) as HTMLElement[];
  return row[column] ?? row.at(-1);
}

/** Moves a slider or a choice by one, as the player's own hand would. False for any other element. */
export function adjust(element: Element | null, by: 1 | -1): boolean {
  if (element instanceof HTMLInputElement) element.stepUp(getComputedStyle(element).direction === 'rtl' ? -by : by);
  else if (element instanceof HTMLSelectElement)
    element.selectedIndex = (element.selectedIndex + by + element.length) % element.length;
  else return false;
  element.dispatchEvent(new Event('input', { bubbles: true }));
  return true;
}
