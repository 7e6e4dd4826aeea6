// Where each of an instance's numbers is in its rows. A module and not an object, so that bundlers write the numbers
// into the loops.

// In `Page.numbers`.
export const x = 0;
export const y = 1;
export const xPrevious = 2;
export const yPrevious = 3;
export const imageIndex = 4;
export const imageSpeed = 5;
export const hSpeed = 6;
export const vSpeed = 7;

// In `Page.looks`.
export const xScale = 0;
export const yScale = 1;
export const angle = 2;
export const tint = 3;
export const alpha = 4;
export const blend = 5;
export const sortOffset = 6;

// In `Page.polar`.
export const speed = 0;
export const direction = 1;
