import { getOrMake } from '../../base/collections.js';
import type { Renderer } from '../renderer.js';

/** Put before a user's GLSL, so that the compiler counts its lines from 1, and as another file than the engine's. */
export const USER_CODE = '\n#line 1 1\n';

const results = new WeakMap<Renderer, Map<string, boolean>>();

/** Blanks them out, and keeps each line's number. */
export function withoutComments(glsl: string): string {
  return glsl.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => comment.replace(/./g, ' '));
}

/** Such a declaration compiles, but nothing would fill it, and Three.js would fail to link or to draw. */
function findDeclaration(own: string): string | undefined {
  const code = withoutComments(own).replace(/^\s*#.*/gm, (directive) => directive.replace(/./g, ' '));
  const found = /(?:^|[;}])\s*(?:(?:flat|smooth|centroid)\s+)*(uniform|in)\b/.exec(code);
  if (!found) return undefined;
  const line = code.slice(0, found.index + found[0].length).split('\n').length;
  const advice = found[1] === 'in' ? 'nothing fills an "in". Read "uv"' : 'leave this out, and name it in "uniforms"';
  return `ERROR: 1:${line}: ${advice}. "time" and "size" need no declaration either`;
}

function describe(log: string, own: string): string {
  const lines = own.split('\n');
  const [, file, line, problem = log.trim()] = /^ERROR: (\d+):(\d+): (.*)$/m.exec(log) ?? [];
  if (file === '1' && lines[Number(line) - 1] !== undefined)
    return ` at line ${line}: ${problem.replace(/'u_/g, "'")}\n  ${lines[Number(line) - 1].trim()}\n`;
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
  const own = code.slice(code.indexOf(USER_CODE) + USER_CODE.length);
  const declaration = findDeclaration(own);
  const works: boolean = !declaration && (gl.getShaderParameter(shader, gl.COMPILE_STATUS) ?? false);
  const log = declaration ?? gl.getShaderInfoLog(shader) ?? '';
  gl.deleteShader(shader);
  if (gl.isContextLost()) return false;
  known.set(code, works);
  if (!works) report(describe(log, own));
  return works;
}
