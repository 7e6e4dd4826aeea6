import type { Definition } from '../actors/definition.js';
import type { SavedInstance } from '../api/saving.js';
// Only types, and files without inkjs: a game need not have that installed.
import { OPENING } from '../ink/containers.js';
import { type InkState, withoutPosition } from '../ink/saved-state.js';
import { storyParts } from '../ink/story-parts.js';
import type { StoryVars } from '../ink/story-vars.js';
import { succeeds } from './reload-migration.js';

function isInTunnel({ flows }: InkState): boolean {
  return (flows?.DEFAULT_FLOW.callstack.threads.at(-1)?.callstack.length ?? 0) > 1;
}

/**
 * A story in an edited knot goes on from that knot's start, so that its author sees the edit. The load that follows
 * fits its choices, counts and lists to the new script, as it does for any save.
 */
export function migrateStory(
  saved: SavedInstance,
  definition: Definition,
  before: Definition,
  notes: Set<string>,
): void {
  const { script, saves } = storyParts.get(definition) ?? {};
  const vars = saved.vars as StoryVars;
  if (!script || !saves || !vars.state) return;
  const { places } = vars;
  const edited = places.find(([knot, print]) => script.printOf(knot) !== print);
  const description = storyParts.get(before)?.saves.describe([{ id: saved.id, vars }]);
  if (!edited && succeeds(() => saves.fit({ ...vars }, saved.id, description))) return;
  const state: InkState = JSON.parse(vars.state);
  // A tunnel that is entered from nowhere has nowhere to return to, so its caller starts again.
  const [knot] = (isInTunnel(state) ? undefined : edited) ?? places[0] ?? [OPENING];
  const resumeAt = succeeds(() => script.checkKnot(knot)) ? knot : OPENING;
  saved.vars = { ...vars, resumeAt, state: JSON.stringify(withoutPosition(state)) };
  const place = resumeAt === OPENING ? 'its opening' : `the start of the knot "${knot}"`;
  notes.add(`Story "${script.name}" was edited where it stood, so it goes on from ${place}.`);
}
