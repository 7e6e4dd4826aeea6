import { SimpleJson } from 'inkjs/engine/SimpleJson';
import type { Untyped } from '../index.js';

// To ink `7 / 2.0` is 3.5 and `7 / 2` is 3, but JavaScript's JSON cannot tell 2.0 from 2. inkjs reads "2.0f" as a
// float, yet never writes it, and on some engines its own parser damages any string that holds ", 2.0".

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** Parses ink's JSON, keeping whole floats. */
export function parseInk(text: string): Untyped {
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (/^-?\d+\.0+$/.test(token) ? `"${token}f"` : token)));
}

/** The JSON of a story or its state. A float that JSON would change is a string, such as "-2.0f" or "Infinityf". */
export function writeInk(write: (writer: SimpleJson.Writer) => void): string {
  const writer = new SimpleJson.Writer();
  const writeFloat = writer.WriteFloat.bind(writer);
  writer.WriteFloat = (value: number) => {
    if (Number.isFinite(value) && !Number.isInteger(value)) writeFloat(value);
    else writer.Write(Number.isSafeInteger(value) ? `${value}.0f` : `${value}f`);
  };
  write(writer);
  return writer.toString();
}
