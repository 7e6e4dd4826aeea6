import type { Game } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import type { Plugin } from '../api/plugin.js';
import { onlyKeys, positive, text } from '../base/checks.js';
import { getOrMake } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import { definePlugin } from '../core/plugin.js';
import type { DrawView } from '../draw/draw-list.js';
import type { Pass } from '../draw/shading.js';
import { compiles, USER_CODE } from '../render/effects/compile.js';
import { drawThrough, STAGE_SHADER, type Stage } from '../render/effects/post-processing.js';
import type { Renderer } from '../render/renderer.js';
import { open, readsTime, reportShader, secondsOf } from './scene.js';
import type { Uniform, UniformValues } from './uniform-types.js';
import { aliases, bindUniforms, Uniforms, uniformInputs } from './uniforms.js';

/** A picture that a pass works out before its own. The next stage reads it with `previousAt(uv)`. */
export interface PassStage<Values = Record<string, unknown>> {
  readonly fragment: string;
  /** Its texels to a pixel of the game. By default, and at most, it has the canvas's. */
  readonly resolution?: number | ((values: Values) => number);
}

/** What `definePass` takes. */
export interface PassDefinition<U = Record<string, Uniform>> {
  /** For error messages. */
  readonly name: string;
  /** GLSL ES 3.00 that defines `vec4 shade(vec4 color)`. Both colours have their alpha multiplied in. */
  readonly fragment: string;
  readonly uniforms?: U;
  readonly stages?: readonly PassStage<NoInfer<UniformValues<U>>>[];
}

/** A pass whose values can be changed. */
export interface CustomPass<Values = Record<string, unknown>> extends Pass {
  /** The same pass with other values. */
  with(values: Partial<Values>): CustomPass<Values>;
}

const PRIVATE_NAMES = ['picture', 'previous', 'result'];

/** For each camera's view, what gives the stages of each of its passes in a frame: none if one does not compile. */
const chains = new WeakMap<DrawView, (() => Stage[])[]>();

/** Describes a change to a camera's whole picture. Return it from a plugin's `pass`, or give it to `postProcessing`. */
export function definePass<const U extends Record<string, Uniform> = Record<never, never>>(
  definition: PassDefinition<U>,
): CustomPass<UniformValues<U>> {
  const owner = `pass "${text(definition?.name, 'The name of a pass')}"`;
  onlyKeys(definition, ['name', 'fragment', 'uniforms', 'stages'], `The ${owner}`);
  const uniforms = new Uniforms(definition.uniforms ?? {}, owner);
  const all: PassStage<Untyped>[] = [...(definition.stages ?? []), { fragment: definition.fragment }];
  const stages = all.map((stage, index) => {
    const whose = index < all.length - 1 ? `stage ${index + 1} of ${owner}` : owner;
    onlyKeys(stage, ['fragment', 'resolution'], `The ${whose}`);
    const code = `${uniforms.glsl}${aliases([...PRIVATE_NAMES, ...uniforms.names])}${USER_CODE}${text(stage.fragment, `The fragment of ${whose}`)}\n`;
    return { whose, code, resolution: stage.resolution };
  });

  const isTimed = all.some(({ fragment }) => readsTime(fragment));

  const bound = (
    values: Readonly<Record<string, unknown>>,
    encoded: Readonly<Record<string, unknown>>,
  ): CustomPass<Untyped> => {
    const resolutions = stages.map(({ resolution, whose }) =>
      resolution === undefined
        ? undefined
        : positive(typeof resolution === 'function' ? resolution(values) : resolution, `The resolution of ${whose}`),
    );
    return {
      name: definition.name,
      with(changes) {
        onlyKeys(changes, uniforms.names, `The ${owner}`);
        const given = Object.entries(changes).filter(([, value]) => value !== undefined);
        const checked = given.map(([name, value]) => [name, uniforms.encode(name, value)]);
        return bound({ ...values, ...Object.fromEntries(given) }, { ...encoded, ...Object.fromEntries(checked) });
      },
      addTo(target) {
        const { gfx, world } = open(target, `The ${owner}`);
        const { view, list } = gfx.writer;
        if (!view.sorted) throw new TickstageError(`The ${owner} needs a camera. Return it from a plugin's "pass".`);
        const uniformsFor = bindUniforms(encoded, world);
        const chain = getOrMake(chains, view, () => []);
        let prepared: Stage[] = [];
        // As a shading, because surfaces must be painted before the frame begins.
        const camera = list.views.length;
        list.shadings.push({
          inputs: (lag) => [
            camera,
            stages,
            resolutions,
            uniformInputs(encoded, world),
            isTimed && secondsOf(world, lag),
          ],
          prepare(renderer: Renderer) {
            const works = stages.every(({ code, whose }) =>
              compiles(renderer, STAGE_SHADER, code, (problem) => reportShader(world, whose, problem)),
            );
            const shared = { ...uniformsFor(renderer), time: secondsOf(world, renderer.lag) };
            prepared = works
              ? stages.map(({ code }, index) => ({ code, uniforms: shared, resolution: resolutions[index] }))
              : [];
            return undefined;
          },
        });
        chain.push(() => prepared);
        view.compose = (renderer: Renderer, index) =>
          drawThrough(
            renderer,
            index,
            chain.map((each) => each()).filter(({ length }) => length > 0),
          );
      },
    };
  };
  return bound(uniforms.initial, uniforms.defaults);
}

/** A plugin that sends each camera's picture through these passes, or through those that a function chooses in each step. */
export function postProcessing(
  passes: readonly Pass[] | ((game: Game, camera: number) => Pass | readonly Pass[] | undefined),
): Plugin<undefined> {
  if (typeof passes !== 'function' && !Array.isArray(passes))
    throw new TickstageError('postProcessing needs an array of passes, or a function that returns one.');
  return definePlugin({
    name: 'postProcessing',
    setup({ game, pass }) {
      pass((camera) => (typeof passes === 'function' ? passes(game, camera) : passes));
      return undefined;
    },
  });
}
