import { decode, type SourceMapMappings } from '@jridgewell/sourcemap-codec';
import { getOrMake } from '../utils/index.js';

interface SourceMap {
  /** As URLs. */
  readonly sources: readonly string[];
  readonly lines: SourceMapMappings;
}

/** A script's URL, a line and a column, as every browser writes them in a stack. */
const POSITION = /(https?:\/\/\S+?):(\d+):(\d+)(?=\)?$)/;
const MAP_COMMENT = /^\/\/# sourceMappingURL=(\S+)/gm;

/** Browsers apply source maps only in their own tools: `error.stack` has the positions of the compiled code. */
export class SourceMaps {
  private readonly byScript = new Map<string, Promise<SourceMap | undefined>>();

  /** A frame stays as it is if its script is a library's, is from another origin, or has no map. */
  async mapStack(stack: string): Promise<string> {
    return (await Promise.all(stack.split('\n').map((frame) => this.mapFrame(frame)))).join('\n');
  }

  private async mapFrame(frame: string): Promise<string> {
    const [position, script, line, column] = POSITION.exec(frame) ?? [];
    if (!position || !script.startsWith(`${location.origin}/`) || script.includes('/node_modules/')) return frame;
    const map = await getOrMake(this.byScript, script, () => fetchMap(script).catch(() => undefined));
    const segments = map?.lines[Number(line) - 1];
    const segment = segments?.findLast(([start]) => start < Number(column)) ?? segments?.[0];
    if (!map || !segment || segment.length === 1) return frame;
    return frame.replace(position, () => `${map.sources[segment[1]]}:${segment[2] + 1}:${segment[3] + 1}`);
  }
}

async function fetchMap(script: string): Promise<SourceMap | undefined> {
  // From the cache, because the file may have been edited since the page ran it.
  const code = await (await fetch(script, { cache: 'force-cache' })).text();
  const written = [...code.matchAll(MAP_COMMENT)].at(-1)?.[1];
  if (!written) return undefined;
  const url = new URL(written, script);
  const { sources, mappings } = await (await fetch(url)).json();
  const base = url.protocol === 'data:' ? script : url;
  return { sources: sources.map((source: string) => new URL(source, base).href), lines: decode(mappings) };
}
