import type { Untyped } from '../index.js';
import { getOrMake } from '../utils/index.js';
import { containerAt, join, knotOf, OPENING } from './containers.js';
import { type Description, readKnot } from './description.js';
import { KnotEdit, type Position } from './knot-edit.js';
import {
  COUNTS,
  type Flow,
  type Frame,
  type InkState,
  type Memory,
  type PendingChoice,
  type Thread,
  threadsOf,
  type Values,
  valuesOf,
} from './saved-state.js';
import type { Place, Script } from './script.js';

const nameOfKnot = (path: string): string => (knotOf(path) === OPENING ? 'its opening' : `the knot "${knotOf(path)}"`);

/** Rewrites a saved state, in place, for a script that may have been edited since. */
export class StateFitter {
  /** What could not be placed, each as the rest of a sentence that begins with the story's name. */
  readonly problems: string[] = [];
  /** The indexes, in the menu that the player saw, of the choices that are gone. */
  readonly removedChoices: number[] = [];
  private readonly edits = new Map<string, KnotEdit | undefined>();

  constructor(
    private readonly script: Script,
    private readonly knots: Description['knots'],
    private readonly places: readonly Place[],
    /** False if the writer has said where a story goes on that has lost its line. */
    private readonly findsRewrites: boolean,
  ) {}

  fit(state: InkState, extra: Memory): void {
    if (state.flows) this.fitFlow(state.flows.DEFAULT_FLOW);
    for (const { callstack } of threadsOf(state)) for (const frame of callstack) this.fitTemporaries(frame);
    this.fitDiverts(state.evalStack, () => true);
    for (const values of [...valuesOf(state), extra.variablesState]) Object.values(values).forEach(this.fitList, this);
    for (const memory of [state, extra]) {
      this.fitDiverts(memory.variablesState, (name) => this.script.globals.has(name));
      for (const counts of COUNTS) memory[counts] = this.fitCounts(memory[counts]);
    }
  }

  /** Undefined for a knot that is not known to have changed. */
  private editOf(path: string): KnotEdit | undefined {
    const knot = knotOf(path);
    return getOrMake(this.edits, knot, () => {
      const saved = this.knots.find(({ name }) => name === knot);
      const print = saved?.print ?? this.places.find(([name]) => name === knot)?.[1];
      if (print === undefined || print === this.script.printOf(knot)) return undefined;
      return new KnotEdit(this.script, knot, saved && readKnot(saved));
    });
  }

  private fitCounts(counts: Record<string, number>): Record<string, number> {
    const entries = Object.entries(counts).flatMap(([path, count]) => {
      const edit = this.editOf(path);
      const now = edit ? edit.container(path) : path;
      if (now !== undefined) return [[now, count]];
      if (edit?.isAmbiguous(path))
        this.problems.push(`has used a choice in ${nameOfKnot(path)} that cannot be told from others with its text`);
      return [];
    });
    return Object.fromEntries(entries);
  }

  /** Items are kept by name, and take their present numbers. */
  private fitList(value: Untyped): void {
    if (!value.list) return;
    const { lists } = this.script;
    const items = Object.keys(value.list).map((item) => item.split('.'));
    const origins: string[] = value.origins ?? [...new Set(items.map(([list]) => list))];
    const kept = items.filter(([list, item]) => Object.hasOwn(lists[list] ?? {}, item));
    value.list = Object.fromEntries(kept.map(([list, item]) => [`${list}.${item}`, lists[list][item]]));
    if (kept.length === 0 && origins.length > 0) value.origins = origins.filter((list) => Object.hasOwn(lists, list));
  }

  private fitDiverts(values: Values, isUsed: (name: string) => boolean): void {
    for (const [name, { '^->': path }] of Object.entries(values)) {
      if (path === undefined || name === '$r') continue;
      const edit = this.editOf(path);
      const now = edit ? edit.container(path) : containerAt(this.script.root, path) && path;
      if (now !== undefined) values[name] = { '^->': now };
      else {
        if (isUsed(name)) this.problems.push(`holds in "${name}" a divert to "${path}", which is gone`);
        // A global falls back to its first value, should the story resume elsewhere.
        if (!Array.isArray(values)) delete values[name];
      }
    }
  }

  private fitTemporaries({ temp, cPath }: Frame): void {
    if (!temp) return;
    // ink keeps the temporaries of knots that it has left.
    const lines = cPath === undefined ? [] : (this.script.outline(knotOf(cPath))?.names.values() ?? []);
    const used = new Set([...lines].flatMap((names) => names.used));
    this.fitDiverts(temp, (name) => used.has(name));
    // `$r` is the label that ink returns to from the text of a choice.
    const [, container, index, label] = /^(.*?)(?:\.(\d+))?\.(\$r\d)$/.exec(temp.$r?.['^->'] ?? '') ?? [];
    const edit = container === undefined ? undefined : this.editOf(container);
    if (!edit) return;
    const offer = index === undefined ? undefined : edit.token(container, Number(index));
    const now = offer ? join(offer.cPath, offer.idx) : edit.container(container);
    if (now === undefined) delete temp.$r;
    else temp.$r = { '^->': join(now, label) };
  }

  private fitFlow(flow: Flow): void {
    const { threads } = flow.callstack;
    const running = threads.at(-1)?.callstack.at(-1);
    for (const thread of threads) {
      for (const frame of thread.callstack) this.fitFrame(frame, frame === running ? 'next' : 'token');
      // ink sets it again before it reads it.
      const previous = thread.previousContentObject;
      if (previous !== undefined && this.editOf(previous)) delete thread.previousContentObject;
    }
    const menu = flow.currentChoices.filter((choice) => !choice.isInvisibleDefault);
    flow.currentChoices = flow.currentChoices.filter((choice) => {
      if (this.fitChoice(choice, flow.choiceThreads?.[choice.originalThreadIndex] as Thread)) return true;
      delete flow.choiceThreads?.[choice.originalThreadIndex];
      if (!choice.isInvisibleDefault) this.removedChoices.push(menu.indexOf(choice));
      return false;
    });
    if (running?.cPath === undefined && menu.length > 0 && this.removedChoices.length === menu.length) {
      const [{ text, targetPath }] = menu;
      this.problems.push(`was saved in ${nameOfKnot(targetPath)}, at the choice "${text}", which cannot be found now`);
    }
  }

  private fitFrame(frame: Frame, way: 'next' | 'token'): void {
    const { cPath, idx = 0 } = frame;
    const edit = cPath === undefined ? undefined : this.editOf(cPath);
    if (cPath === undefined || !edit) return;
    const position = edit[way](cPath, idx) ?? (way === 'next' && this.findsRewrites && edit.startOfRewrite(cPath, idx));
    if (position) this.move(frame, position, edit);
    else
      this.problems.push(
        `was saved in ${nameOfKnot(cPath)}, which has been edited since, at a line that cannot be found now`,
      );
  }

  private move(frame: Frame, { cPath, idx, line }: Position, edit: KnotEdit): void {
    Object.assign(frame, { cPath, idx });
    const unset = edit.newTemporaries(line).find((name) => !Object.hasOwn(frame.temp ?? {}, name));
    if (unset) this.problems.push(`was saved in ${nameOfKnot(cPath)}, past the line that now sets "${unset}"`);
  }

  /** Returns false if the choice is gone. */
  private fitChoice(choice: PendingChoice, thread: Thread): boolean {
    const edit = this.editOf(choice.targetPath);
    if (edit) {
      const found = edit.choice(choice.targetPath);
      if (!found) return false;
      choice.targetPath = found.target;
      choice.originalChoicePath = join(found.offer.cPath, found.offer.idx);
      this.move(thread.callstack.at(-1) as Frame, found.offer, edit);
    }
    // It tells ink which containers the choice enters anew, and so counts.
    const previous = thread.previousContentObject;
    if (previous !== undefined && this.editOf(previous)) thread.previousContentObject = choice.originalChoicePath;
    for (const frame of thread.callstack.slice(0, -1)) this.fitFrame(frame, 'token');
    return true;
  }
}
