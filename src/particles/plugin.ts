import type { Plugin } from '../api/plugin.js';
import { definePlugin } from '../core/plugin.js';
import { PluginFault } from '../core/plugin-fault.js';
import type { GfxWriter } from '../draw/gfx-writer.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import type { LogMark } from './emission-log.js';
import { checkOptions, EMIT_OPTIONS, ParticleField, SHARED_OPTIONS } from './field.js';
import { Painter } from './painter.js';
import { compiled } from './particle-type.js';
import type { Particles } from './types.js';

/** Steps between two sweeps for emissions that are over. */
const SWEEP_EVERY = 16;
const NO_OPTIONS = {};

/** Each game's, for `emitters`. */
export const fields = new WeakMap<World, ParticleField>();

/** Bursts, streams and floating texts, which no rule, save or hash sees. List it in `createGame({ plugins })`. */
export const particles: Plugin<Particles, 'particles', Record<never, never>> = definePlugin({
  name: 'particles',
  setup({ game, system, draw, on, inspect }): Particles {
    const world = worldOf(game);
    const { clock, hooks } = world;
    const field = new ParticleField(world, (error) =>
      world.runtime.faults.report(new PluginFault('particles', 'a type of particles', clock.stepCount, error)),
    );
    const { log } = field;
    const marks = new WeakMap<object, LogMark>();
    let painter: Painter | undefined;
    const painting = (): Painter => (painter ??= new Painter(field));
    fields.set(world, field);

    const listeners = [
      hooks.on('snapshot', (snapshot) => marks.set(snapshot, log.mark())),
      // A fork has no mark, so it starts with none.
      hooks.on('swap', (_, snapshot) => field.goBackTo(snapshot && marks.get(snapshot))),
      hooks.on('roomOpen', () => field.empty()),
      hooks.on('reset', () => field.empty()),
    ];
    on('dispose', () => {
      for (const remove of listeners) remove();
    });
    system({ during: 'prepare', runsWhilePaused: true }, () => {
      if (clock.stepCount % SWEEP_EVERY === 0) log.keep((emission) => field.lives(emission));
    });

    // Without a view a step leaves them out, and whoever asks for the picture later has it recorded again.
    let isLeftOut = false;
    for (const phase of ['draw', 'drawGui'] as const) {
      draw({ phase }, (gfx) => {
        if (log.entries.length === 0) return;
        isLeftOut = clock.inStep && world.views.size === 0;
        if (!isLeftOut) painting().paint(gfx as GfxWriter, phase === 'drawGui');
      });
    }
    game.settled$.subscribe(() => {
      world.drawListStale ||= isLeftOut;
      isLeftOut = false;
    });
    inspect({ values: () => ({ Emissions: log.entries.filter((emission) => field.lives(emission)).length }) });

    return {
      burst: (type, from, options = NO_OPTIONS) => field.burst(compiled(type, 'burst'), from, options),
      emit(type, from, options = NO_OPTIONS) {
        checkOptions(options, EMIT_OPTIONS, 'A stream of particles');
        field.emit(compiled(type, 'emit'), from, options);
      },
      text(type, text, from, options = NO_OPTIONS) {
        checkOptions(options, SHARED_OPTIONS, 'A floating text');
        field.add(compiled(type, 'text'), from, options, 1, 0, false, String(text));
      },
      clear: (type) => field.clear(type && compiled(type, 'clear')),
      list: (type) => painting().list(type && compiled(type, 'list')),
    };
  },
});
