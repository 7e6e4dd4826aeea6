import { InkList, type Story } from 'inkjs';
import { TickstageError, type Untyped } from '../index.js';
import { type Commands, outcomeOf } from './commands.js';
import { knotOf, OPENING } from './containers.js';
import { openingPaths, storyListeners } from './listeners.js';
import type { Runtime } from './runtime.js';
import { readState, writeState } from './runtime-state.js';
import { type InkState, withoutPosition } from './saved-state.js';
import { fingerprint } from './script.js';
import type { Director } from './stage/direct.js';
import { EMPTY_STAGE } from './stage/state.js';
import type { InkText, InkWait } from './story.js';
import type { StorySaves } from './story-saves.js';
import { type Me, NO_TEXT, type StoryVars } from './story-vars.js';
import { GivenTexts } from './text/given-texts.js';
import { NO_SOURCES, type Sources, sourcesOfChoices, withChoice, withLine, withTrace } from './text/sources.js';
import { Tracer } from './text/tracer.js';

const BACKLOG_LENGTH = 200;
/** inkjs's `ErrorType.Error`, which it does not export. */
const INK_ERROR = 2;
/** ink only warns when a divert's target is gone, and goes on from somewhere near. */
const LOST_TARGET = /Failed to find content at path/;
/** A story that takes more steps than this to reach a line is in a loop, and would freeze the page. */
const MAX_INK_STEPS = 1_000_000;

/** A list becomes the names of its items, and a divert the name of its target. */
function plain(value: unknown): unknown {
  if (value instanceof InkList) return value.orderedItems.map(({ Key }) => Key.itemName);
  return value instanceof Object ? String(value) : value;
}

/** Runs one instance's story. */
export class InkRunner {
  private ink: Story | undefined;
  /** What `ink` holds. A load or a rewind gives the instance other `vars`. */
  private loaded: { vars: StoryVars; text: string; state: InkState } | undefined;
  private tracer: Tracer | undefined;
  private given: GivenTexts | undefined;
  private running = false;
  private inkSteps = 0;
  private wait: InkWait | null = null;
  /** The start of a line in which a command made the story wait. inkjs would clear it on the next Continue. */
  private unfinished: Story['state']['outputStream'] = [];

  constructor(
    private readonly me: Me,
    private readonly runtime: Runtime,
    private readonly saves: StorySaves,
    private readonly commands: Commands,
    private readonly director: Director | undefined,
    private readonly terms: readonly string[],
  ) {}

  get variableNames(): string[] {
    return Object.keys(this.current().variablesState);
  }

  begin(): void {
    this.ink = this.createStory();
    this.loaded = undefined;
    this.ink.state.storySeed = this.me.game.random.int(1_000_000_000);
    this.keep({});
    this.director?.check(this.me.game);
    this.run();
  }

  read(name: string): Untyped {
    return plain(this.current().variablesState.$(name)) ?? undefined;
  }

  isListOrDivert(name: string): boolean {
    return this.current().variablesState.$(name) instanceof Object;
  }

  write(name: string, value: Untyped): void {
    const { variablesState } = this.current();
    variablesState.$(name, value);
    if (!this.terms.includes(name)) this.given?.add(variablesState.GetVariableWithName(name));
    if (!this.running) this.keep({});
  }

  goto(path: string): void {
    if (this.running) throw new TickstageError('A command cannot call goto. Return a value, and divert on it in ink.');
    const ink = this.current();
    // A story that is being resumed stands at its opening already.
    if (path !== OPENING) {
      this.runtime.script.checkKnot(path);
      ink.ChoosePathString(path);
    }
    const changes = { wait: null, resumeAt: null, line: '', tags: [], lineId: '', prompt: NO_TEXT };
    this.keep(changes, { ...NO_SOURCES, logged: this.sources.logged });
    this.run();
  }

  choose(index: number): void {
    storyListeners.get(this.me.game)?.chose(this.me, this.current().currentChoices[index]?.sourcePath, index);
    this.current().ChooseChoiceIndex(index);
    const { choices } = this.me.vars;
    const sources = withChoice(this.sources, sourcesOfChoices(this.sources, choices)[index], BACKLOG_LENGTH);
    this.keep({ backlog: this.logged(choices[index], true) }, sources);
    this.run();
  }

  /** Goes on to the next line, wait, set of choices or end. */
  run(): void {
    const { me } = this;
    const ink = this.current();
    this.wait = null;
    const extra = this.saves.extraOf(me.vars);
    const midLine = extra.midLine || me.vars.wait !== null;
    this.saves.setExtra(me.vars, { ...extra, midLine });
    this.unfinished = midLine ? [...ink.state.outputStream] : [];
    Object.assign(me.vars, { status: 'waiting', choices: [], wait: null });
    const { text, tags } = this.gather(ink);
    const listener = storyListeners.get(me.game);
    const isOpening = me.vars.turn === 0;
    const paths = listener || isOpening ? (this.tracer as Tracer).paths() : [];
    if (isOpening) openingPaths.set(me, paths);
    const sources = withTrace(this.sources, (this.tracer as Tracer).take());
    const turn = me.vars.turn + 1;
    if (this.wait) {
      // Tags above the command act now, so that a scene can change before a wait.
      this.keep({ wait: this.wait, ...this.staged(tags) }, sources);
    } else if (text !== '' || tags.length > 0) {
      const line = { text: text.replace(/\n$/, ''), tags };
      const lineId = `${knotOf(ink.state.previousPathString ?? '')}:${fingerprint(line.text)}`;
      const changes: Partial<StoryVars> = {
        status: 'line',
        line: line.text,
        tags,
        lineId,
        turn,
        prompt: line.text === '' ? me.vars.prompt : { ...line },
        backlog: this.logged(line, false),
        ...this.staged(tags),
      };
      this.keep(changes, withLine(sources, line.text, BACKLOG_LENGTH));
      me.game.broadcast(`${this.runtime.script.name}.line`, me, line);
    } else {
      const choices = ink.currentChoices.map((choice) => ({ text: choice.text, tags: choice.tags ?? [] }));
      // A story that is over keeps no position, so its save loads after any edit.
      if (choices.length === 0) ink.ResetCallstack();
      this.keep({ status: choices.length > 0 ? 'choice' : 'done', choices, turn }, { ...sources, unfinished: [] });
    }
    listener?.ran(me, paths);
  }

  private staged(tags: readonly string[]): Pick<StoryVars, 'stage'> {
    const { vars, game } = this.me;
    const stage = this.director?.after(vars.stage ?? EMPTY_STAGE, tags, game) ?? EMPTY_STAGE;
    return stage === EMPTY_STAGE ? {} : { stage };
  }

  private get sources(): Sources {
    return this.saves.extraOf(this.me.vars).sources ?? NO_SOURCES;
  }

  private createStory(): Story {
    const { me, commands } = this;
    const ink = this.runtime.createStory();
    this.given = new GivenTexts(
      ink,
      Object.keys(commands).filter((name) => !this.terms.includes(name)),
    );
    this.tracer = new Tracer(ink, this.given);
    ink.allowExternalFunctionFallbacks = true;
    ink.onError = (message, type) => {
      if (type === INK_ERROR || LOST_TARGET.test(message)) throw new TickstageError(message);
    };
    for (const [name, command] of Object.entries(commands)) {
      // `false` keeps it out of ink's lookahead, which would run it before its line is shown, and then again.
      ink.BindExternalFunctionGeneral(
        name,
        (args: unknown[]) => this.take(name, command(me.game, ...args.map(plain))),
        false,
      );
    }
    // A step that returns true ends the Continue, so a wait stops the story right after its command.
    const step = ink.ContinueSingleStep.bind(ink);
    ink.ContinueSingleStep = () => {
      if (++this.inkSteps > MAX_INK_STEPS)
        throw new TickstageError(`ink loops without reaching a line, in ${knotOf(ink.state.currentPathString ?? '')}.`);
      if (this.unfinished.length > 0) ink.state.ResetOutput(this.unfinished.splice(0));
      return step() || this.wait !== null;
    };
    return ink;
  }

  private gather(ink: Story): InkText {
    this.running = true;
    this.inkSteps = 0;
    // Setting the globals, as a load may, is no part of a line.
    this.tracer?.take();
    try {
      while (ink.canContinue) {
        const line = { text: ink.Continue() ?? '', tags: ink.currentTags ?? [] };
        if (this.wait || line.text !== '' || line.tags.length > 0) return line;
      }
      return NO_TEXT;
    } catch (error) {
      // inkjs has stopped in the middle of a step, which loading a state does not undo.
      this.ink = undefined;
      throw error;
    } finally {
      this.running = false;
    }
  }

  private take(command: string, result: unknown): unknown {
    const { value = null, wait = null } = outcomeOf(command, result);
    this.wait = wait;
    return value;
  }

  private logged(entry: InkText, chosen: boolean): StoryVars['backlog'] {
    return [...this.me.vars.backlog.slice(1 - BACKLOG_LENGTH), { ...entry, chosen }];
  }

  /** The inkjs story, brought up to date with `vars`. */
  private current(): Story {
    const { vars } = this.me;
    if (this.ink && (this.running || (this.loaded?.vars === vars && this.loaded.text === vars.state))) return this.ink;
    if (!this.ink || vars.state === '') this.ink = this.createStory();
    this.loaded = undefined;
    if (vars.state === '') return this.ink;
    const extra = this.saves.extraOf(vars);
    readState(this.ink, vars.state, extra);
    if (extra.given) this.given?.restore(extra.given);
    this.loaded = { vars, text: vars.state, state: JSON.parse(vars.state) };
    return this.ink;
  }

  /** Writes the inkjs story to `vars`, with other changes. */
  private keep(changes: Partial<StoryVars>, sources: Sources = this.sources): void {
    const { vars } = this.me;
    const { state, extra } = writeState(this.ink as Story, this.runtime, this.loaded?.state);
    // Setting a variable gives no position to a story that is due to resume.
    const resumes = { ...vars, ...changes }.resumeAt !== null;
    const text = JSON.stringify(resumes ? withoutPosition(state) : state);
    this.loaded = { vars, text, state };
    const given = this.given?.capture();
    this.saves.setExtra(vars, { ...extra, sources, ...(given && { given }) });
    Object.assign(vars, changes, { state: text, places: this.runtime.script.placesOf(text) });
  }
}
