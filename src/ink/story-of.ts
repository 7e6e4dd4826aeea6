import { type Game, type ObjectDefinition, TickstageError } from '../index.js';
import { suggest } from '../utils/index.js';
import type { InkStory } from './story.js';
import { checkStory, type StoryParts, storyParts } from './story-parts.js';
import { FRESH_VARS, type Me, type StoryVars } from './story-vars.js';

/** Refuses a wrong call where it is made: inside the story's handlers it would fault the story. */
class StoryHandle implements InkStory {
  readonly variables: InkStory['variables'] = new Proxy(
    {},
    {
      get: (_, name) => (typeof name === 'string' && this.me ? this.story.runnerOf(this.me).read(name) : undefined),
      has: (_, name) => this.variableNames().includes(name as string),
      ownKeys: () => this.variableNames(),
      getOwnPropertyDescriptor: (_, name) =>
        name in this.variables
          ? { value: this.variables[name as string], enumerable: true, configurable: true, writable: true }
          : undefined,
      set: (_, name, value) => this.set(String(name), value),
    },
  );

  constructor(
    private readonly game: Game,
    private readonly given: ObjectDefinition,
  ) {}

  get status() {
    return this.vars.status;
  }
  get line() {
    return this.vars.line;
  }
  get tags() {
    return this.vars.tags;
  }
  get lineId() {
    return this.vars.lineId;
  }
  get turn() {
    return this.vars.turn;
  }
  get choices() {
    return this.vars.choices;
  }
  get backlog() {
    return this.vars.backlog;
  }

  advance(): void {
    if (this.status === 'line') this.me?.send({ type: 'ink.advance', turn: this.turn });
  }

  choose(index: number): void {
    if (!Number.isInteger(index) || !this.choices[index]) {
      throw new TickstageError(
        `Story "${this.given.name}" has no choice ${index}: it is at "${this.status}", with ${this.choices.length} choices.`,
      );
    }
    this.spawned().send({ type: 'ink.choose', index, turn: this.turn });
  }

  goto(knot: string): void {
    this.story.script.checkKnot(knot);
    this.spawned().send({ type: 'ink.goto', knot });
  }

  private get me(): Me | undefined {
    return this.game.first(this.given) as Me | undefined;
  }

  /** After a hot reload the instance has a newer definition than the handle was made with. */
  private get story(): StoryParts {
    return storyParts.get(this.me?.object ?? this.given) ?? checkStory(this.given, 'storyOf');
  }

  private get vars(): StoryVars {
    return this.me?.vars ?? FRESH_VARS;
  }

  private spawned(): Me {
    if (this.me) return this.me;
    throw new TickstageError(
      `Story "${this.given.name}" has no instance. Spawn it, or place it in the room and start the game.`,
    );
  }

  private variableNames(): string[] {
    return this.me ? this.story.runnerOf(this.me).variableNames : [];
  }

  private set(name: string, value: unknown): true {
    const me = this.spawned();
    const names = this.variableNames();
    if (!names.includes(name))
      throw new TickstageError(`Story "${this.given.name}" has no variable "${name}".${suggest(name, names)}`);
    if (this.story.runnerOf(me).isListOrDivert(name))
      throw new TickstageError(`The ink variable "${name}" holds a list or a divert, which only ink can write.`);
    if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
      throw new TickstageError(
        `The ink variable "${name}" takes a number, string or boolean, but got ${String(value)}.`,
      );
    }
    me.send({ type: 'ink.set', name, value });
    return true;
  }
}

/** Reads and drives the story that `defineInkStory` made. The handle stays good through loads, rewinds and respawns. */
export function storyOf(game: Game, story: ObjectDefinition): InkStory {
  checkStory(story, 'storyOf');
  return new StoryHandle(game, story);
}
