import type { Font } from '../index.js';
import { getOrMake } from '../utils/index.js';

/** The inverse of `packCells`, and all the code that an orthogonal map brings into a game. */
const UNPACK_CELLS = `function cells(length, runs) {
  const all = new Uint32Array(length);
  let at = 0;
  for (const run of runs.split(',')) {
    const [cell, times = '1'] = run.split('*');
    all.fill(parseInt(cell, 36), at, (at += parseInt(times, 36)));
  }
  return all;
}`;

const IMPORT_GRID = 'import { defineGrid } from "tickstage";';

/** Runs of equal cells in base 36. As one string, they cost a bundler nothing to parse. */
function packCells(cells: Uint32Array): string {
  const runs: string[] = [];
  for (let start = 0, end = 0; start < cells.length; start = end) {
    while (end < cells.length && cells[end] === cells[start]) end++;
    runs.push(cells[start].toString(36) + (end - start > 1 ? `*${(end - start).toString(36)}` : ''));
  }
  return runs.join(',');
}

function countUses(value: unknown, uses: Map<unknown, number>): Map<unknown, number> {
  if (typeof value !== 'object' || value === null || value instanceof Uint32Array) return uses;
  uses.set(value, (uses.get(value) ?? 0) + 1);
  if (uses.get(value) === 1) for (const inner of Object.values(value)) countUses(inner, uses);
  return uses;
}

/** A module whose default export is the data, in which the images of `holders` are the URLs of assets. */
export function moduleCode(
  data: unknown,
  holders: readonly { readonly image: string }[],
  imageStatement: (name: string, image: string) => string,
): string {
  const imports: string[] = [];
  const constants: string[] = [];
  const names = new Map<unknown, string>();
  const withAsset = new Set<object>(holders);
  const uses = countUses(data, new Map());

  const asset = (file: string): string =>
    getOrMake(names, file, () => {
      const name = `image${imports.length}`;
      imports.push(imageStatement(name, file));
      return name;
    });

  const literal = (value: object): string => {
    if (value instanceof Uint32Array) return `/* @__PURE__ */ cells(${value.length}, "${packCells(value)}")`;
    if (Array.isArray(value)) return `[${value.map(write).join(',')}]`;
    if ('layOut' in value && typeof value.layOut === 'function') {
      // A grid is code, which only the games whose maps have one should carry.
      if (!imports.includes(IMPORT_GRID)) imports.push(IMPORT_GRID);
      return `/* @__PURE__ */ defineGrid(${JSON.stringify(value)})`;
    }
    if ('measure' in value && typeof value.measure === 'function') {
      const { measure: _, draw: __, ...definition } = value as Font;
      imports.push('import { defineFont } from "tickstage";');
      return `/* @__PURE__ */ defineFont(${literal(definition)})`;
    }
    const fields = Object.entries(value).map(([key, inner]) => {
      // Written plainly, this key would set the prototype.
      const field = key === '__proto__' ? '["__proto__"]' : JSON.stringify(key);
      return `${field}:${key === 'image' && withAsset.has(value) ? asset(inner) : write(inner)}`;
    });
    return `{${fields.join(',')}}`;
  };

  const write = (value: unknown): string => {
    if (typeof value !== 'object' || value === null) return String(JSON.stringify(value));
    if ((uses.get(value) ?? 1) === 1) return literal(value);
    // Every layer of a map has the same tile sets, which are written once.
    return getOrMake(names, value, () => {
      const code = literal(value);
      const name = `shared${constants.length}`;
      constants.push(`const ${name} = ${code};`);
      return name;
    });
  };

  const body = write(data);
  return [...imports, UNPACK_CELLS, ...constants, `export default ${body};`].join('\n');
}
