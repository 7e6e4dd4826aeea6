import { getOrMake } from '../../base/collections.js';
import type { Renderer } from '../renderer.js';

/** Put before a user's GLSL, so that the compiler counts its lines from 1, and as another file than the engine's. */
export const USER_CODE = '\n#line 1 1\n';

const results = new WeakMap<Renderer, Map<string, boolean>>();

function describe(log: string, source: string): string {
  const lines = source.slice(source.indexOf(USER_CODE) + USER_CODE.length).split('\n');
  const [, file, line, problem = log.trim()] = /^ERROR: (\d+):(\d+): (.*)$/m.exec(log) ?? [];
  if (file === '1' && lines[Number(line) - 1] !== undefined)
    return ` at line ${line}: ${problem}\n  ${lines[Number(line) - 1].trim()}\n`;
  return `: ${problem}. It must define "vec4 shade(vec4 color)". `;
}

/**
 * Whether a fragment shader compiles. The first time that it does not, `report` gets why. Three.js would only find out
 * in mid-frame, and then go on drawing with it.
 */
export function compiles(renderer: Renderer, head: string, code: string, report: (problem: string) => void): boolean {
  const known = getOrMake(results, renderer, () => new Map<string, boolean>());
  const result = known.get(code);
  if (result !== undefined) return result;
  const gl = renderer.three.getContext();
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  if (!shader) return false;
  gl.shaderSource(shader, `#version 300 es\n${head}${code}`);
  gl.compileShader(shader);
  const works: boolean = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ?? false;
  const log = gl.getShaderInfoLog(shader) ?? '';
  gl.deleteShader(shader);
  if (gl.isContextLost()) return false;
  known.set(code, works);
  if (!works) report(describe(log, code));
  return works;
}
