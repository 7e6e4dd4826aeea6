import { TickstageError } from '../index.js';
import { messageOf } from '../utils/index.js';
import { parseInk } from './ink-json.js';
import { Runtime } from './runtime.js';
import { Script } from './script.js';

/** Damaged JSON, or that of another version of ink, is refused here and not when the story is first spawned. */
export function readSource(name: string, source: string | object): Runtime {
  try {
    const json = typeof source === 'string' ? parseInk(source.trim()) : source;
    const runtime = new Runtime(new Script(name, json));
    runtime.createStory();
    return runtime;
  } catch (cause) {
    throw new TickstageError(
      `The source of story "${name}" is not compiled ink (${messageOf(cause)}). Import the .ink file with the Vite ` +
        'plugin, or export it as JSON from Inky.',
      { cause },
    );
  }
}
