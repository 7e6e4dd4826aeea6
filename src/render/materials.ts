import {
  AddEquation,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  GreaterDepth,
  type IUniform,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  RawShaderMaterial,
  ReverseSubtractEquation,
  type ShaderMaterialParameters,
  ZeroFactor,
} from 'three';
import { getOrMake } from '../base/collections.js';
import { Mode } from '../draw/draw-list.js';
import type { Program } from '../draw/shading.js';
import { FRAGMENT_SHADER, VERTEX_SHADER } from './shaders.js';

/** By `Mode`: how each differs from `normal`. Colours have their alpha multiplied in. */
const BY_MODE: readonly ShaderMaterialParameters[] = [
  {},
  { blendDst: OneFactor },
  { blendSrc: DstColorFactor },
  { blendDst: OneMinusSrcColorFactor },
  { blendDst: OneFactor, blendEquation: ReverseSubtractEquation },
  // Light leaves what is clear clear.
  { blendSrc: DstColorFactor, blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor },
  { blending: NoBlending, depthWrite: true },
  { depthFunc: GreaterDepth },
];

/** Three.js's materials: one for each mode and each program's code, made on first use. */
export class Materials {
  private readonly byCode = new Map<string, RawShaderMaterial[]>();

  constructor(
    private readonly shared: Record<string, IUniform>,
    private readonly smooth: boolean,
  ) {}

  get(mode: number, program?: Program): RawShaderMaterial {
    const code = program?.code ?? '';
    const byMode = getOrMake(this.byCode, code, () => []);
    byMode[mode] ??= new RawShaderMaterial({
      uniforms: {
        ...this.shared,
        ...Object.fromEntries(Object.keys(program?.uniforms ?? {}).map((name) => [name, { value: null }])),
      },
      defines: { OPAQUE: mode === Mode.opaque, MATERIAL: code !== '', SMOOTH: this.smooth },
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER + code,
      glslVersion: GLSL3,
      side: DoubleSide,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
      blendEquationAlpha: AddEquation,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
      ...BY_MODE[mode],
    });
    return byMode[mode];
  }

  dispose(): void {
    for (const material of [...this.byCode.values()].flat()) material.dispose();
    this.byCode.clear();
  }
}
