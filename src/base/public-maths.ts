import { clamp, cos, direction, length, lerp, pow, sin } from './maths.js';

/**
 * Maths that gives the same bits in every JavaScript engine, which `Math.sin`, `Math.pow` and `**` do not.
 * Angles are degrees: 0 is right and 90 is up. `direction` and `length` take a vector's `dx` and `dy`.
 */
export const maths = Object.freeze({ sin, cos, direction, length, pow, clamp, lerp });
