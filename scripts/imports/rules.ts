import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { LAYERS, MAY_CIRCLE, USERS } from './layers.js';

/** The text of each file, by its path from the project's root, with forward slashes. */
export type Sources = ReadonlyMap<string, string>;

/** Every module that a file names, for its values or only for its types. */
function specifiersIn(file: string, text: string): string[] {
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`Cannot parse ${file}: ${errors[0].message}`);
  const found = new Set<string>();
  const note = ({ source }: { source: object | null }): void => {
    if (source && 'value' in source && typeof source.value === 'string') found.add(source.value);
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(program);
  return [...found];
}

function resolve(file: string, specifier: string, sources: Sources): string {
  const path = posix.join(posix.dirname(file), specifier);
  const stem = path.replace(/\.js$/, '');
  return [`${stem}.ts`, `${stem}.tsx`, `${stem}/index.ts`].find((each) => sources.has(each)) ?? path;
}

/** Empty outside `src`. */
function layerOf(file: string): string {
  return /^src\/([^/]+)/.exec(file)?.[1] ?? '';
}

function featureOf(file: string): string | undefined {
  return /^src\/features\/[^/]+\//.exec(file)?.[0];
}

function importableFrom(layer: string): string[] {
  const names = LAYERS[layer].imports.match(/\S+/g) ?? [];
  return [layer, ...names.flatMap((name) => (name.endsWith('+') ? importableFrom(name.slice(0, -1)) : name))];
}

function packageProblem(file: string, specifier: string): string | undefined {
  const layer = layerOf(file);
  const name = /^(node:|(@[^/]+\/)?[^/]+)/.exec(specifier)?.[0] ?? specifier;
  if (!layer || LAYERS[layer].packages?.split(' ').includes(name)) return undefined;
  return `"${layer}" may not use the package "${name}"`;
}

function fileProblem(file: string, target: string): string | undefined {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (USERS.includes(file.split('/')[0])) return to ? 'import the package by its name, as its users do' : undefined;
  const allowed = importableFrom(from);
  if (!allowed.includes(to) && !allowed.some((name) => target === `src/${name}`)) {
    const open = allowed.filter((name) => name.startsWith(`${to}/`));
    return `"${from}" may not import "${to || target}"${open.length > 0 ? `, except for ${open.join(', ')}` : ''}`;
  }
  const feature = featureOf(target);
  if (!feature || feature === featureOf(file) || target === `${feature}index.ts`) return undefined;
  return `import a feature through ${feature}index.ts`;
}

/** One circle for each import that leads back to a file on the way to it. */
function circlesIn(graph: ReadonlyMap<string, readonly string[]>): string[][] {
  const circles: string[][] = [];
  const seen = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...path, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

/** One message for each import that the table of layers forbids, and for each circle. */
export function importProblems(sources: Sources): string[] {
  const problems: string[] = [];
  const graph = new Map<string, string[]>();
  for (const [file, text] of sources) {
    const layer = layerOf(file);
    if (layer && !Object.hasOwn(LAYERS, layer)) {
      problems.push(`${file}: "${layer}" is not in the table of layers.`);
      continue;
    }
    const targets: string[] = [];
    for (const specifier of specifiersIn(file, text)) {
      const target = specifier.startsWith('.') ? resolve(file, specifier, sources) : undefined;
      const problem = target ? fileProblem(file, target) : packageProblem(file, specifier);
      if (problem) problems.push(`${file} imports ${specifier}: ${problem}.`);
      if (target) targets.push(target);
    }
    if (layer && !MAY_CIRCLE.includes(layer)) graph.set(file, targets);
  }
  return [...problems, ...circlesIn(graph).map((files) => `A circle of imports: ${files.join(' → ')}.`)];
}
