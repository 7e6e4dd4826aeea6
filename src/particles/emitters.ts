import type { AnyInstance } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import type { Plugin } from '../api/plugin.js';
import { TickstageError } from '../base/errors.js';
import { definePlugin } from '../core/plugin.js';
import { worldOf } from '../game/game.js';
import { checkOptions, EMIT_OPTIONS, type ParticleField } from './field.js';
import { compiled } from './particle-type.js';
import { fields, particles } from './plugin.js';
import type { EmitterDefinition } from './types.js';

/** Bounds the work of entering a room, whatever the life of its particles. */
const MAX_HEAD_START = 600;

/**
 * A plugin, to list beside `particles`, that lets instances stream particles with no code of their own. In a room that
 * is entered or loaded, they are already in full flow.
 */
export function emitters<const Objects extends readonly ObjectDefinition[]>(
  ...definitions: { [Index in keyof Objects]: EmitterDefinition<Objects[Index]> }
): Plugin {
  const all = (definitions as readonly EmitterDefinition[]).map((definition) => {
    checkOptions(definition, ['each', 'particles', 'when', ...EMIT_OPTIONS], 'An emitter');
    if (typeof (definition.when ?? Boolean) !== 'function')
      throw new TickstageError('The "when" of an emitter must be a function of the instance.');
    return { ...definition, type: compiled(definition.particles, 'An emitter') };
  });
  return definePlugin({
    name: 'emitters',
    requires: [particles],
    setup({ game, system, on }) {
      const world = worldOf(game);
      const field = fields.get(world) as ParticleField;
      for (const { each } of all) world.runtime.kinds.definition(each, 'An emitter');

      /** From `oldest` steps ago until now. */
      const stream = (oldest: number): void => {
        for (const emitter of all) {
          const { each, when, type } = emitter;
          const shows = (me: AnyInstance): unknown => me.visible && (!when || when(me as never));
          const sources = world.clock.lock('the "when" of an emitter', () => game.all(each).filter(shows as never));
          for (let age = Math.min(oldest, Math.floor(type.longestLife)); age >= 0; age--)
            for (const me of sources) field.emit(type, me as AnyInstance, emitter, age);
        }
      };

      let isLoaded = false;
      let hasEntered = false;
      on(
        'dispose',
        world.hooks.on('swap', (isLoad) => (isLoaded = isLoad)),
      );
      on('restore', () => {
        // A restore brings back the very particles, and a load none.
        const startsOver = isLoaded;
        isLoaded = false;
        if (startsOver) stream(MAX_HEAD_START);
      });
      on('roomStart', () => {
        // In a step, the system is still to come, and by then `roomStart` has put everyone in place.
        hasEntered = world.clock.inStep;
        if (!hasEntered) stream(MAX_HEAD_START);
      });
      system({ after: 'rooms', runsWhilePaused: true }, () => {
        const oldest = hasEntered ? MAX_HEAD_START : 0;
        hasEntered = false;
        stream(oldest);
      });
    },
  });
}
