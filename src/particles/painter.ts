import { getOrMake } from '../base/collections.js';
import { FLOATS_PER_DRAW, IN_FRONT, MODES, SORT_STEPS_PER_PIXEL } from '../draw/draw-list.js';
import type { DrawListWriter } from '../draw/draw-list-writer.js';
import * as Extra from '../draw/extras.js';
import * as Field from '../draw/fields.js';
import { CIRCLE_FRAME } from '../draw/frames.js';
import type { DrawOwner, GfxWriter } from '../draw/gfx-writer.js';
import type { Sprite } from '../draw/sprite.js';
import { NOBODY } from '../features/drawing/index.js';
import type { Emission } from './emission-log.js';
import { evaluate } from './evaluate.js';
import type { ParticleField } from './field.js';
import type { CompiledParticles } from './particle-type.js';
import { CHUNK, Sheet } from './sheet.js';
import type { Particle } from './types.js';

/** Works out where the particles are, and draws or lists them. */
export class Painter {
  private readonly sheet = new Sheet();
  private readonly scratch = new Float32Array(CHUNK * FLOATS_PER_DRAW);

  constructor(private readonly field: ParticleField) {}

  /** Type by type, so that each is one run of draws. Texts come last, and so lie over the others. */
  paint(gfx: GfxWriter, gui: boolean): void {
    const { field } = this;
    const byType = new Map<CompiledParticles, Emission[]>();
    const texts: Emission[] = [];
    for (const emission of field.log.entries) {
      if (Boolean(emission.type.definition.gui) !== gui || !field.lives(emission)) continue;
      if (emission.text !== undefined) texts.push(emission);
      else (byType.get(emission.type) ?? getOrMake(byType, emission.type, () => [])).push(emission);
    }
    // By when they were defined, which unlike their order in the log does not change as bursts end.
    for (const [type, emissions] of [...byType].sort(([a], [b]) => a.order - b.order))
      this.paintSprites(gfx, type, emissions);
    for (const emission of texts) for (const particle of this.read(emission)) this.paintText(gfx, emission, particle);
  }

  list(only?: CompiledParticles): Particle[] {
    return this.field.log.entries.flatMap((emission) => (only && emission.type !== only ? [] : this.read(emission)));
  }

  private ready({ definition }: CompiledParticles): Sprite | undefined {
    const { sheet } = this;
    const sprite = definition.sprite === undefined ? undefined : this.field.world.assets.sprites.get(definition.sprite);
    sheet.frame = sprite?.firstFrame ?? CIRCLE_FRAME;
    sheet.frameCount = sprite?.frameCount ?? 1;
    sheet.frameRate = sprite ? sprite.frameCount / sprite.steps : 0;
    sheet.scalePerSize = sprite ? 1 : 0.5;
    return sprite;
  }

  private read(emission: Emission): Particle[] {
    const { sheet, scratch: data, field } = this;
    const { type, x: originX, y: originY, text } = emission;
    const found: Particle[] = [];
    this.ready(type);
    const age = field.now(type) - emission.born;
    Object.assign(sheet, { data, first: 0, originX, originY, age, moves: field.moves(type), scalePerSize: 1 });
    for (let start = 0; start < emission.count; start += CHUNK) {
      const count = evaluate(sheet, emission, start);
      for (let n = 0, at = 0; n < count; n++, at += FLOATS_PER_DRAW) {
        found.push({
          x: originX + data[at + Field.x],
          y: originY + data[at + Field.y] + sheet.heights[n],
          z: sheet.heights[n],
          size: data[at + Field.xScale],
          angle: data[at + Field.angle],
          color: data[at + Field.tint],
          alpha: data[at + Field.alpha],
          text,
        });
      }
    }
    return found;
  }

  /** Straight into the draw list: going by way of `drawSprites` would touch each particle twice. */
  private paintSprites(gfx: GfxWriter, type: CompiledParticles, emissions: readonly Emission[]): void {
    const { sheet, field } = this;
    const { writer } = gfx;
    const { list } = writer;
    const { blend, layer } = type.definition;
    const reach = type.reach + type.largest * (this.ready(type)?.reach ?? 1);
    const [first, now] = [list.count, field.now(type)];
    gfx.owner = ownerOf(type);
    gfx.prepare({ blend, layer }, 0, 0, 0, 'sprite');
    sheet.blend = writer.blend + (writer.hasExtras ? MODES * list.addExtras(writer.extras) : 0);
    sheet.originX = writer.originX;
    sheet.originY = writer.originY;
    sheet.moves = field.moves(type);
    const sortsByY = writer.sortKey !== IN_FRONT;
    for (const emission of emissions) {
      if (!mayShow(writer, emission, reach)) continue;
      sheet.age = now - emission.born;
      for (let start = 0; start < emission.count; start += CHUNK) {
        while (list.depths.length < list.count + CHUNK) list.grow();
        sheet.data = list.data;
        sheet.first = list.count;
        list.count += evaluate(sheet, emission, start);
        if (sortsByY) this.placeAmongSprites(writer);
      }
    }
    list.depths.fill(writer.depth, first, list.count);
    if (sortsByY) return;
    list.sortKeys.fill(IN_FRONT, first, list.count);
    if (sheet.blend < MODES) list.batches.push([first, list.count]);
  }

  /** Sorts those just written by the ground beneath them. A tilted layer needs their heights too. */
  private placeAmongSprites({ list, extras, blend, originY }: DrawListWriter): void {
    const { data, first, heights } = this.sheet;
    for (let index = first; index < list.count; index++) {
      const at = index * FLOATS_PER_DRAW;
      const height = heights[index - first];
      list.sortKeys[index] = Math.floor((originY + data[at + Field.y] + height) * SORT_STEPS_PER_PIXEL);
      if (!extras[Extra.tilt]) continue;
      extras[Extra.height] = height;
      extras[Extra.ownerHeight] = height;
      data[at + Field.blend] = blend + MODES * list.addExtras(extras);
    }
  }

  /** For the particle that was read last. */
  private paintText(gfx: GfxWriter, { type }: Emission, particle: Particle): void {
    const { x, y, z, size: scale, angle, color, alpha, text = '' } = particle;
    const { blend, layer, text: style } = type.definition;
    const { list } = gfx.writer;
    const first = list.count;
    if (scale === 0) return;
    gfx.owner = ownerOf(type);
    gfx.text(text, x, y, { align: 'center', verticalAlign: 'middle', ...style, blend, layer, z, scale, angle, alpha });
    // A tint and not the text's colour, for each of which the browser would have to paint it anew.
    for (let at = first * FLOATS_PER_DRAW; at < list.count * FLOATS_PER_DRAW; at += FLOATS_PER_DRAW) {
      list.data[at + Field.tint] = color;
      list.data[at + Field.backX] = this.scratch[Field.backX];
      list.data[at + Field.backY] = this.scratch[Field.backY];
    }
  }
}

function mayShow(writer: DrawListWriter, emission: Emission, reach: number): boolean {
  const { x, y, z, anchor, trailX, trailY, scale } = emission;
  const carried = anchor
    ? Math.abs(anchor.z) + Math.abs(anchor.x - anchor.xPrevious) + Math.abs(anchor.y - anchor.yPrevious)
    : 0;
  const all = reach * scale + Math.abs(z) + Math.abs(trailX) + Math.abs(trailY) + carried;
  return writer.sees(x + (anchor?.x ?? 0), y + (anchor?.y ?? 0), all);
}

function ownerOf({ definition }: CompiledParticles): DrawOwner {
  return { ...NOBODY, depth: definition.depth ?? -Number.MAX_VALUE };
}
