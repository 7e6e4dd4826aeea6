import { defineMachine } from '../actors/define-machine.js';
import { defineObject } from '../actors/definition.js';
import type { Game, GameOptions } from '../api/game.js';
import type { GameTypes } from '../api/game-types.js';
import type { DefineMachine } from '../api/machine.js';
import type { DefineObject } from '../api/object.js';
import type { DefinePlugin } from '../api/plugin.js';
import type { RoomDefinition } from '../api/room.js';
import { definePlugin } from '../core/plugin.js';
import { defineRoom } from '../features/rooms/index.js';
import { createGame } from './game.js';

/** What `withTypes` returns. */
export interface Typed<T> {
  defineObject: DefineObject<T>;
  definePlugin: DefinePlugin<T>;
  defineMachine: DefineMachine<T>;
  defineRoom(room: RoomDefinition<T>): RoomDefinition<T>;
  createGame(options: GameOptions<T>): Game<T>;
}

/** The same functions, typed for one game, so that a misspelt tag or a wrong `args` is a compile error. */
export function withTypes<T extends GameTypes>(): Typed<T> {
  return { defineObject, defineMachine, definePlugin, defineRoom, createGame } as unknown as Typed<T>;
}
