import type { Command } from './command.js';

/** A row of the table of subcommands. Its code is imported only when it is asked for. */
export interface Entry {
  readonly summary: string;
  load(): Promise<{ command: Command }>;
}

/** The subcommands, in the order of the help. */
export const COMMANDS: Readonly<Record<string, Entry>> = {
  new: { summary: 'Makes a new game in a folder, installs it and starts it', load: () => import('./new.js') },
  explore: {
    summary: 'Plays a game by itself, and reports faults, dead ends and what it never reached',
    load: () => import('./explore.js'),
  },
  lines: {
    summary: "Prints an ink story's lines as a gettext file, or merges them into one",
    load: () => import('./lines.js'),
  },
  serve: {
    summary: 'Runs the server for matches over the network, with the module GAME as referee',
    load: () => import('./serve.js'),
  },
};
