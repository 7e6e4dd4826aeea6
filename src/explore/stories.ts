import type { Untyped } from '../api/game-types.js';
import { getOrMake } from '../base/collections.js';
import type { World } from '../game/world.js';
import { knotOf } from '../ink/containers.js';
import type { StoryListener } from '../ink/listeners.js';
import { storyParts } from '../ink/story-parts.js';
import type { Me } from '../ink/story-vars.js';

export interface Ending {
  /** Tells it from other endings, whatever variables print in its line. */
  readonly id: string;
  readonly story: string;
  readonly knot: string;
  readonly line: string;
  /** False for the end of a conversation, in a story that only `goto` opens. */
  readonly endsGame: boolean;
}

/** Finds a game's ink stories, and hears them end. */
export class Stories implements StoryListener {
  /** The texts of the choices picked, while somebody wants them. */
  picked: string[] | undefined;
  private readonly definitions;
  /** By `lineId`: where in the script that line ends. */
  private readonly pathOfLine = new Map<string, string>();
  private readonly conversations = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly onEnding: (ending: Ending) => void,
  ) {
    this.definitions = world.runtime.kinds.all
      .map(({ definition }) => definition)
      .filter((each) => storyParts.has(each));
    for (const me of this.running()) this.noteConversations(me);
  }

  /** Whether the game has a story that is meant to be read to an end. */
  get haveEnding(): boolean {
    return this.definitions.some(({ name }) => !this.conversations.has(name));
  }

  /** Whether a story shows a line, and waits for it to be read. */
  get isReading(): boolean {
    return this.definitions.length > 0 && this.running().some(({ vars }) => vars.status === 'line');
  }

  /** The instance that the dialogue box would show, of each story. */
  running(): Me[] {
    return this.definitions.flatMap((each) => (this.world.game.first(each) as unknown as Me | undefined) ?? []);
  }

  named(name: string): Me | undefined {
    return this.running().find((me) => me.object.name === name);
  }

  ran(me: Me, paths: readonly string[]): void {
    const { status, lineId, backlog } = me.vars;
    const story = me.object.name;
    if (status === 'line') getOrMake(this.pathOfLine, `${story} ${lineId}`, () => paths.at(-1) ?? lineId);
    const last = backlog.at(-1);
    this.noteConversations(me);
    if (status !== 'done' || !last) return;
    const path = this.pathOfLine.get(`${story} ${lineId}`) ?? lineId.split(':')[0];
    const id = `${story} ${path} ${last.chosen ? last.text : ''}`;
    this.onEnding({ id, story, knot: knotOf(path), line: last.text, endsGame: !this.conversations.has(story) });
  }

  chose(me: Me, _path: string, index: number): void {
    this.picked?.push(me.vars.choices[index].text);
  }

  private noteConversations({ vars, object }: Me): void {
    if (vars.status === 'done' && vars.backlog.length === 0) this.conversations.add(object.name);
  }
}

const readsTurns = new WeakMap<object, boolean>();

/** A story's state without the counters that go up in any loop and that its script does not read. */
export function inkStateOf({ vars, object }: Me): Untyped {
  if (vars.state === '') return {};
  const { turnIdx, ...state } = JSON.parse(vars.state);
  const flow = state.flows?.DEFAULT_FLOW;
  // Threads are numbered as they are made. What a number stands for takes its place.
  if (flow) {
    const { threads } = flow.callstack;
    const stackOf = (index: number): unknown =>
      (flow.choiceThreads?.[index] ?? threads.find((each: Untyped) => each.threadIndex === index))?.callstack;
    for (const choice of flow.currentChoices) choice.originalThreadIndex = stackOf(choice.originalThreadIndex);
    state.flows = [threads.map(({ callstack }: Untyped) => callstack), flow.currentChoices, flow.outputStream];
  }
  const script = (): string => JSON.stringify(storyParts.get(object)?.script.root);
  return getOrMake(readsTurns, object, () => /"turns?"/.test(script())) ? { ...state, turnIdx } : state;
}
