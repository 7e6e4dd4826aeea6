// Where each number is in an entry of `DrawList.extras`. Only a draw that is filled, tilted, in a light layer or has a
// material has one, so a crowd of plain sprites uploads none.

export const fill = 0;
export const fillAmount = 1;
/** Texels by which a sprite's quad is larger than its frame on each side. */
export const margin = 2;
/** A `Tilt`, or 0. */
export const tilt = 3;
/** Above the ground, and from there to where it was a step ago. */
export const height = 4;
export const backHeight = 5;
/** The renderer fills in these two: the y that a tilted draw stands at, and the ranks to a pixel of y. */
export const foot = 6;
export const ranksPerPixel = 7;
/** Four numbers for its material. */
export const params = 8;
/** Counts from 1 into `DrawList.shadings`. */
export const shading = 12;
/** Counts from 1 into the view's `lights`. */
export const light = 13;
/** Of two tilted draws at one y, the one with more of this is in front. */
export const ownerHeight = 14;
