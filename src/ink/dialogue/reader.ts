import type { View } from '../../browser/index.js';
import { setAttribute } from '../../dom/elements.js';
import type { Game, ObjectDefinition } from '../../index.js';
import { isSpectating } from '../../utils/index.js';
import { speakerOf } from '../stage/state.js';
import type { InkStory } from '../story.js';
import { storyOf } from '../story-of.js';
import type { Me } from '../story-vars.js';
import { DEFAULT_LABELS } from '../text/labels.js';
import { currentCatalog } from '../text/languages.js';
import { CONTEXTS } from '../text/pieces.js';
import { type StoryText, storyText } from '../text/story-text.js';
import { Box } from './box.js';
import { isBack } from './controls.js';
import { Focus } from './focus.js';
import type { DialogueOptions } from './options.js';
import { bringIntoSight } from './placement.js';
import { ReadLines } from './read-lines.js';
import { Rollback, type Stop } from './rollback.js';
import { Voice } from './voice.js';

/** How long auto-advance leaves a finished line, in seconds. */
const AUTO = { least: 1.2, perGrapheme: 0.04 };
/** How long it leaves a line after its voice has ended. */
const AFTER_VOICE_SECONDS = 0.6;
const SKIP_SECONDS = 0.06;
/** In a match a request waits for a later step, so the box does not repeat one of its own for so many. */
const ASK_AGAIN_STEPS = 30;

/** Keeps the box showing the story, and moves the story on for the player. It keeps no position of its own. */
export class Reader {
  readonly box: Box;
  readonly focus: Focus;
  private readonly game: Game;
  private readonly story: InkStory;
  private readonly text: StoryText;
  private readonly voice: Voice;
  private readonly read: ReadLines;
  private readonly rollback: Rollback | undefined;
  private auto: boolean;
  private skipping = false;
  /** Since the line was finished. */
  private restedSeconds = 0;
  /** The step at which it last asked to go on from this line. */
  private askedAt = -Infinity;
  private shown = { key: '', turn: 0, lineId: '' };
  private language: string | undefined;

  constructor(
    private readonly view: View,
    private readonly definition: ObjectDefinition,
    private readonly options: DialogueOptions,
    signal: AbortSignal,
  ) {
    const { game } = view;
    const request =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args): void => {
        // Ignores a request for a line or choice that has been replaced since the last frame.
        if (this.follow() || this.isHeld) return;
        act(...args);
        this.follow();
        bringIntoSight(this.box, view);
      };
    this.game = game;
    this.story = storyOf(game, definition);
    this.text = storyText(game, definition, options.languages);
    this.voice = new Voice(view, options.voices ?? {}, signal);
    this.auto = options.auto ?? false;
    this.rollback = options.rollback && new Rollback(game, options.rollback, () => this.stop, signal);
    this.read = new ReadLines(definition.name, options.profile);
    this.box = new Box(options, {
      next: request(() => this.next()),
      choose: request((index: number) => this.mayAnswer && this.story.choose(index)),
      back: request(() => this.back()),
      backlog: request(() => this.toggleBacklog()),
      auto: request(() => this.mayAnswer && this.setModes(!this.auto, false)),
      skip: request(() => this.setModes(this.auto, !this.skipping && this.canSkip)),
    });
    this.focus = new Focus(this.box);
    this.label();
  }

  /** Whether the box may have this key or button just now. */
  takes(code: string): boolean {
    if (this.box.isShown) return !this.isHeld;
    return isBack(code) && this.canGoBack && !this.isHeld && !this.isBound(code);
  }

  /** Catches up with the story, whoever has moved it, and tells whether that changed what is shown. */
  follow(): boolean {
    if (this.game.seeking) return false;
    const { story, box } = this;
    const key = JSON.stringify([this.me?.id, story.turn, story.status, story.lineId, story.choices]);
    const changed = key !== this.shown.key;
    if (changed) this.show(key);
    if (this.language !== this.options.languages?.current) this.changeLanguage();
    this.rollback?.follow();
    if (story.status === 'line' && box.isShown && box.typewriter.done) this.read.add(story.lineId);
    setAttribute(box.root, 'data-status', box.typewriter.done ? story.status : 'typing');
    setAttribute(box.tools.auto, 'aria-pressed', this.auto && this.mayAnswer);
    box.showAnswerable(this.mayAnswer);
    setAttribute(box.tools.skip, 'aria-pressed', this.skipping);
    setAttribute(box.tools.skip, 'aria-disabled', !this.canSkip);
    setAttribute(box.tools.back, 'aria-disabled', !this.canGoBack);
    const offersBack = this.options.backWhenHidden === 'button' && !box.isShown && this.canGoBack;
    setAttribute(box.loneBack, 'hidden', offersBack ? undefined : '');
    return changed;
  }

  /** Lets real time pass. */
  pass(seconds: number): void {
    const { story, box } = this;
    this.follow();
    const { isHeld } = this;
    this.voice.follow(isHeld);
    if (isHeld) return;
    // In a replay the recording advances the story, and a send from here would end it.
    const mayAdvance = story.status === 'line' && !this.game.replaying && !this.awaitsAnswer;
    if (!box.typewriter.done) box.type(seconds);
    else if (mayAdvance && !this.stop) this.advance();
    else if (mayAdvance && (this.auto || this.skipping) && this.mayAnswer && !box.backlog.isOpen) {
      if (this.skipping || !this.voice.isSpeaking) this.restedSeconds += seconds;
      if (this.restedSeconds >= this.restSeconds) this.next();
    }
    this.follow();
  }

  /** Whether the story is paused, or the box is inert or behind a modal dialog. */
  private get isHeld(): boolean {
    const { root } = this.box;
    const isPaused = this.game.paused && !this.me?.runsWhilePaused;
    return isPaused || !!root.closest('[inert]') || document.querySelector('dialog:modal')?.contains(root) === false;
  }

  /** A spectator reads along. */
  private get mayAnswer(): boolean {
    return !isSpectating(this.game);
  }

  private get awaitsAnswer(): boolean {
    const since = this.game.stepCount - this.askedAt;
    return since >= 0 && since < ASK_AGAIN_STEPS;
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

  /** How long a finished line stays before Auto or Skip goes on. */
  private get restSeconds(): number {
    if (this.skipping) return SKIP_SECONDS;
    return this.voice.wasHeard ? AFTER_VOICE_SECONDS : AUTO.least + AUTO.perGrapheme * this.box.typewriter.length;
  }

  private get canGoBack(): boolean {
    return !!this.rollback?.possible && (this.box.isShown || this.options.backWhenHidden !== 'never');
  }

  /** Whether the game has an action on this key, or on this button of any pad. */
  private isBound(code: string): boolean {
    const codes = Object.values<readonly string[]>(this.game.input.bindings).flat();
    return codes.some((bound) => bound.replace(/^Pad\d+/, 'Pad') === code);
  }

  private get canSkip(): boolean {
    return this.mayAnswer && this.story.status === 'line' && this.read.has(this.story.lineId);
  }

  private show(key: string): void {
    const { me, story, box, shown } = this;
    const { status, turn, lineId } = story;
    this.shown = { key, turn, lineId };
    this.restedSeconds = 0;
    this.askedAt = -Infinity;
    if (status === 'done' || (this.stop && !this.canSkip)) this.skipping = false;
    if (status === 'done') this.focus.giveBack();
    if (!me || !this.stop) {
      box.hide();
      this.voice.stop();
      return;
    }
    const opens = !box.isShown;
    box.backlog.close();
    // The line before choices stays, and is not read out again.
    if (status === 'line' || opens || lineId !== shown.lineId) this.showLine(0, status === 'line' && !this.skipping);
    if (status === 'choice' || this.skipping || turn < shown.turn) box.typewriter.finish();
    box.showChoices(this.text.choices);
    this.focus.follow();
    if (opens || status === 'choice') bringIntoSight(box, this.view);
  }

  private showLine(typed: number, speaks: boolean): void {
    const { line } = this.text;
    // A speaker who stands on the stage needs no portrait.
    this.box.showLine(line, !speakerOf(this.me?.vars.stage?.characters ?? [], line.tags), typed);
    this.voice.stop();
    if (speaks) this.voice.speak(line, this.options.languages?.current);
  }

  private label(): void {
    const { labels, languages } = this.options;
    const catalog = currentCatalog(languages);
    const entries = Object.entries(DEFAULT_LABELS).map(([name, english]) => [
      name,
      catalog?.word(english, CONTEXTS.label) ?? labels?.[name as keyof typeof labels] ?? english,
    ]);
    this.language = languages?.current;
    this.box.label(Object.fromEntries(entries), this.language);
  }

  /** Shows the same moment in the new language: as much of the line, the same choice highlighted, the log open. */
  private changeLanguage(): void {
    const { box, text } = this;
    this.label();
    if (!box.isShown) return;
    const highlighted = box.choiceButtons.findIndex((choice) => choice.matches(':focus'));
    this.restedSeconds = 0;
    this.showLine(box.typewriter.progress, this.voice.isSpeaking);
    box.showChoices(text.choices);
    box.choiceButtons[highlighted]?.focus({ preventScroll: true });
    if (box.backlog.isOpen) box.backlog.open(text.backlog);
  }

  private next(): void {
    const { box } = this;
    this.restedSeconds = 0;
    if (!box.typewriter.done) box.typewriter.finish();
    else if (this.skipping || !box.turnPage(1)) this.advance();
  }

  private advance(): void {
    if (!this.mayAnswer) return;
    this.askedAt = this.game.stepCount;
    this.story.advance();
  }

  private back(): void {
    if (!this.canGoBack) return;
    // Auto or skip would advance the story again at once.
    this.setModes(false, false);
    this.rollback?.back();
    this.follow();
    this.box.typewriter.finish();
  }

  private toggleBacklog(): void {
    const { backlog } = this.box;
    if (backlog.isOpen) backlog.close();
    else backlog.open(this.text.backlog);
    this.focus.take();
  }

  private setModes(auto: boolean, skipping: boolean): void {
    this.auto = auto;
    this.skipping = skipping;
    this.restedSeconds = 0;
    if (!skipping) return;
    this.box.typewriter.finish();
    this.voice.stop();
  }
}
