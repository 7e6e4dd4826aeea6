// Leans on the internals of inkjs, as runtime.ts does.
import type { Story } from 'inkjs';
import type { Untyped } from '../../index.js';
import { variablesOf } from '../runtime-state.js';
import type { SavedGiven } from '../saved-state.js';
import { commandOf } from './control-commands.js';

/**
 * Follows the strings that the game has given to a story, such as the player's name, through its variables and
 * expressions. They are never taken for terms or speakers. ink passes values by reference, so each is known by identity.
 */
export class GivenTexts {
  private readonly values = new WeakSet<object>();

  /** `commands` are those whose results count. */
  constructor(
    private readonly ink: Story,
    commands: readonly string[],
  ) {
    const { PerformLogicAndFlowControl } = ink;
    ink.PerformLogicAndFlowControl = (token: Untyped) => {
      const { state } = ink;
      const written = state.outputStream.length;
      const derives = token?.isExternal ? commands.includes(token.targetPathString) : this.takesGiven(token);
      const result = PerformLogicAndFlowControl.call(ink, token);
      if (!derives) return result;
      const made = commandOf(token) === 'print' ? state.outputStream.slice(written) : state.evaluationStack.slice(-1);
      for (const value of made) this.add(value);
      return result;
    };
  }

  add(value: Untyped): void {
    if (typeof value?.value === 'string') this.values.add(value);
  }

  has(value: Untyped): boolean {
    return this.values.has(value);
  }

  capture(): SavedGiven | undefined {
    const held = this.held();
    const texts = new Set(held.filter(([, each]) => this.has(each)).map(([, { value }]) => value));
    const namesakes = held.filter(([, each]) => texts.has(each.value) && !this.has(each));
    return texts.size > 0 ? { texts: [...texts], except: namesakes.map(([place]) => place) } : undefined;
  }

  restore({ texts, except }: SavedGiven): void {
    for (const [place, each] of this.held()) if (texts.includes(each.value) && !except.includes(place)) this.add(each);
  }

  /** Every value in the story's state, with the place that it is in. */
  private held(): [place: string, value: Untyped][] {
    const scopes = [...variablesOf(this.ink), this.ink.state.evaluationStack];
    return scopes.flatMap((values, scope) =>
      Array.from(values.entries(), ([name, value]: Untyped): [string, Untyped] => [`${scope} ${name}`, value]),
    );
  }

  private takesGiven(token: Untyped): boolean {
    const { evaluationStack, outputStream } = this.ink.state;
    const command = commandOf(token);
    if (command === 'endString') {
      const start = outputStream.findLastIndex((each) => commandOf(each) === 'string');
      return outputStream.slice(start).some(this.has, this);
    }
    const operands = command === 'print' ? 1 : token?.numberOfParameters;
    return operands > 0 && evaluationStack.slice(-operands).some(this.has, this);
  }
}
