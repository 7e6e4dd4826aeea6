import {
  AddEquation,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  type IUniform,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  RawShaderMaterial,
  ReverseSubtractEquation,
  type ShaderMaterialParameters,
} from 'three';
import { BLENDS, type Blend } from '../draw/gfx.js';
import { FRAGMENT_SHADER, VERTEX_SHADER } from './shaders.js';

/** For colours with their alpha multiplied in. */
const BLENDING: Record<Blend, ShaderMaterialParameters> = {
  normal: { blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor },
  add: { blendSrc: OneFactor, blendDst: OneFactor },
  multiply: { blendSrc: DstColorFactor, blendDst: OneMinusSrcAlphaFactor },
  screen: { blendSrc: OneFactor, blendDst: OneMinusSrcColorFactor },
  subtract: { blendSrc: OneFactor, blendDst: OneFactor, blendEquation: ReverseSubtractEquation },
};

/** The opaque material, then one for each blend mode. */
export function createMaterials(uniforms: Record<string, IUniform>): RawShaderMaterial[] {
  const common = {
    uniforms,
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    glslVersion: GLSL3,
    side: DoubleSide,
  };
  const translucent: ShaderMaterialParameters = {
    depthWrite: false,
    blending: CustomBlending,
    blendEquationAlpha: AddEquation,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
  };
  return [
    new RawShaderMaterial({ ...common, defines: { OPAQUE: '' }, blending: NoBlending }),
    ...BLENDS.map((blend) => new RawShaderMaterial({ ...common, ...translucent, ...BLENDING[blend] })),
  ];
}
