import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf, TickstageError } from '../base/errors.js';
import type { Command } from './command.js';
import { COMMANDS } from './commands.js';
import { overview, usage } from './help.js';
import { readManifest } from './own-package.js';

const FAILED = 1;
const MISUSED = 2;

function print(text: string): number {
  console.log(text);
  return 0;
}

function refuse(text: string, code: number): number {
  console.error(text);
  return code;
}

function parse(command: Command, args: string[]): Parameters<Command['run']> {
  const options: ParseArgsConfig['options'] = { help: { type: 'boolean', short: 'h' } };
  for (const [name, { value, short }] of Object.entries(command.options)) {
    options[name] = { type: value ? 'string' : 'boolean', ...(short && { short }) };
  }
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const missing = command.positionals.find((name, index) => !name.startsWith('[') && !positionals[index]);
  const extra = command.positionals.at(-1)?.includes('...') ? undefined : positionals[command.positionals.length];
  if (missing && !values.help) throw new Error(`${missing} is missing.`);
  if (extra !== undefined) throw new Error(`"${extra}" is one argument too many. Quote a path that has spaces.`);
  return [positionals, values as Parameters<Command['run']>[1]];
}

/** Runs a command line, and resolves to its exit code: 1 if the command failed, and 2 if the line made no sense. */
export async function run([name = '--help', ...args]: readonly string[]): Promise<number> {
  if (name === 'help' && args.length > 0) return run([args[0], '--help']);
  if (['help', '--help', '-h'].includes(name)) return print(overview());
  if (['--version', '-v'].includes(name)) return print(readManifest().version);
  if (!Object.hasOwn(COMMANDS, name)) return refuse(`tickstage has no command "${name}".\n\n${overview()}`, MISUSED);
  const { command } = await COMMANDS[name].load();
  let parsed: Parameters<Command['run']>;
  try {
    parsed = parse(command, args);
  } catch (error) {
    return refuse(`tickstage ${name}: ${messageOf(error)}\n\n${usage(name, command)}`, MISUSED);
  }
  if (parsed[1].help) return print(usage(name, command));
  try {
    return await command.run(...parsed);
  } catch (error) {
    // The file system's errors name their path and cause. Any other error is a bug, whose stack is worth seeing.
    if (!(error instanceof TickstageError || (error instanceof Error && 'syscall' in error))) throw error;
    return refuse(`tickstage ${name}: ${error.message}`, FAILED);
  }
}
