import type { ViteHotContext } from 'vite/types/hot.js';
import type { Game, GameOptions } from '../api/game.js';
import { getOrMake } from '../base/collections.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import { Cook } from './cook.js';
import { noteUnborn } from './faulted.js';
import { MESSAGES } from './messages.js';
import type { Recipe, Scope } from './recipe.js';
import { acceptOlderObjects } from './redefine.js';
import { NeedsRestart, Reload } from './reload.js';
import { prepareViews, usesFile } from './views.js';

interface Made {
  readonly world: World;
  readonly site: number;
  readonly scope: Scope;
  readonly maker: Cook;
}

/** Hot reloads go one after another, whichever module they are for. */
let queue = Promise.resolve();
/** By file. They outlive a module that a framework runs again. */
const madeIn = new Map<string, Set<Made>>();

function alive(made: Set<Made>): Made[] {
  for (const each of made) if (each.world.disposed) made.delete(each);
  return [...made];
}

function isAnyShown(): boolean {
  return [...madeIn.values()].flatMap(alive).some(({ world }) => world.views.size > 0);
}

function worldMadeWith(options: GameOptions, result: unknown): World | undefined {
  try {
    const world = worldOf(result as Game);
    return world.options === options ? world : undefined;
  } catch {
    return undefined;
  }
}

/** A module that calls `createGame`, and the games that it has made. */
class HotModule {
  private readonly cook: Cook;
  private readonly made: Set<Made>;
  /** What it calls `createGame` is a function of the game's own, so its argument cannot be swapped. */
  private callsOther = false;
  /** The page threw before it showed anything, so there is code that has never run. */
  private stalled = false;

  constructor(
    private readonly hot: ViteHotContext,
    private readonly recipe: Recipe,
    scope: Scope,
  ) {
    this.cook = new Cook(recipe, scope);
    this.made = getOrMake(madeIn, recipe.file, () => new Set());
    for (const type of ['error', 'unhandledrejection']) {
      globalThis.addEventListener(type, () => {
        this.stalled ||= !isAnyShown();
      });
    }
    hot.on(MESSAGES.media, (name: string) => this.later(() => this.refreshMedia(name)));
    // React's Fast Refresh runs a module again, and keeps a game that is in a component's state.
    const kept = alive(this.made);
    if (kept.length > 0) this.later(() => this.reloadAll(kept));
  }

  /** Stands in for a call of `createGame`. */
  create(site: number, scope: Scope, create: (options: GameOptions) => unknown, written: GameOptions): unknown {
    const options = this.cook.hasNews ? this.cook.options(site, scope) : written;
    const result = create(options);
    const world = worldMadeWith(options, result);
    this.callsOther ||= !world;
    if (!world) return result;
    if (this.cook.hasNews) acceptOlderObjects(world.runtime.kinds);
    noteUnborn(world);
    this.made.add({ world, site, scope, maker: this.cook });
    if (alive(this.made).length === 1) this.hot.send(MESSAGES.playing);
    return result;
  }

  /** Gets nothing if a module could not be loaded, which Vite has reported. */
  accept(module: { default: Recipe } | undefined): void {
    if (!module) return;
    this.later(async () => {
      if (!this.callsOther && this.cook.learn(module.default)) await this.reloadAll(alive(this.made));
      else this.hot.send(MESSAGES.restart, this.recipe.file);
    });
  }

  private async reloadAll(games: readonly Made[]): Promise<void> {
    for (const { world, site, scope, maker } of games) await reload(world, this.cook.options(site, scope, maker));
  }

  private async refreshMedia(name: string): Promise<void> {
    for (const { world } of alive(this.made)) {
      if (usesFile(world, name)) (await prepareViews(world, world, name))();
    }
  }

  private later(work: () => Promise<void>): void {
    queue = queue.then(async () => {
      try {
        if (this.stalled && !isAnyShown()) throw new NeedsRestart('The game had not started');
        await work();
      } catch (error) {
        if (!(error instanceof NeedsRestart)) {
          console.error('[tickstage] The game goes on as it was, because of this error:', error);
          return;
        }
        console.info(`[tickstage] ${error.message}, so the page reloads.`);
        globalThis.location.reload();
      }
    });
  }
}

async function reload(world: World, options: GameOptions): Promise<void> {
  const change = new Reload(world, options);
  const showNext = await prepareViews(world, change.next);
  if (world.disposed) return;
  const notes = change.apply(showNext);
  for (const note of notes) console.warn(`[tickstage] ${note}`);
  console.info(`[tickstage] Reloaded in step ${world.clock.stepCount}.`);
}

/** @internal For the code that the Vite plugin writes. */
export function hotModule(hot: ViteHotContext, recipe: Recipe, scope: Scope): Pick<HotModule, 'create' | 'accept'> {
  return new HotModule(hot, recipe, scope);
}
