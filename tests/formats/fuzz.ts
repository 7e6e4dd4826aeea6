import fc from 'fast-check';
import { TickstageError } from 'tickstage';
import { expect } from 'vitest';

const RUNS = Number(process.env.SEEDS ?? 250);
const ODD_VALUES = [null, -1, 0, 1, 0.5, 7, 65536, 1e9, 1e308, '', 'x', '__proto__', true, [], {}, [[]], undefined];

const edits = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 });

function damageBytes(file, changes) {
  let bytes = Uint8Array.from(file);
  for (const [where, how] of changes) {
    const at = where % (bytes.length || 1);
    if (how % 16 === 0) bytes = bytes.slice(0, at);
    else bytes[at] = [0, 1, 255, how >> 8][how % 4];
  }
  return bytes;
}

function damageJson(data, changes) {
  const copy = JSON.parse(JSON.stringify(data));
  const fieldsOf = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])])
      : [];
  for (const [where, how] of changes) {
    const fields = fieldsOf(copy);
    const [owner, key] = fields[where % fields.length] ?? [{}, ''];
    owner[key] = structuredClone(ODD_VALUES[how % ODD_VALUES.length]);
  }
  return JSON.stringify(copy);
}

/** A damaged copy of the file is refused with the file's name, or else gives something that `use` can take. */
export async function fuzz(name, file, load, use) {
  const outcomes = new Set();
  const property = fc.asyncProperty(edits, async (changes) => {
    const damaged = file instanceof Uint8Array ? damageBytes(file, changes) : damageJson(file, changes);
    const result = await load(name, { read: () => damaged }).catch((error) => {
      if (!(error instanceof TickstageError && error.message.startsWith(name.replace(/\w*\.\w+$/, '')))) throw error;
    });
    outcomes.add(result ? 'loaded' : 'refused');
    if (result) use(result);
  });
  await fc.assert(property, { seed: 16, numRuns: RUNS, unbiased: true });
  expect(outcomes).toEqual(new Set(['loaded', 'refused']));
}
