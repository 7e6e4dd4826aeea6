import { InkList, Story } from 'inkjs';
import type { Untyped } from '../api/game-types.js';
import type { Instance } from '../api/instance.js';
import { TickstageError } from '../base/errors.js';
import { writeInk } from '../formats/ink-json.js';
import { type Commands, outcomeOf } from './commands.js';
import { fingerprint, knotOf, OPENING, type Script } from './script.js';
import type { InkStory, InkText, InkWait } from './story.js';

/** All that a story is, as data. inkjs is only a cache of `state`. */
export interface StoryVars
  extends Pick<InkStory, 'status' | 'line' | 'tags' | 'lineId' | 'turn' | 'choices' | 'backlog'> {
  /** The last line with words since a goto: what the box shows beside choices. */
  readonly prompt: InkText;
  /** ink's own state, as JSON. */
  readonly state: string;
  readonly places: readonly (readonly [knot: string, print: string])[];
  readonly wait: InkWait | null;
  /** Set by a migration. */
  readonly resumeAt: string | null;
}

export type Me = Instance<StoryVars>;

const NO_TEXT: InkText = { text: '', tags: [] };
export const FRESH_VARS: StoryVars = {
  ...{ status: 'done', line: '', tags: [], lineId: '', turn: 0, choices: [], backlog: [] },
  ...{ prompt: NO_TEXT, state: '', places: [], wait: null, resumeAt: null },
};
const BACKLOG_LENGTH = 200;
/** inkjs's `ErrorType.Error`, which it does not export. */
const INK_ERROR = 2;
/** ink only warns when a divert's target is gone, and goes on from somewhere near. */
const LOST_TARGET = /Failed to find content at path/;
/** Seconds of work. A story that takes more to reach a line is in a loop, and would freeze the page. */
const MAX_INK_STEPS = 1_000_000;

/** A list becomes the names of its items, and a divert the name of its target. */
function plain(value: unknown): unknown {
  if (value instanceof InkList) return value.orderedItems.map(({ Key }) => Key.itemName);
  return value instanceof Object ? String(value) : value;
}

/** Runs one instance's story. */
export class InkRunner {
  private readonly ink: Story;
  private loaded = '';
  private running = false;
  private inkSteps = 0;
  private wait: InkWait | null = null;
  /** What ink had put out of a line when a command made it wait. Each Continue would clear it. */
  private unfinished: Story['state']['outputStream'] = [];

  constructor(
    private readonly me: Me,
    private readonly script: Script,
    commands: Commands,
  ) {
    const ink = new Story(script.json);
    this.ink = ink;
    ink.allowExternalFunctionFallbacks = true;
    ink.onError = (message, type) => {
      if (type === INK_ERROR || LOST_TARGET.test(message)) throw new TickstageError(message);
    };
    for (const [name, command] of Object.entries(commands)) {
      // Not safe for ink's look ahead, which would run it before its line is shown, and then again.
      ink.BindExternalFunctionGeneral(
        name,
        (args: unknown[]) => this.take(name, command(me.game, ...args.map(plain))),
        false,
      );
    }
    // ink ends a Continue when a step says so, which lets a wait stop it at the very command.
    const step = ink.ContinueSingleStep.bind(ink);
    ink.ContinueSingleStep = () => {
      if (++this.inkSteps > MAX_INK_STEPS)
        throw new TickstageError(`ink loops without reaching a line, in ${knotOf(ink.state.currentPathString ?? '')}.`);
      if (this.unfinished.length > 0) ink.state.ResetOutput(this.unfinished.splice(0));
      return step() || this.wait !== null;
    };
  }

  get variableNames(): string[] {
    return Object.keys(this.current().variablesState);
  }

  begin(): void {
    this.ink.state.storySeed = this.me.game.random.int(1_000_000_000);
    this.run();
  }

  read(name: string): Untyped {
    return plain(this.current().variablesState.$(name)) ?? undefined;
  }

  isListOrDivert(name: string): boolean {
    return this.current().variablesState.$(name) instanceof Object;
  }

  write(name: string, value: Untyped): void {
    this.current().variablesState.$(name, value);
    if (!this.running) this.keep({});
  }

  goto(path: string): void {
    if (this.running) throw new TickstageError('A command cannot call goto. Return a value, and divert on it in ink.');
    const ink = this.current();
    // A story that is being resumed stands at its opening already.
    if (path !== OPENING) {
      this.script.checkKnot(path);
      ink.ChoosePathString(path);
    }
    this.keep({ wait: null, resumeAt: null, line: '', tags: [], lineId: '', prompt: NO_TEXT });
    this.run();
  }

  choose(index: number): void {
    this.current().ChooseChoiceIndex(index);
    this.keep({ backlog: this.logged(this.me.vars.choices[index], true) });
    this.run();
  }

  /** Goes on to the next line, wait, set of choices or end. */
  run(): void {
    const { me } = this;
    const ink = this.current();
    this.wait = null;
    this.unfinished = me.vars.wait ? [...ink.state.outputStream] : [];
    this.keep({ status: 'waiting', choices: [], wait: null });
    const { text, tags } = this.gather(ink);
    const turn = me.vars.turn + 1;
    if (this.wait) {
      this.keep({ wait: this.wait });
    } else if (text !== '' || tags.length > 0) {
      const line = { text: text.replace(/\n$/, ''), tags };
      const lineId = `${knotOf(ink.state.previousPathString ?? '')}:${fingerprint(line.text)}`;
      this.keep({
        status: 'line',
        line: line.text,
        tags,
        lineId,
        turn,
        prompt: line.text === '' ? me.vars.prompt : { ...line },
        backlog: this.logged(line, false),
      });
      me.game.broadcast(`${this.script.name}.line`, me, line);
    } else {
      const choices = ink.currentChoices.map((choice) => ({ text: choice.text, tags: choice.tags ?? [] }));
      // A story that is over is in no knot, so no edit can spoil its save.
      if (choices.length === 0) ink.ResetCallstack();
      this.keep({ status: choices.length > 0 ? 'choice' : 'done', choices, turn });
    }
  }

  private gather(ink: Story): InkText {
    this.running = true;
    this.inkSteps = 0;
    try {
      while (ink.canContinue) {
        const line = { text: ink.Continue() ?? '', tags: ink.currentTags ?? [] };
        if (this.wait || line.text !== '' || line.tags.length > 0) return line;
      }
      return NO_TEXT;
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

  /** After a load or rewind, inkjs catches up with the data. */
  private current(): Story {
    const { state, resumeAt } = this.me.vars;
    if (state === this.loaded || this.running) return this.ink;
    const saved = JSON.parse(state);
    if (resumeAt !== null) {
      // The saved place may be gone, so only variables and counts are taken over.
      const { flows, currentFlowName } = JSON.parse(new Story(this.script.json).state.ToJson());
      Object.assign(saved, { flows, currentFlowName, evalStack: [], currentDivertTarget: undefined });
    }
    this.ink.state.LoadJsonObj(saved);
    this.loaded = state;
    return this.ink;
  }

  private keep(changes: Partial<StoryVars>): void {
    this.loaded = writeInk((writer) => this.ink.state.WriteJson(writer));
    Object.assign(this.me.vars, changes, { state: this.loaded, places: this.script.placesOf(this.loaded) });
  }
}
