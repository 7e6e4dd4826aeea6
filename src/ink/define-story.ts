import { filter, startWith, switchMap } from 'rxjs';
import { Definition } from '../actors/definition.js';
import type { AnyEvent } from '../api/game-types.js';
import type { ObjectDefinition } from '../api/object.js';
import { onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { checkCommands } from './commands.js';
import { FRESH_VARS, InkRunner, type Me, type StoryVars } from './ink-runner.js';
import type { Script } from './script.js';
import { readSource } from './source.js';
import type { InkStoryOptions } from './story.js';
import { StorySaves } from './story-saves.js';
import { awaited, cancelWaitTimer, endWait, endWaitIn, eventsOf, WAIT_OVER } from './waits.js';

const WAIT_CHANGED = { type: 'ink.waitChanged' };

/** An object whose behaviour is an ink story. Everything that moves it on is an event, so a recording journals it. */
export class StoryDefinition extends Definition {
  constructor(
    readonly script: Script,
    readonly saves: StorySaves,
    readonly runnerOf: (me: Me) => InkRunner,
    { persistent, runsWhilePaused }: InkStoryOptions,
  ) {
    const moving =
      (move: (runner: InkRunner, event: AnyEvent) => void, onlyAt?: StoryVars['status']) =>
      (me: Me, event: AnyEvent) => {
        const { status, resumeAt, wait: before } = me.vars;
        // A story that lost its place in a load resumes at the first event that would move it on.
        const resumes = onlyAt !== undefined && resumeAt !== null;
        if (onlyAt !== undefined && status !== onlyAt && !resumes) return;
        cancelWaitTimer(me);
        if (resumes) runnerOf(me).goto(resumeAt);
        else move(runnerOf(me), event);
        const { wait } = me.vars;
        if (typeof wait?.until === 'number') endWaitIn(me, wait.until);
        if (wait !== before) me.send(WAIT_CHANGED);
      };
    super({
      name: script.name,
      persistent,
      runsWhilePaused,
      vars: FRESH_VARS,
      on: {
        create: moving((runner) => runner.begin()),
        'ink.advance': moving((runner) => runner.run(), 'line'),
        'ink.choose': moving((runner, { index }) => runner.choose(index), 'choice'),
        'ink.goto': moving((runner, { knot }) => runner.goto(knot)),
        'ink.set': (me: Me, { name, value }: AnyEvent) => runnerOf(me).write(name, value),
        [WAIT_OVER.type]: moving((runner) => runner.run(), 'waiting'),
      },
      streams(me: Me) {
        const { resumeAt, status, wait } = me.vars;
        // A story that waits for nothing was saved after a fault, and tries that line again.
        if (resumeAt !== null || (status === 'waiting' && wait === null)) endWait(me);
        return [
          eventsOf(me).pipe(
            filter(({ type }) => type === WAIT_CHANGED.type),
            startWith(WAIT_CHANGED),
            switchMap(() => awaited(me, me.vars.wait)),
          ),
        ];
      },
    });
  }

  override describeSaved(instances: readonly { readonly id: number; readonly vars: object }[]): unknown {
    return this.saves.describe(instances as readonly Me[]);
  }

  override checkSaved(vars: object, id: number, description: unknown): void {
    this.saves.fit(vars as StoryVars, id, description);
  }
}

export function checkStory(object: ObjectDefinition, user: string): StoryDefinition {
  if (object instanceof StoryDefinition) return object;
  throw new TickstageError(`${user} needs the result of defineInkStory, but got "${object?.name}".`);
}

/** Makes an ink story an ordinary object: spawn it, and it shows its first line. `storyOf` reads and drives it. */
export function defineInkStory(options: InkStoryOptions): ObjectDefinition {
  onlyKeys(options, ['name', 'source', 'commands', 'persistent', 'runsWhilePaused'], 'defineInkStory');
  const { name, source, commands = {} } = options;
  const runtime = readSource(name, source);
  const { script } = runtime;
  const saves = new StorySaves(script);
  checkCommands(script, commands);
  const runners = new WeakMap<Me, InkRunner>();
  const runnerOf = (me: Me): InkRunner => {
    const runner = runners.get(me) ?? new InkRunner(me, runtime, saves, commands);
    runners.set(me, runner);
    return runner;
  };
  return new StoryDefinition(script, saves, runnerOf, options);
}
