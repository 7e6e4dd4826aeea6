import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { type Node, within } from './hot/syntax.js';

const THREE = /\/three\/build\/three\.module\.js$/;

/** The bodies below name Three.js's internals, so they hold only for the revision that the tests draw with. */
export const TRIMMED_REVISION = '188';

/** Only depth textures, multisampling, cube maps, morphs, scene backgrounds and lit materials reach these. */
const UNREACHED = [
  ...['WebGLOutput', 'WebGLMorphtargets', 'BackgroundBlurGenerator', 'getDFGLUT', 'renderTransmissionPass'],
  ...['uploadCubeTexture', 'setupDepthTexture', 'updateMultisampleRenderTarget'],
];

/** The table of the built-in materials' shaders, which can be emptied in any revision. */
const SHADERS = new Map([['ShaderChunk', '']]);

/** By name, the new body of a function, class or object: all of it that a scene of raw shaders uses. */
export const BODIES = new Map([
  ...SHADERS,
  ...UNREACHED.map((name): [string, string] => [name, '']),
  [
    'WebXRManager',
    'enabled = false; isPresenting = false; getEnvironmentBlendMode() {} dispose() {} addEventListener() {} removeEventListener() {}',
  ],
  ['WebGLShadowMap', 'this.enabled = false; this.render = () => {};'],
  ['WebGLEnvironments', 'return { get: () => null, dispose() {} };'],
  ['WebGLMaterials', 'return { refreshMaterialUniforms() {} };'],
  ['WebGLUniformsGroups', 'return { dispose() {} };'],
]);

/** The braces of a declared function, class or object. */
function bodyOf(declaration: Node): Node | undefined {
  const value = declaration.init ?? declaration;
  return value.type === 'ObjectExpression' ? value : value.body;
}

function replaceBodies(code: string, program: Node, bodies: ReadonlyMap<string, string>): string {
  // A bundler adds `$1` to a name that is taken.
  const replacementOf = (node: Node): string | undefined => bodyOf(node) && bodies.get(node.id?.name?.split('$')[0]);
  const isKept = (node: Node): boolean => replacementOf(node) === undefined;
  const replaced = within(program, isKept).filter((node) => !isKept(node));
  let result = code;
  for (const node of replaced.sort((a, b) => b.start - a.start)) {
    const { start, end } = bodyOf(node) as Node;
    // Every line keeps its number, so the source map stays true.
    const lineBreaks = code.slice(start, end).replace(/[^\n]/g, '');
    result = `${result.slice(0, start)}{${replacementOf(node)}${lineBreaks}}${result.slice(end)}`;
  }
  return result;
}

/**
 * The shaders of Three.js's own materials, WebXR, shadows and more are referenced by its renderer, where tree shaking cannot
 * reach them. The engine uses none, so unless other code imports Three.js this cuts them off, and the minifier drops
 * what only they used.
 */
export const trimThree: Plugin['renderChunk'] = function (code, chunk) {
  const id = chunk.moduleIds.find((each) => THREE.test(each));
  const three = id && this.getModuleInfo(id);
  if (!three || three.isEntry) return null;
  const ours = fileURLToPath(new URL('../render/', import.meta.url)).replaceAll('\\', '/');
  if (![...three.importers, ...three.dynamicImporters].every((importer) => importer.startsWith(ours))) return null;
  // Only within that module: the game, or a copy from `three/src`, may use the same names.
  const own = chunk.modules[id].code;
  if (!own) return null;
  const core = this.getModuleInfo(id.replace(/module\.js$/, 'core.js'));
  const bodies = core?.code?.includes(`const REVISION = '${TRIMMED_REVISION}';`) ? BODIES : SHADERS;
  return { code: code.replace(own, () => replaceBodies(own, this.parse(own) as Node, bodies)), map: null };
};
