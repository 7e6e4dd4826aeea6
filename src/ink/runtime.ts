// With ink-values.ts and runtime-state.ts, all that leans on the internals of inkjs.
import { Story } from 'inkjs';
import { TickstageError, type Untyped } from '../index.js';
import { messageOf } from '../utils/index.js';
import { calculate } from './arithmetic.js';
import { type Container, containerAt, knotOf, OPENING } from './containers.js';
import { disguiseFloat, fromInk, ListValue, revealFloat, toInk } from './ink-values.js';
import type { Script } from './script.js';

/** The bits of a container's `#f`. */
const FLAGS = { visitCounts: 1, turnIndices: 2, atStartOnly: 4 } as const;

function flagsOf(container: Container | undefined): number {
  return container?.at(-1)?.['#f'] ?? 0;
}

function copyOf(container: Container): Container {
  return JSON.parse(JSON.stringify(container), function (this: unknown, _key, token) {
    return Array.isArray(this) ? disguiseFloat(token) : token;
  });
}

function revealFloats(container: Untyped): void {
  container.content.forEach((token: Untyped, index: number) => {
    if (token.content) revealFloats(token);
    else container.content[index] = Object.assign(revealFloat(token), { parent: container });
  });
  for (const inner of container.namedOnlyContent?.values() ?? []) revealFloats(inner);
}

/** Runs an operator on numbers, and says whether it did. */
function runArithmetic(ink: Story, { name, numberOfParameters }: Untyped): boolean {
  const stack = ink.state.evaluationStack;
  const operands = stack.slice(-numberOfParameters).map(fromInk);
  if (operands.length < numberOfParameters || !operands.every((operand) => operand !== undefined)) return false;
  try {
    const result = calculate(name, operands);
    if (result !== undefined) stack.splice(-numberOfParameters, numberOfParameters, toInk(result));
    return result !== undefined;
  } catch (cause) {
    throw new TickstageError(`${messageOf(cause)}, in ${knotOf(ink.state.currentPathString ?? '')}.`, { cause });
  }
}

/** Makes inkjs stories of one script. They compute as ink's reference runtime does, and count every visit. */
export class Runtime {
  private readonly json: Record<string, unknown>;
  /** The flags that were added to the script's own, by path. */
  private readonly added = new Map<string, number>();

  constructor(readonly script: Script) {
    const root = copyOf(script.root);
    this.json = { ...script.json, root };
    for (const knot of script.knots) {
      if (knot !== OPENING) this.count(root, knot, 0);
      for (const { kind, path } of script.outline(knot)?.parts ?? []) {
        if (kind === 'stitch') this.count(root, path, 0);
        else if (kind === 'choice' || kind === 'gather') this.count(root, path, FLAGS.atStartOnly);
      }
    }
  }

  /** Whether a count is kept only because a later version of the script may read it. */
  isExtra(counts: 'visitCounts' | 'turnIndices', path: string): boolean {
    return ((this.added.get(path) ?? 0) & FLAGS[counts]) !== 0;
  }

  createStory(): Story {
    const ink = new Story(this.json);
    revealFloats(ink.mainContentContainer);
    const perform = ink.PerformLogicAndFlowControl.bind(ink);
    ink.PerformLogicAndFlowControl = (token: Untyped) => {
      const stack: Untyped[] = ink.state.evaluationStack;
      // Assigning an empty list changes its origins in place. A save would not know who else holds that list.
      if (token?.isNewDeclaration !== undefined && stack.at(-1) instanceof ListValue)
        stack.push(new ListValue(stack.pop().value));
      return (token?.numberOfParameters > 0 && runArithmetic(ink, token)) || perform(token);
    };
    // The constructor has set the globals without the above.
    ink.ResetState();
    return ink;
  }

  private count(root: Container, path: string, mode: number): void {
    const container = containerAt(root, path) as Container;
    const own = flagsOf(container);
    const parent = containerAt(this.script.root, path.split('.').slice(0, -1).join('.'));
    // ink would count each loop back to this gather as a visit to the one that it opens, too.
    if (own === 0 && flagsOf(parent) & FLAGS.atStartOnly && parent?.[0] === containerAt(this.script.root, path)) return;
    const flags = own | mode | FLAGS.visitCounts | FLAGS.turnIndices;
    container[container.length - 1] = { ...container.at(-1), '#f': flags };
    this.added.set(path, flags & ~own);
  }
}
