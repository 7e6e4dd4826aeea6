/** A shader for draws, with its values: the `material` of a draw. `defineMaterial` in `tickstage/effects` makes one. */
export interface Material {
  readonly name: string;
  /** `gfx` calls this for each draw that has the material. */
  applyTo(gfx: object): void;
}

/** A change to a camera's whole picture, with its values. `definePass` in `tickstage/effects` makes one. */
export interface Pass {
  readonly name: string;
  /** Adds it to the camera that `gfx` is drawing for. */
  addTo(gfx: object): void;
}

/** GLSL that defines `vec4 material(vec4)`, from and to colours with their alpha multiplied in. It applies `tint` itself. */
export interface Program {
  readonly code: string;
  readonly uniforms: Readonly<Record<string, unknown>>;
}

/** What the draws of one draw call share. */
export interface Shading {
  /** It leaves each pixel of a hard-edged sprite opaque or clear, so the depth buffer can sort it. */
  readonly hardEdged?: boolean;
  /** It shows only where something hard-edged is in front. */
  readonly hidden?: boolean;
  /** Plain data of all that `prepare` goes by. While that and the list stay the same, the view does not draw again. */
  inputs(lag: number): unknown;
  /** Runs before each frame. Without a result, its draws have no material. */
  prepare(renderer: unknown): Program | undefined;
}
