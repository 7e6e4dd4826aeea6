import type { Command } from './command.js';
import { COMMANDS } from './commands.js';

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

/** The help of the executable as a whole. */
export function overview(): string {
  return [
    'Usage: tickstage COMMAND [options]',
    columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
    '"tickstage COMMAND --help" explains a command, and "tickstage --version" prints the version.',
  ].join('\n\n');
}

/** The help of one subcommand. */
export function usage(name: string, { positionals, options }: Command): string {
  const rows = Object.entries(options).map(
    ([long, { short, value, help }]) =>
      [`${short ? `-${short}, ` : ''}--${long}${value ? ` ${value}` : ''}`, help] as const,
  );
  return [
    `Usage: ${['tickstage', name, ...positionals].join(' ')} [options]`,
    `${COMMANDS[name].summary}.`,
    columns([...rows, ['-h, --help', 'Prints this help']]),
  ].join('\n\n');
}
