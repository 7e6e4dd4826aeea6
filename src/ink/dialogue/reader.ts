import { setAttribute } from '../../dom/elements.js';
import type { Game, ObjectDefinition } from '../../index.js';
import type { InkStory } from '../story.js';
import { storyOf } from '../story-of.js';
import type { Me } from '../story-vars.js';
import { Box } from './box.js';
import { Focus } from './focus.js';
import type { DialogueOptions } from './options.js';
import { ReadLines } from './read-lines.js';
import { Rollback, type Stop } from './rollback.js';

/** How long auto-advance leaves a finished line, in seconds. */
const AUTO = { least: 1.2, perGrapheme: 0.04 };
const SKIP_SECONDS = 0.06;

/** Keeps the box showing the story, and moves the story on for the player. It keeps no position of its own. */
export class Reader {
  readonly box: Box;
  readonly focus: Focus;
  private readonly story: InkStory;
  private readonly read: ReadLines;
  private readonly rollback: Rollback | undefined;
  private auto: boolean;
  private skipping = false;
  /** Since the line was finished. */
  private restedSeconds = 0;
  private shown = { key: '', turn: 0, lineId: '' };

  constructor(
    private readonly game: Game,
    private readonly definition: ObjectDefinition,
    options: DialogueOptions,
    signal: AbortSignal,
  ) {
    const request =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args): void => {
        // Ignores a request for a line or choice that has been replaced since the last frame.
        if (this.follow() || !this.isListening) return;
        act(...args);
        this.follow();
      };
    this.story = storyOf(game, definition);
    this.auto = options.auto ?? false;
    this.rollback = options.rollback && new Rollback(game, options.rollback, () => this.stop, signal);
    this.read = new ReadLines(definition.name, options.profile);
    this.box = new Box(options, {
      next: request(() => this.next()),
      choose: request((index: number) => this.story.choose(index)),
      back: request(() => this.back()),
      backlog: request(() => this.toggleBacklog()),
      auto: request(() => this.setModes(!this.auto, false)),
      skip: request(() => this.setModes(this.auto, !this.skipping && this.canSkip)),
    });
    this.focus = new Focus(this.box);
  }

  get isListening(): boolean {
    return this.box.isShown && !this.isHeld;
  }

  /** Catches up with the story, whoever has moved it, and tells whether that changed what is shown. */
  follow(): boolean {
    if (this.game.seeking) return false;
    const { story, box } = this;
    const key = JSON.stringify([this.me?.id, story.turn, story.status, story.lineId, story.choices]);
    const changed = key !== this.shown.key;
    if (changed) this.show(key);
    this.rollback?.follow();
    if (story.status === 'line' && box.isShown && box.typewriter.done) this.read.add(story.lineId);
    setAttribute(box.root, 'data-status', box.typewriter.done ? story.status : 'typing');
    setAttribute(box.tools.auto, 'aria-pressed', this.auto);
    setAttribute(box.tools.skip, 'aria-pressed', this.skipping);
    setAttribute(box.tools.skip, 'aria-disabled', !this.canSkip);
    setAttribute(box.tools.back, 'aria-disabled', !this.rollback?.possible);
    return changed;
  }

  /** Lets real time pass. */
  pass(seconds: number): void {
    const { story, box } = this;
    this.follow();
    if (this.isHeld) return;
    // In a replay the recording advances the story, and a send from here would end it.
    const mayAdvance = story.status === 'line' && !this.game.replaying;
    if (!box.typewriter.done) box.type(seconds);
    else if (mayAdvance && !this.stop) story.advance();
    else if (mayAdvance && (this.auto || this.skipping) && !box.backlog.isOpen) {
      this.restedSeconds += seconds;
      const due = this.skipping ? SKIP_SECONDS : AUTO.least + AUTO.perGrapheme * box.typewriter.length;
      if (this.restedSeconds >= due) this.next();
    }
    this.follow();
  }

  /** Whether the story is paused, or the box is inert or behind a modal dialog. */
  private get isHeld(): boolean {
    const { root } = this.box;
    const isPaused = this.game.paused && !this.me?.runsWhilePaused;
    return isPaused || !!root.closest('[inert]') || document.querySelector('dialog:modal')?.contains(root) === false;
  }

  private get me(): Me | undefined {
    return this.game.first(this.definition) as Me | undefined;
  }

  /** Where the player has to read or choose. Undefined at a line that has only tags, which is skipped. */
  private get stop(): Stop | undefined {
    const { me, story } = this;
    const isReadable = story.status === 'choice' || (story.status === 'line' && story.line !== '');
    return me && isReadable ? { id: me.id, turn: story.turn } : undefined;
  }

  private get canSkip(): boolean {
    return this.story.status === 'line' && this.read.has(this.story.lineId);
  }

  private show(key: string): void {
    const { me, story, box, shown } = this;
    const { status, turn, lineId } = story;
    this.shown = { key, turn, lineId };
    this.restedSeconds = 0;
    if (status === 'done' || (this.stop && !this.canSkip)) this.skipping = false;
    if (status === 'done') this.focus.giveBack();
    if (!me || !this.stop) {
      box.hide();
      return;
    }
    box.backlog.close();
    // The line before choices stays, and is not read out again.
    if (status === 'line' || !box.isShown || lineId !== shown.lineId) box.showLine(me.vars.prompt);
    if (status === 'choice' || this.skipping || turn < shown.turn) box.typewriter.finish();
    box.showChoices(story.choices);
    this.focus.follow();
  }

  private next(): void {
    const { box } = this;
    this.restedSeconds = 0;
    if (!box.typewriter.done) box.typewriter.finish();
    else if (this.skipping || !box.turnPage(1)) this.story.advance();
  }

  private back(): void {
    if (!this.rollback?.possible) return;
    // Auto or skip would advance the story again at once.
    this.setModes(false, false);
    this.rollback.back();
  }

  private toggleBacklog(): void {
    const { backlog } = this.box;
    if (backlog.isOpen) backlog.close();
    else backlog.open(this.story.backlog);
    this.focus.take();
  }

  private setModes(auto: boolean, skipping: boolean): void {
    this.auto = auto;
    this.skipping = skipping;
    this.restedSeconds = 0;
    if (skipping) this.box.typewriter.finish();
  }
}
