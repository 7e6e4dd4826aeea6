import type { Game, Gfx } from '../../index.js';
import { spriteOf } from '../../utils/index.js';
import type { StageSettings } from './options.js';
import type { Look, Slot, StageState } from './state.js';

const WHITE = 0xffffff;

/** Calls `draw` with each look that can be seen, from back to front. */
function dissolve({ look, before, since, steps }: Slot, game: Game, draw: (look: Look, alpha: number) => void): void {
  const done = steps > 0 ? Math.min(1, (game.stepCount - since) / steps) : 1;
  // Where one covers the other, one of them is always opaque, so nothing shows through.
  const pace = look && before?.x === look.x ? 2 : 1;
  if (before && done < 1) draw(before, Math.min(1, (1 - done) * pace));
  if (look && done > 0) draw(look, Math.min(1, done * pace));
}

/** Draws the stage on the screen. Sprites are placed by their frames, whatever their origins. */
export function drawStage(gfx: Gfx, game: Game, stage: StageState, { floor, listenerTint }: StageSettings): void {
  const draw = ({ sprite, x, flipped }: Look, alpha: number, tint: number, covers: boolean): void => {
    const definition = spriteOf(game, sprite);
    // A save may name a sprite that a later version of the game has dropped.
    if (!definition) return;
    const { width, height, origin = [0, 0], frames = 1, fps = 10 } = definition;
    const scale = covers ? Math.max(game.width / width, game.height / height) : 1;
    const xScale = flipped ? -scale : scale;
    const top = covers ? (game.height - height * scale) / 2 : game.height * floor - height;
    const count = typeof frames === 'number' ? frames : frames.length;
    const imageIndex = Math.floor((game.stepCount * fps) / game.stepsPerSecond) % count;
    const left = game.width * x + (origin[0] - width / 2) * xScale;
    gfx.sprite(sprite, left, top + origin[1] * scale, { xScale, yScale: scale, alpha, tint, imageIndex, fixed: true });
  };
  dissolve(stage.background, game, (look, alpha) => draw(look, alpha, WHITE, true));
  for (const slot of stage.characters) {
    const tint = stage.speaker === '' || stage.speaker === slot.name ? WHITE : listenerTint;
    dissolve(slot, game, (look, alpha) => draw(look, alpha, tint, false));
  }
}
