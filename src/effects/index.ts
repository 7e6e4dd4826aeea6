export { drawLight, type LightOptions } from './light.js';
export { type CustomMaterial, defineMaterial, type MaterialDefinition, type Param } from './material.js';
export { type CustomPass, definePass, type PassDefinition, type PassStage, postProcessing } from './pass.js';
export { dissolve, outline, paletteSwap, silhouette } from './stock-materials.js';
export { bloom, grading, vignette } from './stock-passes.js';
export { defineSurface } from './surface.js';
export type { Surface, SurfaceDefinition, SurfaceDrawOptions } from './surface-types.js';
export type { Uniform, UniformValues } from './uniform-types.js';
