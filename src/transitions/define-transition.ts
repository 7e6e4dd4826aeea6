import type { Game } from '../api/game.js';
import type { Plugin } from '../api/plugin.js';
import { onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { definePlugin } from '../core/plugin.js';
import type { Gfx } from '../draw/gfx.js';
import { IS_TRANSITION } from '../features/rooms/index.js';
import { worldOf } from '../game/game.js';

/** What a transition is to draw. */
export interface Cover {
  /** How much of the screen to hide, from 0 to 1. At 1 the room changes, so nothing may show. */
  readonly amount: number;
  /** True over the old room, and false over the new. */
  readonly closing: boolean;
  /** The `color` of `gotoRoom`. */
  readonly color: number;
  readonly game: Game;
}

/** What `defineTransition` takes. */
export interface TransitionDefinition {
  /** Unique among the game's plugins. Saves refer to it. */
  readonly name: string;
  /** Draws on the screen, over the GUI. Like a draw event, it must not change the world. */
  draw(gfx: Gfx, cover: Cover): void;
}

/** A way to cover the screen. List it in `createGame({ plugins })`, and give it to `gotoRoom` as the `transition`. */
export type Transition = Plugin<'transition'>;

/** Makes a transition from the code that draws its cover. */
export function defineTransition(definition: TransitionDefinition): Transition {
  onlyKeys(definition, ['name', 'draw'], 'A transition');
  const { name } = definition;
  if (typeof definition.draw !== 'function') throw new TickstageError(`Transition "${name}" needs a draw function.`);
  return definePlugin({
    name,
    setup({ game, draw }): typeof IS_TRANSITION {
      draw({ phase: 'drawGuiEnd' }, (gfx) => {
        const now = worldOf(game).rooms.transition;
        if (now?.style !== name) return;
        definition.draw(gfx, { amount: now.closed / now.half, closing: now.room !== null, color: now.color, game });
      });
      return IS_TRANSITION;
    },
  });
}
