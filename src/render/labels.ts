import { DataTexture, LinearFilter, Texture, Vector2, type WebGLRenderer } from 'three';
import { type DrawList, FLOATS_PER_DRAW, type TextRun } from '../draw/draw-list.js';
import * as Field from '../draw/fields.js';
import { TEXT_FRAME } from '../draw/frames.js';
import { FLOATS_PER_FRAME } from './atlas.js';
import { FloatTable } from './float-table.js';
import { Typesetter } from './typesetter.js';

/** The whole cache is one texture of this size: 16 MB, however much text a game shows. */
export const LABEL_TEXELS = 2048;
/** With more text on screen than the texture holds, it is painted less sharply, down to this part. */
const LEAST_SHARPNESS = 1 / 64;

/** The cache of painted text. When it is full it starts over with what is on screen. */
export class Labels {
  readonly uniform: { value: DataTexture | null } = { value: null };
  /** Like the atlas's table, by index into the list's `texts`. */
  readonly table = new FloatTable(FLOATS_PER_FRAME);
  private readonly cache = new Map<string, number[]>();
  private typesetter: Typesetter | undefined;
  private shelf = { x: 0, y: 0, height: 0 };
  private sharpness = 1;
  /** How many texts were on screen when `sharpness` was chosen. */
  private crowd = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  get size(): number {
    return this.cache.size;
  }

  /** `pixels` is canvas pixels to a game pixel. */
  prepare(list: DrawList, pixels: number): void {
    if (list.texts.length === 0) return;
    if (this.sharpness < 1 && list.texts.length * 2 <= this.crowd) this.reset();
    const data = this.table.reserve(list.texts.length);
    if (!this.placeAll(list, pixels, data)) {
      this.crowd = list.texts.length;
      for (this.sharpness = 1; this.sharpness > LEAST_SHARPNESS; this.sharpness /= 2) {
        this.clear();
        if (this.placeAll(list, pixels, data)) break;
      }
    }
    this.table.upload(data);
  }

  /** For when a font has loaded, or the texture's contents are lost. */
  reset(): void {
    this.clear();
    this.sharpness = 1;
  }

  dispose(): void {
    this.uniform.value?.dispose();
    this.table.dispose();
  }

  private clear(): void {
    this.cache.clear();
    this.shelf = { x: 0, y: 0, height: 0 };
  }

  private placeAll({ views, data, texts }: DrawList, pixels: number, table: Float32Array): boolean {
    for (const { passes, now } of views) {
      for (let index = passes[0]; index < passes[passes.length - 1]; index++) {
        const at = index * FLOATS_PER_DRAW;
        if (data[at + Field.frame] !== TEXT_FRAME) continue;
        // In powers of two, so that a zoom or a growing text is not painted anew in every frame.
        const magnified = 2 ** Math.max(-2, Math.ceil(Math.log2(now.zoom * Math.abs(data[at + Field.xScale]))));
        const entry = this.place(texts[data[at + Field.detail]], pixels * magnified * this.sharpness);
        if (!entry) return false;
        table.set(entry, data[at + Field.detail] * FLOATS_PER_FRAME);
      }
    }
    return true;
  }

  private place(run: TextRun, wanted: number): number[] | undefined {
    const key = JSON.stringify([run, wanted]);
    const known = this.cache.get(key);
    if (known) return known;
    this.typesetter ??= new Typesetter();
    const { width, height, offsetX, offsetY, resolution } = this.typesetter.paint(run, wanted, LABEL_TEXELS);
    if (this.shelf.x + width > LABEL_TEXELS) this.shelf = { x: 0, y: this.shelf.y + this.shelf.height, height: 0 };
    const { x, y } = this.shelf;
    if (y + height > LABEL_TEXELS) return undefined;
    this.shelf = { x: x + width, y, height: Math.max(this.shelf.height, height) };
    this.renderer.copyTextureToTexture(new Texture(this.typesetter.canvas), this.texture(), null, new Vector2(x, y));
    const entry = [x, y, width, height, offsetX, offsetY, 0, 1 / resolution];
    this.cache.set(key, entry);
    return entry;
  }

  private texture(): DataTexture {
    if (this.uniform.value) return this.uniform.value;
    const texture = new DataTexture(null, LABEL_TEXELS, LABEL_TEXELS);
    texture.source.dataReady = false;
    texture.premultiplyAlpha = true;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearFilter;
    texture.needsUpdate = true;
    this.uniform.value = texture;
    return texture;
  }
}
