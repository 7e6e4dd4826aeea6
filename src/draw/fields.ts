// Where each number of a draw is in `DrawList.data`. A renderer uploads that array as it is. A module and not an
// object, so that bundlers write the numbers into the loops.

/** Relative to the view's origin, so that 32-bit floats suffice in a room of any size. */
export const x = 0;
export const y = 1;
/** From here to where it was a step ago. */
export const backX = 2;
export const backY = 3;
export const xScale = 4;
export const yScale = 5;
export const angle = 6;
export const frame = 7;
export const tint = 8;
export const alpha = 9;
/** A `Mode`, plus `MODES` times the number of its extras, which counts from 1. */
export const blend = 10;
/** For a circle, the radius of its hole as a part of its own. For text, an index into `texts`. Else a `Fit`. */
export const detail = 11;
