import { fileURLToPath } from 'node:url';
import MagicString from 'magic-string';
import type { Plugin } from 'vite';
import { findDeadCode } from './dead-code.js';
import { type Node, within } from './hot/syntax.js';

const RENDER = fileURLToPath(new URL('../render/', import.meta.url)).replaceAll('\\', '/');
/** Stands for whatever lies between Three.js's two modules. */
const SEAM = '/* seam */';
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
  ['WebGLClipping', 'this.numPlanes = this.numIntersection = 0; this.init = () => false;'],
  ['WebGLLights', 'const none = []; return { setup() {}, setupView() {}, state: new Proxy({}, { get: () => none }) };'],
  [
    'WebGLBackground',
    'return { render() {}, addToRenderList() {}, dispose() {}, setClearColor({ r, g, b }, a) { state.buffers.color.setClear(r, g, b, a, premultipliedAlpha); } };',
  ],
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
  return replace(
    code,
    replaced.map((node) => [bodyOf(node) as Node, `{${replacementOf(node)}}`]),
  );
}

function replace(code: string, edits: [Node, string][]): string {
  const result = new MagicString(code);
  // Every line keeps its number, so the source map stays true.
  for (const [{ start, end }, text] of edits)
    result.update(start, end, text + code.slice(start, end).replace(/[^\n]/g, ''));
  return result.toString();
}

function wordsIn(code: string): string[] {
  return code.match(/[\w$]+/g) ?? [];
}

/**
 * The shaders of Three.js's own materials, WebXR, shadows and more are referenced by its renderer, where tree shaking cannot
 * reach them. The engine uses none, so unless other code imports Three.js this cuts them off, and then all
 * else of it that can never run.
 */
export const trimThree: Plugin['renderChunk'] = function (code, chunk) {
  const id = chunk.moduleIds.find((each) => THREE.test(each));
  const three = id && this.getModuleInfo(id);
  if (!three || three.isEntry) return null;
  if (![...three.importers, ...three.dynamicImporters].every((importer) => importer.startsWith(RENDER))) return null;
  // Only within that module: the game, or a copy from `three/src`, may use the same names.
  const own = chunk.modules[id].code;
  if (!own) return null;
  const core = this.getModuleInfo(id.replace(/module\.js$/, 'core.js'));
  const isTested = core?.code?.includes(`const REVISION = '${TRIMMED_REVISION}';`);
  const emptied = replaceBodies(own, this.parse(own) as Node, isTested ? BODIES : SHADERS);
  const base = core && chunk.modules[core.id]?.code;
  const [before, after] = base ? code.split(base) : [];
  // Three.js's WebGPU build shares the core.
  const isCoreOurs = isTested && core?.importers.every((importer) => importer === id);
  if (!isCoreOurs || !after?.includes(own)) return { code: code.replace(own, () => emptied), map: null };

  // Only the renderer, and code that imports it, gets hold of Three.js's objects.
  const holders = [...this.getModuleIds()]
    .filter((each) => each.startsWith(RENDER))
    .flatMap((each) => [each, ...(this.getModuleInfo(each)?.importers ?? [])]);
  const [between, rest] = after.split(own);
  const library = `${base}\n${SEAM}\n${emptied}`;
  const dead = findDeadCode(library, this.parse(library) as Node, {
    variables: new Set(wordsIn(`${before} ${between} ${rest}`)),
    properties: new Set(holders.flatMap((each) => wordsIn(this.getModuleInfo(each)?.code ?? ''))),
    truths: ['parameters.isRawShaderMaterial'],
  });
  return { code: before + replace(library, dead).replace(`\n${SEAM}\n`, () => between) + rest, map: null };
};
