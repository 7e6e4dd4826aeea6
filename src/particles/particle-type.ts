import { colour, finite, notNegative, oneOf, onlyKeys, positive, text } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { cos, sin } from '../base/maths.js';
import { BLENDS } from '../draw/gfx.js';
import { colourTable, integral, numberTable } from './curves.js';
import type { ParticlesDefinition, ParticleType, Range } from './types.js';

const OPTIONS = [
  ...['sprite', 'frames', 'text', 'count', 'life', 'area', 'speed', 'direction', 'spread', 'gravity', 'rise', 'fall'],
  ...['size', 'angle', 'spin', 'color', 'alpha', 'overLife', 'blend', 'layer', 'depth', 'attached', 'gui'],
  'runsWhilePaused',
];
const TEXT_OPTIONS = ['font', 'size', 'weight', 'italic', 'outline', 'align', 'verticalAlign'];
const WHITE = 0xffffff;
/** More in one call is a slip, and would stall the page. */
const MAX_COUNT = 1_000_000;

/** How many directions a spread has. */
export const DIRECTIONS = 2048;

export interface Span {
  readonly from: number;
  /** From there to the other end. */
  readonly width: number;
}

const named = (option: string): string => `The ${option} of particles`;

export function checkCount(count: number, what: string): number {
  if (notNegative(count, what) <= MAX_COUNT) return count;
  throw new TickstageError(`${what} must be at most ${MAX_COUNT}, but is ${count}.`);
}

export function checkPair(pair: readonly number[], what: string, check = finite): readonly [number, number] {
  if (Array.isArray(pair) && pair.length === 2) return [check(pair[0], what), check(pair[1], what)];
  throw new TickstageError(`${what} must be a list of two numbers, but is ${JSON.stringify(pair)}.`);
}

function span(range: Range, option: string, check = finite): Span {
  const [from, to] = checkPair(typeof range === 'object' ? range : [range, range], named(option), check);
  return { from, width: to - from };
}

function most({ from, width }: Span): number {
  return Math.max(Math.abs(from), Math.abs(from + width));
}

function peak(table: Float64Array): number {
  return Math.max(...table.map(Math.abs));
}

/** The cosine and sine of each direction of a spread around 0. */
export function fan(spread: number): Float64Array {
  return Float64Array.from({ length: 2 * DIRECTIONS }, (_, at) =>
    (at % 2 ? sin : cos)((((at >> 1) + 0.5) / DIRECTIONS - 0.5) * spread),
  );
}

let defined = 0;

/** A definition, checked and turned into tables. */
export class CompiledParticles implements ParticleType {
  /** Of two types at one depth, the later is in front. */
  readonly order = defined++;
  readonly count: Span;
  readonly life: Span;
  readonly longestLife: number;
  readonly speed: Span;
  readonly rise: Span;
  readonly size: Span;
  readonly angle: Span;
  readonly spin: Span;
  readonly alpha: Span;
  /** Of a round area. */
  readonly radius: Span | undefined;
  readonly areaWidth: number = 0;
  readonly areaHeight: number = 0;
  /** The cosine and sine of its direction. */
  readonly aim: Float64Array;
  readonly outward: boolean;
  readonly followsMotion: boolean;
  readonly directions: Float64Array;
  readonly gravity: readonly [number, number];
  readonly fall: number;
  readonly colours: Int32Array;
  readonly speeds: Float64Array;
  /** How far it has come at each age, as a part of its speed times its life. */
  readonly travels: Float64Array;
  readonly sizes: Float64Array;
  readonly tints: Int32Array;
  readonly alphas: Float64Array;
  /** The farthest that one gets from its source, at scale 1, and the largest that it grows. */
  readonly reach: number;
  readonly largest: number;

  constructor(readonly definition: ParticlesDefinition) {
    onlyKeys(definition, OPTIONS, 'defineParticles');
    const { sprite, area, direction = 90, angle = 0, color = WHITE, overLife = {}, layer, depth, gui } = definition;
    onlyKeys(overLife, ['speed', 'size', 'color', 'alpha'], named('overLife'));
    onlyKeys(definition.text ?? {}, TEXT_OPTIONS, named('text'));
    if (sprite !== undefined) text(sprite, named('sprite'));
    if (layer !== undefined) text(layer, named('layer'));
    finite(depth ?? 0, named('depth'));
    if ([layer, depth, gui || undefined].filter((place) => place !== undefined).length > 1)
      throw new TickstageError('Particles can have only one of "layer", "depth" and "gui".');
    oneOf(definition.frames ?? 'once', ['once', 'loop', 'random'], named('frames'));
    oneOf(definition.blend ?? 'normal', BLENDS, named('blend'));
    this.count = span(definition.count ?? 10, 'count', checkCount);
    this.life = span(definition.life ?? 30, 'life', positive);
    this.longestLife = this.life.from + Math.max(0, this.life.width);
    this.speed = span(definition.speed ?? 0, 'speed');
    this.rise = span(definition.rise ?? 0, 'rise');
    this.size = span(definition.size ?? (sprite || definition.text ? 1 : 4), 'size');
    this.followsMotion = angle === 'motion';
    this.angle = span(angle === 'motion' ? 0 : angle, 'angle');
    this.spin = span(definition.spin ?? 0, 'spin');
    this.alpha = span(definition.alpha ?? 1, 'alpha', notNegative);
    if (area !== undefined) {
      onlyKeys(area, Object(area).radius === undefined ? ['width', 'height'] : ['radius'], named('area'));
      if ('radius' in area)
        this.radius = span(typeof area.radius === 'number' ? [0, area.radius] : area.radius, 'radius', notNegative);
      else {
        this.areaWidth = notNegative(area.width, named('width of the area'));
        this.areaHeight = notNegative(area.height, named('height of the area'));
      }
    }
    this.outward = direction === 'outward';
    if (this.outward && !this.radius)
      throw new TickstageError('Particles with the direction "outward" need an area with a radius.');
    const degrees = direction === 'outward' ? 0 : finite(direction, named('direction'));
    this.aim = Float64Array.of(cos(degrees), sin(degrees));
    this.directions = fan(notNegative(definition.spread ?? 360, named('spread')));
    this.gravity = checkPair(definition.gravity ?? [0, 0], named('gravity'));
    this.fall = notNegative(definition.fall ?? 0, named('fall'));
    this.colours = Int32Array.from([color].flat(), (each) => colour(each, named('color')));
    if (this.colours.length === 0) throw new TickstageError(`${named('color')} must hold at least one colour.`);
    this.speeds = numberTable(overLife.speed ?? [1], named('overLife.speed'));
    this.travels = integral(this.speeds);
    this.sizes = numberTable(overLife.size ?? [1], named('overLife.size'));
    this.tints = colourTable(overLife.color ?? [WHITE], named('overLife.color'));
    this.alphas = numberTable(overLife.alpha ?? [1], named('overLife.alpha')).map((each) => Math.max(each, 0));
    const steps = this.longestLife + 1;
    const pull = Math.abs(this.gravity[0]) + Math.abs(this.gravity[1]);
    const flight = (most(this.speed) * peak(this.speeds) + most(this.rise) + (pull * steps) / 2) * steps;
    this.reach = flight + (this.radius ? most(this.radius) : (this.areaWidth + this.areaHeight) / 2);
    this.largest = most(this.size) * peak(this.sizes);
  }
}

export function compiled(type: ParticleType, use: string): CompiledParticles {
  if (type instanceof CompiledParticles) return type;
  throw new TickstageError(`${use} needs a result of defineParticles, but got ${String(type)}.`);
}

/** Describes how particles of one type start, move and look, and checks that. */
export function defineParticles(definition: ParticlesDefinition): ParticleType {
  return new CompiledParticles(definition);
}
