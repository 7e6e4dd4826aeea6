import type { ViteHotContext } from 'vite/types/hot.js';
import type { Game, GameOptions } from '../api/game.js';
import { getOrMake } from '../base/collections.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import { MESSAGES } from './messages.js';
import { OptionsEvaluator } from './options-evaluator.js';
import { OPTIONS_QUERY, type OptionsModule, type Scope } from './options-module.js';
import { addedExports, skippedCalls, whyRunAgain } from './page-edits.js';
import { acceptOlderObjects } from './redefine.js';
import { NeedsRestart, Reload } from './reload.js';
import { expectReload, explainReloads, reloadPage } from './reload-reason.js';
import { prepareViews, usesFile } from './views.js';

/** A game that a module has made, and the call that made it. */
interface MadeGame {
  readonly world: World;
  readonly site: number;
  readonly scope: Scope;
  readonly maker: OptionsEvaluator;
}

/** Hot reloads go one after another, whichever module they are for. */
let queue = Promise.resolve();
/** By file. They outlive a module that a framework runs again. */
const madeIn = new Map<string, Set<MadeGame>>();

function alive(made: Set<MadeGame>): MadeGame[] {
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
  private readonly evaluator: OptionsEvaluator;
  private readonly made: Set<MadeGame>;
  /** What it calls `createGame` is a function of the game's own, so its argument cannot be swapped. */
  private callsOther = false;
  /** The page threw before it showed anything, so there is code that has never run. */
  private stalled = false;

  constructor(
    private readonly hot: ViteHotContext,
    first: OptionsModule,
    scope: Scope,
  ) {
    this.evaluator = new OptionsEvaluator(first, scope);
    explainReloads(hot);
    this.made = getOrMake(madeIn, first.file, () => new Set());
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
    const options = this.evaluator.isEdited ? this.evaluator.options(site, scope) : written;
    const result = create(options);
    const world = worldMadeWith(options, result);
    this.callsOther ||= !world;
    if (!world) return result;
    if (this.evaluator.isEdited) acceptOlderObjects(world.runtime.kinds);
    this.made.add({ world, site, scope, maker: this.evaluator });
    if (alive(this.made).length === 1) this.hot.send(MESSAGES.playing);
    return result;
  }

  /** Gets nothing if a module could not be loaded, which Vite has reported. */
  accept(module: { default: OptionsModule } | undefined): void {
    if (module) this.later(() => this.take(module.default));
    else if (addedExports(this.evaluator.first, this.evaluator.latest).length > 0)
      this.later(() => this.checkExports());
  }

  private async take(next: OptionsModule): Promise<void> {
    const { first, latest } = this.evaluator;
    const reason = this.callsOther
      ? `the createGame that ${first.file} calls is not the engine's own`
      : whyRunAgain(first, latest, next);
    if (reason) {
      expectReload(reason);
      this.hot.send(MESSAGES.restart, first.file);
      return;
    }
    this.evaluator.update(next);
    for (const name of skippedCalls(latest, next))
      console.info(`[tickstage] Nothing uses \`${name}\` in ${first.file} yet, so its declaration has not run.`);
    await this.reloadAll(alive(this.made));
  }

  /** Vite does not pass on why an update failed, so this imports it again. Only a missing export is a SyntaxError. */
  private async checkExports(): Promise<void> {
    const { file, meta } = this.evaluator.first;
    const url = new URL(`?t=${Date.now()}&${OPTIONS_QUERY.slice(1)}`, meta.url);
    await import(/* @vite-ignore */ url.href).catch((error) => {
      if (error instanceof SyntaxError)
        throw new NeedsRestart(`a module imports a new export of ${file}, which runs only once`);
    });
  }

  private async reloadAll(games: readonly MadeGame[]): Promise<void> {
    for (const { world, site, scope, maker } of games) await reload(world, this.evaluator.options(site, scope, maker));
  }

  private async refreshMedia(name: string): Promise<void> {
    for (const { world } of alive(this.made)) {
      if (usesFile(world, name)) (await prepareViews(world, world, name))();
    }
  }

  private later(work: () => Promise<void>): void {
    queue = queue.then(async () => {
      try {
        if (this.stalled && !isAnyShown()) throw new NeedsRestart('the game had not started');
        await work();
      } catch (error) {
        if (!(error instanceof NeedsRestart)) {
          console.error('[tickstage] The game goes on as it was, because of this error:', error);
          return;
        }
        reloadPage(error.message);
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
export function hotModule(
  hot: ViteHotContext,
  first: OptionsModule,
  scope: Scope,
): Pick<HotModule, 'create' | 'accept'> {
  return new HotModule(hot, first, scope);
}
