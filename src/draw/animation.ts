import type { Sprite } from './sprite.js';

/** Sums of doubles narrowly miss whole numbers: 15 steps at 8 frames in 60 must reach frame 2. */
const NEARLY = 1e-9;

export interface Animated {
  imageIndex: number;
  imageSpeed: number;
  loops: boolean;
  /** A run that does not loop has ended. */
  finished: boolean;
}

/** Where a backward run starts: so near the end of the last frame that it shows for all its time. */
export function endOf({ frameCount }: Sprite): number {
  return frameCount - 1000 * NEARLY;
}

/** For a run that does not loop, when its speed changes sign: one at an end sets out towards the other. */
export function turnRound(state: Animated, sprite: Sprite, speedBefore: number): void {
  const { imageIndex, imageSpeed, finished } = state;
  const last = sprite.frameCount - 1;
  // With one frame, only the speed tells which end it has reached.
  const endedForward = last > 0 ? imageIndex >= last : speedBefore > 0;
  const endedBackward = last > 0 ? imageIndex < 1 : speedBefore < 0;
  const isUnplayed = !finished && imageIndex === 0 && speedBefore > 0;
  if (imageSpeed < 0 && (finished ? endedForward : isUnplayed)) state.imageIndex = endOf(sprite);
  if (imageSpeed < 0 ? endedForward : imageSpeed > 0 && endedBackward) state.finished = false;
}

/** The image index after one step, in the usual case that it stays in its frame. Otherwise −1: use `animate`. */
export function withinFrame(imageIndex: number, imageSpeed: number, sprite: Sprite): number {
  if (!(imageIndex >= 0 && imageIndex < sprite.frameCount)) return -1;
  const frame = imageIndex | 0;
  const next = imageIndex + imageSpeed * sprite.rates[frame];
  return imageSpeed === 0 || (next > frame + NEARLY && next < frame + 1 - NEARLY) ? next : -1;
}

/** Plays one step of a sprite. Returns whether that reached its end, or its start when played backwards. */
export function animate(state: Animated, { frameCount, rates, steps }: Sprite): boolean {
  if (state.imageSpeed === 0) return false;
  const forward = state.imageSpeed > 0;
  const index = ((state.imageIndex % frameCount) + frameCount) % frameCount || 0;
  let frame = Math.floor(index);
  let stepsIntoFrame = (index - frame) / rates[frame] + (state.imageSpeed % steps);
  let ended = Math.abs(state.imageSpeed) >= steps;
  while (stepsIntoFrame * rates[frame] >= 1 - NEARLY) {
    stepsIntoFrame -= 1 / rates[frame];
    frame = (frame + 1) % frameCount;
    ended ||= frame === 0;
  }
  while (!forward && stepsIntoFrame * rates[frame] < -NEARLY) {
    ended ||= frame === 0;
    frame = (frame + frameCount - 1) % frameCount;
    stepsIntoFrame += 1 / rates[frame];
  }
  const part = stepsIntoFrame * rates[frame];
  state.finished = ended && !state.loops;
  if (state.finished) state.imageIndex = forward ? frameCount - 1 : 0;
  else state.imageIndex = part < NEARLY ? frame : frame + part;
  return ended;
}
