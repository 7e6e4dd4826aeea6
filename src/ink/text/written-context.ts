import { getOrMake } from '../../utils/index.js';
import type { Container } from '../containers.js';
import { extractMessages } from './extract.js';

/** A `speaker` or `id` tag that goes on after its first text, in a compiled story. */
const VARYING_TAG = /"#","\^\s*(speaker|id)\b[^"]*",(?!"\/#")/i;

const contextsBySource = new WeakMap<Container, Map<string, string[]>>();

function readContexts(root: Container): Map<string, string[]> {
  const contexts = new Map<string, string[]>();
  // Most stories have no such tag, and are spared reading the whole script.
  if (VARYING_TAG.test(JSON.stringify(root)))
    for (const { source, context } of extractMessages(root)) getOrMake(contexts, source, () => []).push(context);
  return contexts;
}

function fits(written: string, context: string): boolean {
  const parts = written.split(/\{[^{}]*\}/).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's').test(context);
}

/** The context under which `tickstage lines` lists a line: `{name}` for a speaker that ink has printed as `Sam`. */
export function writtenContext(root: Container, source: string, context: string, varies: boolean): string {
  const all = getOrMake(contextsBySource, root, () => readContexts(root)).get(source) ?? [];
  // The player may have taken the name of one who says the same.
  const written = varies ? all.filter((each) => each.includes('{')) : all;
  return written.includes(context) ? context : (written.find((each) => fits(each, context)) ?? context);
}
