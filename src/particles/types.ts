import type { AnyInstance } from '../api/instance.js';
import type { InstanceOf, ObjectDefinition } from '../api/object.js';
import type { Blend, TextOptions } from '../draw/gfx.js';

/** A number, or two between which each particle has its own. */
export type Range = number | readonly [from: number, to: number];

/** A value over a particle's life: evenly spaced stops, or a function of its age from 0 to 1. */
export type Curve = readonly number[] | ((age: number) => number);

/** What `defineParticles` takes. Times are steps, lengths are pixels and angles are degrees, with 90 up. */
export interface ParticlesDefinition {
  /** Without one, a particle is a disc that is `size` pixels across. */
  readonly sprite?: string;
  /** The sprite's frames play once in a life, by default. Or they loop at its pace, or each particle keeps one. */
  readonly frames?: 'once' | 'loop' | 'random';
  /** How the texts of `text` look. They are centred, and tinted by `color`. */
  readonly text?: Pick<TextOptions, 'font' | 'size' | 'weight' | 'italic' | 'outline' | 'align' | 'verticalAlign'>;
  /** Of one burst: 10 by default. */
  readonly count?: Range;
  /** 30 by default. */
  readonly life?: Range;
  /** Where they start, around the source and turned with the `direction` of a burst: in a disc, a ring or a rectangle. */
  readonly area?: { readonly radius: Range } | { readonly width: number; readonly height: number };
  readonly speed?: Range;
  /** The middle of the `spread`: 90 by default. With `'outward'`, away from the middle of a round `area`. */
  readonly direction?: number | 'outward';
  /** 360 by default. */
  readonly spread?: number;
  /** Added to the velocity in each step: `[0, 0.1]` pulls down the screen. */
  readonly gravity?: readonly [x: number, y: number];
  /** Its speed away from the ground. Height draws it higher, and it still sorts by the y beneath it. */
  readonly rise?: Range;
  /** Taken off `rise` in each step, until it lies on the ground. */
  readonly fall?: number;
  /** A factor on a sprite or text, 1 by default, or the width of a disc, 4 by default. */
  readonly size?: Range;
  /** With `'motion'` it points the way that it moves on the screen. */
  readonly angle?: Range | 'motion';
  /** Added to the angle in each step. */
  readonly spin?: Range;
  /** A tint, or several of which each particle has one. */
  readonly color?: number | readonly number[];
  readonly alpha?: Range;
  /** Each multiplies the value of its name. */
  readonly overLife?: { readonly speed?: Curve; readonly size?: Curve; readonly color?: Curve; readonly alpha?: Curve };
  readonly blend?: Blend;
  /** In a layer that sorts by y, each sorts among its instances. With neither this nor `depth`, they are in front. */
  readonly layer?: string;
  readonly depth?: number;
  /** They move along with the instance that they came from, and are not left behind. */
  readonly attached?: boolean;
  /** They are on the screen, over what `drawGui` draws, and not in the room. */
  readonly gui?: boolean;
  readonly runsWhilePaused?: boolean;
}

/** What `defineParticles` returns. It belongs to no game, and needs no listing. */
export interface ParticleType {
  readonly definition: ParticlesDefinition;
}

/** Where particles come from: an instance, or any point. */
export type Source = AnyInstance | { readonly x: number; readonly y: number; readonly z?: number };

/** What one call may change. */
export interface BurstOptions {
  /** In place of the type's own. */
  readonly count?: number;
  readonly direction?: number;
  readonly color?: number;
  /** A factor on all lengths, speeds and sizes. */
  readonly scale?: number;
  /** From the source. On an instance it mirrors, scales and turns with the sprite. */
  readonly offset?: readonly [x: number, y: number];
  /** Added to the source's height. */
  readonly z?: number;
}

/** Options of a steady stream. */
export interface EmitOptions extends Omit<BurstOptions, 'count'> {
  /** Particles a step, which may be a fraction: 1 by default. */
  readonly rate?: number;
}

/** A stream from each active, visible instance of an object. */
export interface EmitterDefinition<O extends ObjectDefinition = ObjectDefinition> extends EmitOptions {
  readonly each: O;
  readonly particles: ParticleType;
  /** Only while this holds. Like a draw event, it must not change the world. */
  when?(me: InstanceOf<O>): unknown;
}

/** One live particle, as it is drawn. */
export interface Particle {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly size: number;
  readonly angle: number;
  readonly color: number;
  readonly alpha: number;
  readonly text: string | undefined;
}

/** What `game.plugin(particles)` gives. */
export interface Particles {
  /** Lets many go at once. */
  burst(type: ParticleType, from: Source, options?: BurstOptions): void;
  /** One step of a stream: call it in each step for as long as that is to last. */
  emit(type: ParticleType, from: Source, options?: EmitOptions): void;
  /** One particle that is a number or a word. */
  text(type: ParticleType, text: string | number, from: Source, options?: Omit<BurstOptions, 'count'>): void;
  /** Removes all, or those of one type. */
  clear(type?: ParticleType): void;
  /** Those that live, for tests and tools. Rules must not read it. */
  list(type?: ParticleType): Particle[];
}
