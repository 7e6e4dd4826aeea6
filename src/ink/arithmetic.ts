// ink's reference runtime, in C#, computes with 32-bit integers and floats. inkjs uses JavaScript's numbers: it rounds
// quotients down, divides by zero, and takes any whole result for an integer.
import { maths, TickstageError } from '../index.js';

export interface InkNumber {
  readonly value: number;
  readonly isFloat: boolean;
}

type Operations<Result> = Readonly<Record<string, ((x: number, y: number) => Result) | undefined>>;

const ARITHMETIC: Operations<number> = {
  '+': (x, y) => x + y,
  '-': (x, y) => x - y,
  '*': (x, y) => x * y,
  '/': (x, y) => x / y,
  '%': (x, y) => x % y,
  _: (x) => -x,
  MIN: Math.min,
  MAX: Math.max,
  POW: maths.pow,
  FLOOR: Math.floor,
  CEILING: Math.ceil,
  INT: Math.trunc,
  FLOAT: (x) => x,
};

const COMPARISONS: Operations<boolean> = {
  '==': (x, y) => x === y,
  '!=': (x, y) => x !== y,
  '<': (x, y) => x < y,
  '>': (x, y) => x > y,
  '<=': (x, y) => x <= y,
  '>=': (x, y) => x >= y,
};

/** The shortest decimal that stands for the same 32-bit float, so that 0.1 + 0.2 prints as 0.3. */
function toFloat(value: number): InkNumber {
  const single = Math.fround(value);
  let shortest = single;
  for (let digits = 9; digits > 0 && !Number.isSafeInteger(single); digits--) {
    const rounded = Number(single.toPrecision(digits));
    if (Math.fround(rounded) === single) shortest = rounded;
  }
  return { value: shortest, isFloat: true };
}

/** The result of one of ink's operators or functions on numbers. Undefined for those that inkjs gets right. */
export function calculate(operator: string, operands: readonly InkNumber[]): InkNumber | boolean | undefined {
  const hasFloat = operands.some(({ isFloat }) => isFloat);
  const [x, y = 0] = operands.map(({ value }) => (hasFloat ? Math.fround(value) : value));
  const result = ARITHMETIC[operator]?.(x, y);
  if (result === undefined) return COMPARISONS[operator]?.(x, y);
  if (operator === 'INT') {
    if (!Number.isFinite(x)) throw new TickstageError(`ink cannot make an integer of ${x}`);
    return { value: result + 0, isFloat: false };
  }
  if (hasFloat || operator === 'POW' || operator === 'FLOAT') return toFloat(result);
  if (y === 0 && (operator === '/' || operator === '%'))
    throw new TickstageError(`ink divides by zero (${x} ${operator} 0)`);
  // A larger integer, such as a time, can only have come from the game, and is not cut down.
  if ((x | 0) !== x || (y | 0) !== y) return { value: Math.trunc(result), isFloat: false };
  return { value: operator === '*' ? Math.imul(x, y) : result | 0, isFloat: false };
}
