import type { AnyInstance } from '../api/instance.js';
import { colour, finite, notNegative, onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { cos, sin } from '../base/maths.js';
import { Transform } from '../core/transform.js';
import type { World } from '../game/world.js';
import { scramble, seedOf } from './dice.js';
import { type Emission, EmissionLog, type LogMark } from './emission-log.js';
import { type CompiledParticles, checkCount, checkPair } from './particle-type.js';
import type { BurstOptions, EmitOptions, Source } from './types.js';

export const SHARED_OPTIONS = ['direction', 'color', 'scale', 'offset', 'z'];
const BURST_OPTIONS = ['count', ...SHARED_OPTIONS];
export const EMIT_OPTIONS = ['rate', ...SHARED_OPTIONS];

export function checkOptions(options: BurstOptions & EmitOptions, allowed: readonly string[], call: string): void {
  onlyKeys(options, allowed, call);
  const { count = 0, rate = 0, direction = 0, color = 0, scale = 1, offset, z = 0 } = options;
  checkCount(count, 'The count of particles');
  checkCount(rate, 'The rate of particles');
  finite(direction, 'The direction of particles');
  colour(color, 'The color of particles');
  notNegative(scale, 'The scale of particles');
  finite(z, 'The z of particles');
  if (offset !== undefined) checkPair(offset, 'The offset of particles');
}

/** One game's particles: what has been emitted, and how old that is. */
export class ParticleField {
  readonly log = new EmissionLog();
  /** The types whose sprite and layer have been looked for in this room, and whether they are there. */
  private readonly checked = new Map<CompiledParticles, boolean>();
  /** In a match the page's emissions are numbered apart: a step that is played again lacks them, and must keep its seeds. */
  private lastOfPage = 0;

  constructor(
    readonly world: World,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Both clocks are the world's own, so they go back with it. A room's stands still in a pause. */
  now(type: CompiledParticles): number {
    return type.definition.runsWhilePaused ? this.world.clock.stepCount : this.world.rooms.current.ticks;
  }

  moves(type: CompiledParticles): boolean {
    return type.definition.runsWhilePaused || !this.world.clock.halted;
  }

  lives({ type, born }: Emission): boolean {
    return this.now(type) - born < type.longestLife;
  }

  /** For a restore, or without a mark for a load. */
  goBackTo(mark: LogMark | undefined): void {
    this.log.reset(mark);
    this.checked.clear();
  }

  /** For another room. */
  empty(): void {
    this.goBackTo(undefined);
    this.log.emptiedIn = this.world.clock.stepCount;
  }

  clear(only: CompiledParticles | undefined): void {
    const { clock, hooks } = this.world;
    if (clock.drawing) clock.forbidInDraw('Clearing particles');
    const spares = ({ type }: Emission): boolean => only !== undefined && type !== only;
    if (this.world.isPageInMatch) {
      // It is made again after its step, in which handlers may have emitted since.
      const { stepCount } = clock;
      const since = clock.inStep ? this.log.countIn(stepCount) : Infinity;
      hooks.emit('pageEdit', () =>
        this.log.keep((each) => spares(each) || (each.step === stepCount && each.nth >= since)),
      );
    }
    this.log.keep(spares);
    this.world.drawListStale = true;
  }

  burst(type: CompiledParticles, from: Source, options: BurstOptions): void {
    checkOptions(options, BURST_OPTIONS, 'A burst of particles');
    const { stepCount } = this.world.clock;
    const roll = (scramble(~seedOf(stepCount, this.nextNth)) >>> 0) / 2 ** 32;
    const { from: least, width } = type.count;
    const count = options.count ?? least + Math.sign(width) * Math.floor(roll * (Math.abs(width) + 1));
    this.add(type, from, options, Math.round(count), 0, false);
  }

  /** The particles of a stream that are due in this step or, with `age`, were so many steps ago. */
  emit(type: CompiledParticles, from: Source, options: EmitOptions, age = 0): void {
    const { rate = 1 } = options;
    // Each instance has its own rhythm, or all torches would spark together.
    const phase = from instanceof Transform ? (scramble(from.id) >>> 0) / 2 ** 32 : 0;
    const tick = this.now(type) - age;
    const due = Math.floor(tick * rate + phase) - Math.floor((tick - 1) * rate + phase);
    this.add(type, from, options, age > 0 || this.moves(type) ? due : 0, age, age === 0);
  }

  add(
    type: CompiledParticles,
    from: Source,
    { direction, color, scale = 1, offset, z = 0 }: BurstOptions,
    count: number,
    age: number,
    trails: boolean,
    text?: string,
  ): void {
    const { clock } = this.world;
    // Not by `forbidInDraw` alone, which would tell a recording that the page has changed the world.
    if (clock.drawing) clock.forbidInDraw('Emitting particles');
    if (!Number.isFinite(from?.x) || !Number.isFinite(from.y) || !Number.isFinite(from.z ?? 0))
      throw new TickstageError('Particles need a source: an instance, or a point with a finite x and y.');
    if (count === 0 || !this.canShow(type)) return;
    const me = from instanceof Transform ? (from as unknown as AnyInstance) : undefined;
    const anchor = type.definition.attached ? me : undefined;
    let [x, y] = offset ?? [0, 0];
    if (me && offset) {
      const [across, down, c, s] = [x * me.xScale, y * me.yScale, cos(me.angle), sin(me.angle)];
      [x, y] = [across * c + down * s, down * c - across * s];
    }
    const trailing = trails && !anchor ? me : undefined;
    const emission: Emission = {
      type,
      step: clock.stepCount,
      nth: this.nextNth,
      born: this.now(type) - age,
      count,
      x: anchor ? x : x + from.x,
      y: anchor ? y : y + from.y,
      z: anchor ? z : z + (from.z ?? 0),
      anchor,
      trailX: trailing ? trailing.xPrevious - from.x : 0,
      trailY: trailing ? trailing.yPrevious - from.y : 0,
      direction,
      scale,
      color,
      text,
    };
    this.log.entries.push(emission);
    this.world.drawListStale = true;
    if (emission.nth < 0) this.keepThroughRollbacks(emission);
  }

  private get nextNth(): number {
    return this.world.isPageInMatch ? this.lastOfPage - 1 : this.log.countIn(this.world.clock.stepCount);
  }

  private keepThroughRollbacks(emission: Emission): void {
    const { clock, hooks, rooms } = this.world;
    const { name } = rooms.current;
    const mayBeEmptied = clock.inStep && this.log.emptiedIn !== emission.step;
    this.lastOfPage = emission.nth;
    hooks.emit('pageEdit', () => {
      if (rooms.current.name !== name || (mayBeEmptied && this.log.emptiedIn === emission.step)) return;
      // After a pause that was not predicted, the room's clock is behind what it was.
      this.log.entries.push({ ...emission, born: Math.min(emission.born, this.now(emission.type)) });
    });
  }

  /** A wrong name is reported and not thrown: a fault would stop the instance, and so change the world. */
  private canShow(type: CompiledParticles): boolean {
    const known = this.checked.get(type);
    if (known !== undefined) return known;
    const { sprite, layer } = type.definition;
    this.checked.set(type, false);
    try {
      if (sprite !== undefined) this.world.assets.sprites.get(sprite);
      if (layer !== undefined) this.world.rooms.current.layer(layer);
      this.checked.set(type, true);
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }
}
