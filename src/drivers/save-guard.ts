import { formatPath } from '../base/data.js';
import type { Core } from '../core/core.js';
import { unsavableError } from '../core/saves.js';
import type { Transform } from '../core/transform.js';
import { scan } from '../state/encode.js';

/** How many values a step looks at. A small world is looked at whole after every step, and a large one in turns. */
const VALUES_PER_STEP = 200;

/**
 * In a game with slots, what no save can hold is refused when it first appears, and not by the player's save long
 * after. Timers and child actors are refused as they start; this reports the data.
 */
export function guardSaving(core: Core): void {
  const { clock, runtime, stepper } = core;
  if (clock.code.strict) return;
  clock.code.strict = true;
  const reported = new Set<string>();
  let turns: Iterator<Transform> | undefined;
  let credit = 0;
  const look = (): void => {
    const { refer, capture, shared } = core.saves.references();
    const check = (owner: string, of: string, data: object): void => {
      const { size, problem } = scan(data, refer);
      credit -= size;
      const place = problem && `${formatPath(problem.path)}${of}`;
      const key = `${owner} ${problem?.path.slice(0, 2)}`;
      if (!problem || reported.has(key)) return;
      reported.add(key);
      runtime.faults.report(unsavableError(place as string, problem));
    };
    if (!turns) check('', '', shared());
    turns ??= runtime.population.byId.values();
    while (turns && credit > 0) {
      const { value: me, done } = turns.next();
      if (done) turns = undefined;
      else check(me.kind.name, ` of "${me.kind.name}" ${me.id}`, capture(me));
    }
  };
  stepper.settled.stream.subscribe(() => {
    credit = Math.min(credit, 0) + VALUES_PER_STEP;
    if (credit > 0 && !core.replaying) look();
  });
}
