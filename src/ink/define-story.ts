import { filter, startWith, switchMap } from 'rxjs';
import { type AnyEvent, defineObject, type Gfx, type ObjectDefinition, TickstageError } from '../index.js';
import { checkKeys, suggest } from '../utils/index.js';
import { checkCommands } from './commands.js';
import { InkRunner } from './ink-runner.js';
import { readSource } from './source.js';
import { Director } from './stage/direct.js';
import { drawStage } from './stage/draw-stage.js';
import { type StageSettings, stageSettings } from './stage/options.js';
import type { InkStoryOptions } from './story.js';
import { type StoryParts, storyParts } from './story-parts.js';
import { StorySaves } from './story-saves.js';
import { FRESH_VARS, type Me, type StoryVars } from './story-vars.js';
import { awaited, cancelWaitTimer, endWait, endWaitIn, WAIT_OVER } from './waits.js';

const WAIT_CHANGED = { type: 'ink.waitChanged' };

/** Everything that moves a story on is an event, so a recording journals it. */
function defineStoryObject(
  { script, saves, runnerOf }: StoryParts,
  { persistent, runsWhilePaused }: InkStoryOptions,
  stage: StageSettings | undefined,
): ObjectDefinition {
  const moving =
    (move: (runner: InkRunner, event: AnyEvent) => void, onlyAt?: StoryVars['status']) => (me: Me, event: AnyEvent) => {
      const { status, resumeAt, wait: before } = me.vars;
      // A story that lost its place in a load resumes at the first event that would move it on.
      const resumes = onlyAt !== undefined && resumeAt !== null;
      if (onlyAt !== undefined && status !== onlyAt && !resumes) return;
      // In a match it comes late, and another player may have answered that line or those choices first.
      if (event.player !== undefined && (event.turn ?? me.vars.turn) !== me.vars.turn) return;
      cancelWaitTimer(me);
      if (resumes) runnerOf(me).goto(resumeAt);
      else move(runnerOf(me), event);
      const { wait } = me.vars;
      if (typeof wait?.until === 'number') endWaitIn(me, wait.until);
      if (wait !== before) me.send(WAIT_CHANGED);
    };
  return defineObject({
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
      ...(stage && {
        drawGuiBegin: ({ vars, game }: Me, gfx: Gfx) => vars.stage && drawStage(gfx, game, vars.stage, stage),
      }),
    },
    streams(me: Me) {
      const { resumeAt, status, wait } = me.vars;
      // A story that waits for nothing was saved after a fault, and tries that line again.
      if (resumeAt !== null || (status === 'waiting' && wait === null)) endWait(me);
      return [
        me.events$.pipe(
          filter(({ type }) => type === WAIT_CHANGED.type),
          startWith(WAIT_CHANGED),
          switchMap(() => awaited(me, me.vars.wait)),
        ),
      ];
    },
    describeSaved: (instances) => saves.describe(instances),
    checkSaved: (vars, id, description) => saves.fit(vars as StoryVars, id, description),
  });
}

function checkTerms(story: string, terms: readonly string[], names: readonly string[]): void {
  const what = `The "terms" of story "${story}" must be a list of its variables and commands`;
  if (!Array.isArray(terms)) throw new TickstageError(`${what}.`);
  for (const term of terms)
    if (!names.includes(term)) throw new TickstageError(`${what}, and "${term}" is none.${suggest(term, names)}`);
}

/** Makes an ink story an ordinary object: spawn it, and it shows its first line. `storyOf` reads and drives it. */
export function defineInkStory(options: InkStoryOptions): ObjectDefinition {
  checkKeys(
    options,
    ['name', 'source', 'commands', 'terms', 'markup', 'stage', 'persistent', 'runsWhilePaused'],
    'defineInkStory',
  );
  const { name, source, commands = {}, terms = [] } = options;
  const runtime = readSource(name, source);
  const { script } = runtime;
  const saves = new StorySaves(script);
  checkCommands(script, commands);
  checkTerms(name, terms, [...script.globals, ...Object.keys(commands)]);
  const stage = options.stage ? stageSettings(name, options.stage) : undefined;
  const director = stage && new Director(name, stage, script.root);
  const runners = new WeakMap<Me, InkRunner>();
  const runnerOf = (me: Me): InkRunner => {
    const runner = runners.get(me) ?? new InkRunner(me, runtime, saves, commands, director, terms);
    runners.set(me, runner);
    return runner;
  };
  const parts = { script, saves, markup: options.markup ?? false, runnerOf };
  const object = defineStoryObject(parts, options, stage);
  storyParts.set(object, parts);
  return object;
}
