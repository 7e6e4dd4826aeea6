import type { Game } from '../api/game.js';
import type { View } from '../browser/view.js';
import { partsOf } from '../browser/view-parts.js';
import type { SpriteDefinition } from '../draw/sprite-definition.js';
import { worldOf } from '../game/game.js';

/** What `view.setVolume` last set a bus, or `'master'`, to. 1 at first. */
export function volumeOf(view: View, bus: string): number {
  return partsOf(view).volumes.get(bus) ?? 1;
}

/** A game's sprite of that name, if it has one. */
export function spriteOf(game: Game, name: string): SpriteDefinition | undefined {
  return worldOf(game).assets.sprites.find(name)?.definition;
}
