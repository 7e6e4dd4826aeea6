import type { Definition } from '../actors/definition.js';
import type { SavedInstance } from '../api/saving.js';
// Only types, and a file without inkjs: a game need not have that installed.
import type { StoryDefinition } from '../ink/define-story.js';
import type { StoryVars } from '../ink/ink-runner.js';
import { OPENING } from '../ink/script.js';
import { succeeds } from './mending.js';

function isInTunnel(state: string): boolean {
  const { flows, currentFlowName } = JSON.parse(state);
  return flows[currentFlowName].callstack.threads.at(-1).callstack.length > 1;
}

/** A story in an edited knot goes on from that knot's start. */
export function mendStory(saved: SavedInstance, definition: Definition, notes: Set<string>): void {
  const { script } = definition as Partial<StoryDefinition>;
  const { places = [], state } = saved.vars as StoryVars;
  const edited = script && places.find((place) => !succeeds(() => script.checkPlaces([place])));
  if (!script || !edited) return;
  // A tunnel that is entered from nowhere has nowhere to return to, so its caller starts again.
  const [knot] = isInTunnel(state) ? places[0] : edited;
  const resumeAt = succeeds(() => script.checkKnot(knot)) ? knot : OPENING;
  saved.vars = { ...saved.vars, resumeAt };
  const place = resumeAt === OPENING ? 'its opening' : `the start of the knot "${knot}"`;
  notes.add(`Story "${script.name}" was edited where it stood, so it goes on from ${place}.`);
}
