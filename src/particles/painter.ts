import { getOrMake } from '../base/collections.js';
import { Field, FLOATS_PER_DRAW } from '../draw/draw-list.js';
import { CIRCLE_FRAME } from '../draw/frames.js';
import type { DrawOwner, GfxWriter } from '../draw/gfx-writer.js';
import { type BatchFrames, writeBatch } from '../draw/sprite-batch.js';
import { NOBODY } from '../features/drawing/index.js';
import type { Emission } from './emission-log.js';
import { CHUNK, Chunk, evaluate, type Moment } from './evaluate.js';
import type { ParticleField } from './field.js';
import type { CompiledParticles } from './particle-type.js';
import type { Particle } from './types.js';

const DISC: BatchFrames = { reach: 1, firstFrame: CIRCLE_FRAME, frameAt: () => CIRCLE_FRAME };

/** Works out where the particles are, and draws or lists them. */
export class Painter {
  private readonly chunk = new Chunk();
  private readonly moment: Moment = { age: 0, moves: false, frameCount: 1, frameRate: 0 };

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
    for (const emission of texts) this.run(emission.type, [emission], () => this.paintText(gfx, emission));
  }

  list(only?: CompiledParticles): Particle[] {
    const found: Particle[] = [];
    const { x, y, z, xScale, angle, tint, alpha } = this.chunk;
    for (const emission of this.field.log.entries) {
      const { type, text } = emission;
      if (only && type !== only) continue;
      this.run(type, [emission], (count) => {
        for (let i = 0; i < count; i++)
          found.push({
            x: x[i],
            y: y[i],
            z: z[i],
            size: xScale[i],
            angle: angle[i],
            color: tint[i],
            alpha: alpha[i],
            text,
          });
      });
    }
    return found;
  }

  /** Fills the chunk as often as it takes, and has it used each time. */
  private run(type: CompiledParticles, emissions: readonly Emission[], use: (count: number) => void): void {
    const { chunk, moment, field } = this;
    const { sprite } = type.definition;
    const shown = sprite === undefined ? undefined : field.world.assets.sprites.get(sprite);
    const now = field.now(type);
    moment.moves = field.moves(type);
    moment.frameCount = shown?.frameCount ?? 1;
    moment.frameRate = shown ? shown.frameCount / shown.steps : 0;
    chunk.count = 0;
    for (const emission of emissions) {
      moment.age = now - emission.born;
      for (let start = 0; start < emission.count; ) {
        const end = Math.min(emission.count, start + CHUNK - chunk.count);
        evaluate(chunk, emission, start, end, moment);
        start = end;
        if (chunk.count < CHUNK * 0.75) continue;
        use(chunk.count);
        chunk.count = 0;
      }
    }
    if (chunk.count > 0) use(chunk.count);
  }

  private paintSprites(gfx: GfxWriter, type: CompiledParticles, emissions: readonly Emission[]): void {
    const { sprite, blend, layer } = type.definition;
    const shown = sprite === undefined ? undefined : gfx.sprites.get(sprite);
    const { chunk } = this;
    const batch = { ...chunk, imageIndex: shown && shown.frameCount > 1 ? chunk.imageIndex : undefined };
    gfx.owner = ownerOf(type);
    this.run(type, emissions, (count) => {
      // A circle's scale is its radius.
      if (!shown) for (let i = 0; i < count; i++) chunk.xScale[i] /= 2;
      batch.count = count;
      writeBatch(gfx, shown ?? DISC, batch, { blend, layer });
    });
  }

  private paintText(gfx: GfxWriter, { type, text = '' }: Emission): void {
    const { x, y, z, hSpeed, vSpeed, xScale, angle, tint, alpha } = this.chunk;
    const { blend, layer, text: style } = type.definition;
    const { list } = gfx.writer;
    const first = list.count;
    if (xScale[0] === 0) return;
    gfx.owner = ownerOf(type);
    const look = { blend, layer, z: z[0], scale: xScale[0], angle: angle[0], alpha: alpha[0] };
    gfx.text(text, x[0], y[0], { align: 'center', verticalAlign: 'middle', ...style, ...look });
    // A tint and not the text's colour, for each of which the browser would have to paint it anew.
    for (let at = first * FLOATS_PER_DRAW; at < list.count * FLOATS_PER_DRAW; at += FLOATS_PER_DRAW) {
      list.data[at + Field.tint] = tint[0];
      list.data[at + Field.backX] = -hSpeed[0];
      list.data[at + Field.backY] = -vSpeed[0];
    }
  }
}

function ownerOf({ definition }: CompiledParticles): DrawOwner {
  return { ...NOBODY, depth: definition.depth ?? -Number.MAX_VALUE };
}
