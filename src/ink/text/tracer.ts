// Leans on the internals of inkjs, as runtime.ts does.
import type { Story } from 'inkjs';
import type { Untyped } from '../../index.js';
import { tagValue } from '../tags.js';
import { type Command, commandOf } from './control-commands.js';
import type { GivenTexts } from './given-texts.js';
import { GIVEN_SPEAKER, isGiven, type Piece, type Trace, textOf } from './pieces.js';

type Step =
  | { type: Exclude<Command, 'print'> }
  | { type: 'text'; text: string; token: object }
  | { type: 'print'; name: string; value: string; isGiven: boolean }
  /** A choice's text is the first `strings` strings of the expression before it. */
  | { type: 'choice'; text: string; strings: number };

interface Frame {
  readonly type?: Command;
  readonly pieces: Piece[];
  readonly strings: Piece[][];
}

/** The variable that a `print` prints, if its expression is no more than that. */
function nameBefore(token: Untyped): string {
  const { content } = token.parent;
  const at = content.indexOf(token);
  const variable = content[at - 1];
  return commandOf(content[at - 2]) === 'expression' && 'pathForCount' in variable ? (variable.name ?? '') : '';
}

function stepOf(ink: Story, token: Untyped, given: GivenTexts): Step | undefined {
  if (token?.isNewline === false && !ink.state.inExpressionEvaluation)
    return { type: 'text', text: token.value, token };
  const type = commandOf(token);
  if (type !== 'print') return type && ({ type } as Step);
  const top: Untyped = ink.state.evaluationStack.at(-1);
  // A function that returns nothing leaves an object without a value.
  return { type, name: nameBefore(token), value: top && 'value' in top ? top.toString() : '', isGiven: given.has(top) };
}

/** ink drops the spaces at the end of what a function writes. */
function trimEnd(pieces: Piece[]): Piece[] {
  const last = pieces.at(-1);
  if (typeof last !== 'string') return pieces;
  const text = last.replace(/[ \t]+$/, '');
  return text === '' ? trimEnd(pieces.slice(0, -1)) : [...pieces.slice(0, -1), text];
}

function assemble(steps: readonly Step[]): Trace {
  const line: Frame = { pieces: [], strings: [] };
  const offers: Trace['offers'] = [];
  const open: Frame[] = [];
  let closed = line;
  const top = (): Frame => open.at(-1) ?? line;
  for (const step of steps) {
    switch (step.type) {
      case 'expression':
      case 'string':
      case 'tag':
        open.push({ type: step.type, pieces: [], strings: [] });
        break;
      case 'text':
        top().pieces.push(step.text);
        break;
      case 'print':
        top().pieces.push({
          name: step.name,
          pieces: trimEnd(open.at(-1)?.pieces.splice(0) ?? []),
          value: step.value,
          ...(step.isGiven && { isGiven: true }),
        });
        break;
      case 'choice':
        offers.push({ text: step.text, pieces: closed.strings.slice(0, step.strings).flat() });
        break;
      default:
        closed = open.pop() ?? { pieces: [], strings: [] };
        if (step.type === 'endString') top().strings.push(closed.pieces);
        else if (step.type === 'endExpression') top().pieces.push(...closed.pieces);
        else if (closed.pieces.some(isGiven) && tagValue([textOf(closed.pieces)], 'speaker') !== undefined)
          (open.findLast(({ type }) => type === 'string') ?? line).pieces.push(GIVEN_SPEAKER);
    }
  }
  // A line can end inside a function, whose expression is then still open.
  return { pieces: [line, ...open].flatMap(({ pieces }) => pieces), offers };
}

/**
 * Watches a story write, to tell the script's own words from what variables print. It changes nothing in the story,
 * whose state is hashed.
 */
export class Tracer {
  private steps: Step[] = [];

  constructor(ink: Story, given: GivenTexts) {
    const { PerformLogicAndFlowControl, ProcessChoice, StateSnapshot, RestoreStateSnapshot } = ink;
    let stepsAtSnapshot = 0;
    ink.PerformLogicAndFlowControl = (token) => {
      const step = stepOf(ink, token, given);
      if (step) this.steps.push(step);
      return PerformLogicAndFlowControl.call(ink, token);
    };
    ink.ProcessChoice = (point) => {
      const choice = ProcessChoice.call(ink, point);
      const strings = Number(point.hasStartContent) + Number(point.hasChoiceOnlyContent);
      if (choice && !choice.isInvisibleDefault) this.steps.push({ type: 'choice', text: choice.text, strings });
      return choice;
    };
    // ink reads on past the end of a line to look for glue, and then goes back.
    ink.StateSnapshot = () => {
      stepsAtSnapshot = this.steps.length;
      StateSnapshot.call(ink);
    };
    ink.RestoreStateSnapshot = () => {
      this.steps.splice(stepsAtSnapshot);
      RestoreStateSnapshot.call(ink);
    };
  }

  /** The paths in the script of the texts that `take` will give. */
  paths(): string[] {
    return this.steps.flatMap((step) => (step.type === 'text' ? String((step.token as Untyped).path) : []));
  }

  /** What was written since the last call. */
  take(): Trace {
    return assemble(this.steps.splice(0));
  }
}
