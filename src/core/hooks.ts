import type { GameOptions } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import type { PluginHooks } from '../api/plugin.js';

/** The hooks of plugins, and those that only the engine's own features need. */
interface HookArgs extends Omit<PluginHooks, 'create' | 'cleanUp'> {
  create: [me: Untyped];
  cleanUp: [me: Untyped];
  /** Another room is current, and has no new instances yet. */
  roomOpen: [];
  /** Its instances have had `roomStart`. */
  roomReady: [];
  /** An end or restart: before its `roomEnd`, and again after its `gameEnd`. */
  ending: [stage: 'begins' | 'empties'];
  /** The game has ended, or is about to start over. */
  reset: [restarts: boolean];
  /** A load or restore has replaced the instances, and nothing runs yet. */
  swap: [isLoad: boolean, snapshot?: object];
  /** A snapshot is taken. What is cosmetic can be kept beside it, for the `swap` that restores it. */
  snapshot: [snapshot: object];
  /** The game has entered a match, or left it. */
  match: [];
  /** In a match, the page has changed what is kept beside snapshots. After a rollback that undoes it, `redo` is called. */
  pageEdit: [redo: () => void];
  /** A hot reload has replaced the options, objects and assets. */
  redefine: [before: GameOptions];
}

type Listener = (...args: Untyped[]) => void;

/** Listeners by the name of a moment in the game's life. They are called in the order that they were added. */
export class Hooks {
  private readonly listeners = new Map<keyof HookArgs, readonly Listener[]>();

  /** Returns the code that removes the listener. */
  on<Name extends keyof HookArgs>(name: Name, listener: (...args: HookArgs[Name]) => void): () => void {
    const list = (): readonly Listener[] => this.listeners.get(name) ?? [];
    this.listeners.set(name, [...list(), listener as Listener]);
    return () =>
      this.listeners.set(
        name,
        list().filter((each) => each !== listener),
      );
  }

  emit<Name extends keyof HookArgs>(name: Name, ...args: HookArgs[Name]): void {
    const listeners = this.listeners.get(name);
    if (listeners) for (const listener of listeners) listener(...args);
  }
}
