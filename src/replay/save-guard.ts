import { formatPath } from '../base/data.js';
import type { GameInstance } from '../game/instance/instance.js';
import { InstanceCapturer } from '../game/instance/saved-instance.js';
import { unsavableError } from '../game/saving/capture.js';
import { referTo } from '../game/saving/references.js';
import type { World } from '../game/world.js';
import { scan } from '../save/encode.js';

/** How many values a step looks at. A small world is looked at whole after every step, and a large one in turns. */
const VALUES_PER_STEP = 200;

/**
 * In a game with slots, what no save can hold is refused when it first appears, and not by the player's save long
 * after. Timers and child actors are refused as they start; this reports the data.
 */
export function guardSaving(world: World): void {
  const { clock, runtime, stepper } = world;
  if (clock.code.strict) return;
  clock.code.strict = true;
  const reported = new Set<string>();
  let turns: Iterator<GameInstance> | undefined;
  let credit = 0;
  const look = (): void => {
    const capturer = new InstanceCapturer(world, 'carry');
    const refer = referTo(world, capturer);
    const check = (owner: string, of: string, data: object): void => {
      const { size, problem } = scan(data, refer);
      credit -= size;
      const place = problem && `${formatPath(problem.path)}${of}`;
      const key = `${owner} ${problem?.path.slice(0, 2)}`;
      if (!problem || reported.has(key)) return;
      reported.add(key);
      runtime.faults.report(unsavableError(place as string, problem));
    };
    if (!turns) check('', '', { globals: { ...world.globals } });
    turns ??= runtime.population.byId.values();
    while (turns && credit > 0) {
      const { value: me, done } = turns.next();
      if (done) turns = undefined;
      else check(me.kind.name, ` of "${me.kind.name}" ${me.id}`, capturer.capture(me));
    }
  };
  stepper.settled.stream.subscribe(() => {
    credit = Math.min(credit, 0) + VALUES_PER_STEP;
    if (credit > 0 && !world.replaying) look();
  });
}
