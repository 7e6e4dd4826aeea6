import { EMPTY, filter, merge, type Observable, of, switchMap, take, tap } from 'rxjs';
import { Definition } from '../actors/definition.js';
import type { Entity } from '../actors/entity.js';
import type { AnyEvent } from '../api/game-types.js';
import type { Instance } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import { onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { OPENING, Script } from './script.js';
import type { InkStoryOptions } from './story.js';
import { FRESH_VARS, type StoryVars, Teller } from './teller.js';

export type Me = Instance<StoryVars>;

const WAIT_OVER = { type: 'ink.waitOver' };
const WAIT_ID = 'ink.wait';

function eventsOf(instance: Instance): Observable<AnyEvent> {
  return (instance as unknown as Entity).events$;
}

/** Listens for what the story is waiting for. It follows from `vars` alone, so it can start again after a load. */
function awaited(me: Me): Observable<unknown> {
  const { until, from = me } = me.vars.wait ?? {};
  if (typeof until !== 'string') return EMPTY;
  const heard = until.startsWith('tag.')
    ? me.game.tag$(until.slice('tag.'.length))
    : eventsOf(from).pipe(
        tap({ complete: () => me.sendLater(WAIT_OVER, 1, 'steps', { id: WAIT_ID }) }),
        filter(({ type }) => type === until),
      );
  return (heard as Observable<unknown>).pipe(
    take(1),
    tap(() => me.send(WAIT_OVER)),
  );
}

/** An object whose behaviour is an ink story. Everything that moves it on is an event, so a recording journals it. */
export class StoryDefinition extends Definition {
  constructor(
    readonly script: Script,
    readonly tellerOf: (me: Me) => Teller,
    { persistent, runsWhilePaused }: InkStoryOptions,
  ) {
    const moving =
      (move: (teller: Teller, event: AnyEvent) => void, status?: StoryVars['status']) => (me: Me, event: AnyEvent) => {
        if (status !== undefined && me.vars.status !== status) return;
        const before = me.vars.wait;
        me.cancel(WAIT_ID);
        move(tellerOf(me), event);
        const { wait } = me.vars;
        if (typeof wait?.until === 'number') me.sendLater(WAIT_OVER, wait.until, 'steps', { id: WAIT_ID });
        if (wait !== before) me.send({ type: 'ink.waitChanged' });
      };
    super({
      name: script.name,
      persistent,
      runsWhilePaused,
      vars: FRESH_VARS,
      on: {
        create: moving((teller) => teller.begin()),
        'ink.advance': moving((teller) => teller.run(), 'line'),
        'ink.choose': moving((teller, { index }) => teller.choose(index), 'choice'),
        'ink.goto': moving((teller, { knot }) => teller.goto(knot)),
        'ink.set': (me: Me, { name, value }: AnyEvent) => tellerOf(me).write(name, value),
        [WAIT_OVER.type]: moving((teller) => teller.run(), 'waiting'),
      },
      streams(me: Me) {
        if (me.vars.resumeAt !== null) me.send({ type: 'ink.goto', knot: me.vars.resumeAt });
        const changes = eventsOf(me).pipe(filter(({ type }) => type === 'ink.waitChanged'));
        return [merge(changes, of(null)).pipe(switchMap(() => awaited(me)))];
      },
    });
  }

  override checkSaved(vars: object): void {
    const { places, resumeAt } = vars as StoryVars;
    if (resumeAt === null) this.script.checkPlaces(places);
    else if (resumeAt !== OPENING) this.script.checkKnot(resumeAt);
  }
}

/** Makes an ink story an ordinary object: spawn it, and it shows its first line. `storyOf` reads and drives it. */
export function defineInkStory(options: InkStoryOptions): ObjectDefinition {
  onlyKeys(options, ['name', 'source', 'commands', 'persistent', 'runsWhilePaused'], 'defineInkStory');
  for (const [name, command] of Object.entries(options.commands ?? {})) {
    if (typeof command !== 'function')
      throw new TickstageError(`Command "${name}" of story "${options.name}" must be a function.`);
  }
  const script = new Script(options.name, options.source);
  const tellers = new WeakMap<Me, Teller>();
  const tellerOf = (me: Me): Teller => {
    const teller = tellers.get(me) ?? new Teller(me, script, options.commands);
    tellers.set(me, teller);
    return teller;
  };
  return new StoryDefinition(script, tellerOf, options);
}
