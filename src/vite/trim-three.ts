import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const THREE = /\/three\/build\/three\.module\.js$/;
const SHADER_TABLE = /^((?:var|const) ShaderChunk = \{)$.*?^\};$/ms;

/**
 * The shaders of Three.js's own materials hang on its renderer, where tree shaking cannot reach them. The engine
 * brings its own, so unless other code imports Three.js this empties their table, and the minifier drops them.
 */
export const trimThree: Plugin['renderChunk'] = function (code, chunk) {
  const id = chunk.moduleIds.find((each) => THREE.test(each));
  const three = id && this.getModuleInfo(id);
  if (!three || three.isEntry) return null;
  const ours = fileURLToPath(new URL('../render/', import.meta.url)).replaceAll('\\', '/');
  if (![...three.importers, ...three.dynamicImporters].every((importer) => importer.startsWith(ours))) return null;
  // Every line keeps its number, so the source map stays true.
  const trim = (table: string, head: string): string => `${head}${table.replace(/[^\n]/g, '')}};`;
  return { code: code.replace(SHADER_TABLE, trim), map: null };
};
