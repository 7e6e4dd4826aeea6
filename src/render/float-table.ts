import { DataTexture, FloatType, RGBAFormat, RGFormat } from 'three';
import { DRAWS_PER_ROW } from '../draw/draw-list.js';

/** Rows of numbers that a shader reads by index: a texture that follows a growing array. */
export class FloatTable {
  readonly uniform: { value: DataTexture | null } = { value: null };
  private data: Float32Array = new Float32Array(0);

  /** An entry is 2 floats or a multiple of 4. */
  constructor(private readonly floatsPerEntry: number) {
    this.upload(this.reserve(1));
  }

  /** The array to write `entries` entries into. It loses its contents when it grows. */
  reserve(entries: number): Float32Array {
    if (entries * this.floatsPerEntry <= this.data.length) return this.data;
    return new Float32Array(Math.ceil((entries * 1.25) / DRAWS_PER_ROW) * DRAWS_PER_ROW * this.floatsPerEntry);
  }

  /** A whole texture is sent each time, so it covers little more than the entries in use. */
  upload(data: Float32Array, entries = data.length / this.floatsPerEntry): void {
    const rows = Math.ceil(entries / DRAWS_PER_ROW);
    const held = this.uniform.value?.image.height ?? 0;
    if (data !== this.data || rows > held || rows < held / 2 - 1) {
      const height = Math.min(Math.floor(rows * 1.04) + 1, data.length / this.floatsPerEntry / DRAWS_PER_ROW);
      const channels = Math.min(4, this.floatsPerEntry);
      const width = (DRAWS_PER_ROW * this.floatsPerEntry) / channels;
      this.dispose();
      this.data = data;
      this.uniform.value = new DataTexture(data, width, height, channels === 4 ? RGBAFormat : RGFormat, FloatType);
    }
    if (this.uniform.value) this.uniform.value.needsUpdate = true;
  }

  dispose(): void {
    this.uniform.value?.dispose();
  }
}
