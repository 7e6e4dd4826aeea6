import { Story } from 'inkjs';
import { messageOf, TickstageError } from '../base/errors.js';
import { parseInk } from '../formats/ink-json.js';
import { Script } from './script.js';

/** Damaged JSON, or that of another version of ink, is refused here and not when the story is first spawned. */
export function readSource(name: string, source: string | object): Script {
  try {
    const json = typeof source === 'string' ? parseInk(source.trim()) : source;
    new Story(json);
    return new Script(name, json);
  } catch (cause) {
    throw new TickstageError(
      `The source of story "${name}" is not compiled ink (${messageOf(cause)}). Import the .ink file with the Vite ` +
        'plugin, or export it as JSON from Inky.',
      { cause },
    );
  }
}
