import type { Untyped } from '../../index.js';

export type Command = 'expression' | 'print' | 'endExpression' | 'string' | 'endString' | 'tag' | 'endTag';

/** The numbers of inkjs's `ControlCommand.CommandType`, which it does not export. */
const COMMANDS: Readonly<Record<number, Command>> = {
  0: 'expression',
  1: 'print',
  2: 'endExpression',
  7: 'string',
  8: 'endString',
  24: 'tag',
  25: 'endTag',
};

export function commandOf(token: Untyped): Command | undefined {
  return COMMANDS[token?.commandType];
}
