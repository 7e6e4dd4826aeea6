import type { Plugin } from '../api/plugin.js';
import { colour, finite, onlyKeys, text, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { clamp, length } from '../base/maths.js';
import { definePlugin } from '../core/plugin.js';
import { Fit, screenView } from '../draw/draw-list.js';
import { DrawListWriter } from '../draw/draw-list-writer.js';
import { SOLID_FRAME } from '../draw/frames.js';
import type { DrawOptions } from '../draw/gfx.js';
import { GfxWriter } from '../draw/gfx-writer.js';
import { NOBODY } from '../features/drawing/index.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import type { Renderer } from '../render/renderer.js';
import { PaintLog, type PaintMark } from './painting.js';
import { open, useShading } from './scene.js';
import { logs, textureOf } from './surface-texture.js';
import type { Surface, SurfaceDefinition } from './surface-types.js';

/** What nearly every device's textures can be. */
const MAX_SIZE = 4096;
const CODE =
  'uniform sampler2D surface; vec4 material(vec4 shape) { return texture(surface, vec2(texel.x, 1.0 - texel.y)) * vec4(tint, 1.0); }';

function createSurface({ name, persistent }: SurfaceDefinition, log: PaintLog, world: World): Surface {
  const { width, height } = log;
  const { clock } = world;
  const writer = new DrawListWriter(world.drawList);
  const scene = {
    core: world,
    layer(layer: string): never {
      throw new TickstageError(`A draw on surface "${name}" cannot go into layer "${layer}". Draw the surface there.`);
    },
  };
  const own = new GfxWriter(writer, world.assets.sprites, scene);
  /** No step that is played again would bring back what the page has done. */
  const edit = (change: () => void): void => {
    if (log.isOpen) throw new TickstageError(`The surface "${name}" is being painted. Finish that first.`);
    change();
    if (!world.isPageInMatch || clock.drawing) return;
    const { name: room } = world.rooms.current;
    world.hooks.emit('pageEdit', () => {
      if (persistent || world.rooms.current.name === room) change();
    });
  };
  const paint: Surface['paint'] = (draw) => {
    const list = log.open();
    list.views = [];
    Object.assign(writer, { list }).beginView(screenView(list));
    own.owner = NOBODY;
    try {
      draw(own);
    } finally {
      own.owner = null;
      // What the page paints between two steps belongs to the later one.
      log.close(clock.stepCount + (clock.inStep ? 0 : 1));
    }
  };
  const surface: Surface = {
    width,
    height,
    paint(draw) {
      if (typeof draw !== 'function') throw new TickstageError(`paint of surface "${name}" needs a function of gfx.`);
      edit(() => paint(draw));
    },
    clear(color, alpha = color === undefined ? 0 : 1) {
      const fill = colour(color ?? 0, `The color of surface "${name}"`);
      const cover = clamp(finite(alpha, `The alpha of surface "${name}"`), 0, 1);
      edit(() => log.clear(fill, cover, clock.drawing));
    },
    draw(target, x, y, options = {}) {
      const { gfx } = open(target, `draw of surface "${name}"`);
      const { xScale = 1, yScale = 1, angle = 0, tint = 0xffffff } = options;
      if ((options as DrawOptions).material)
        throw new TickstageError(
          `The surface "${name}" takes no material. Make it a { surface } uniform of one, and draw a rect.`,
        );
      const texture = textureOf(surface, name);
      gfx.prepare(options, tint, y, x + xScale + yScale + angle, 'sprite');
      if (!gfx.writer.sees(x, y, length(width * xScale, height * yScale))) return;
      useShading(gfx, log, '', () => ({
        inputs: () => log.content,
        prepare: (renderer: Renderer) => ({ code: CODE, uniforms: { surface: texture(renderer) } }),
      }));
      gfx.writer.put(SOLID_FRAME, x, y, width * xScale, height * yScale, angle, Fit.joined);
    },
  };
  logs.set(surface.paint, log);
  return surface;
}

/** Describes a picture to draw into and from. List it in `createGame({ plugins })`, and get it with `game.plugin`. */
export function defineSurface(definition: SurfaceDefinition): Plugin<Surface> {
  const name = text(definition?.name, 'The name of a surface');
  onlyKeys(definition, ['name', 'width', 'height', 'persistent'], `The surface "${name}"`);
  const { width, height, persistent } = definition;
  if (
    Math.max(whole(width, `The width of surface "${name}"`, 1), whole(height, `The height of surface "${name}"`, 1)) >
    MAX_SIZE
  )
    throw new TickstageError(
      `The surface "${name}" is ${width}×${height}, but many devices end at ${MAX_SIZE}. Split it.`,
    );
  return definePlugin({
    name,
    setup({ game, on }) {
      const world = worldOf(game);
      const log = new PaintLog(width, height, world.drawList.frames);
      let room: string | undefined;
      const marks = new WeakMap<object, PaintMark>();
      let mark: PaintMark | undefined;
      let goesBack = false;
      on('roomStart', () => {
        room = game.room.name;
      });
      on('roomEnd', () => persistent || log.clear(0, 0));
      const listeners = [
        world.hooks.on('snapshot', (snapshot) => log.isRedrawn || marks.set(snapshot, log.mark())),
        world.hooks.on('swap', (isLoad, snapshot) => {
          goesBack = !isLoad || game.seeking;
          mark = snapshot && marks.get(snapshot);
        }),
      ];
      on('dispose', () => {
        for (const remove of listeners) remove();
      });
      on('restore', () => {
        const { name: current } = world.rooms.current;
        if (mark) log.reset(mark);
        else if (goesBack && (persistent || room === current)) log.undoAfter(world.clock.stepCount);
        else log.clear(0, 0);
        room = current;
        goesBack = false;
        mark = undefined;
      });
      return createSurface(definition, log, world);
    },
  });
}
