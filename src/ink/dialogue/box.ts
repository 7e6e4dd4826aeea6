import { button, focusedNear, html, setAttribute } from '../../dom/elements.js';
import { tagValue } from '../tags.js';
import type { DialogueLabels } from '../text/labels.js';
import type { ShownText } from '../text/story-text.js';
import { Backlog } from './backlog.js';
import type { DialogueOptions } from './options.js';
import { nodesOf } from './spans.js';
import { STYLE } from './style.js';
import { Typewriter } from './typewriter.js';

const DEFAULT_CHARACTERS_PER_SECOND = 45;

export type Tool = 'back' | 'backlog' | 'auto' | 'skip';
/** What the box's buttons ask for. */
export type Requests = Record<Tool | 'next', () => void> & { choose(index: number): void };

/** The elements of the box. It shows what it is told, and knows nothing of the game. */
export class Box {
  readonly root: HTMLElement;
  readonly typewriter: Typewriter;
  readonly backlog: Backlog;
  readonly tools: Record<Tool, HTMLButtonElement>;
  /** Goes back while the box is hidden. */
  readonly loneBack: HTMLButtonElement;
  readonly frame: HTMLElement;
  private readonly panel: HTMLElement;
  private readonly choices: HTMLElement;
  private readonly next: HTMLButtonElement;
  private readonly text: HTMLElement;
  private readonly speaker = html('bdi', { class: 'dialogue-speaker', 'aria-hidden': 'true' });
  private readonly portrait = html('img', { class: 'dialogue-portrait', alt: '', draggable: 'false' });
  /** A screen reader gets each line whole. It is never hidden, because a live region that appears is not read. */
  private readonly spoken = html('div', { class: 'dialogue-spoken', 'aria-live': 'polite', 'aria-atomic': 'true' });
  /** By name in lower case. As images, so that they are loaded before they are needed. */
  private readonly portraits: ReadonlyMap<string | undefined, HTMLImageElement>;

  constructor(
    options: DialogueOptions,
    private readonly requests: Requests,
  ) {
    const tool = (name: Tool): HTMLButtonElement => button({ class: 'dialogue-tool' }, requests[name]);
    this.portraits = new Map(
      Object.entries(options.portraits ?? {}).map(([name, src]) => [name.toLowerCase(), html('img', { src })]),
    );
    this.typewriter = new Typewriter(options.charactersPerSecond ?? DEFAULT_CHARACTERS_PER_SECOND);
    this.backlog = new Backlog(requests.backlog);
    this.tools = { back: tool('back'), backlog: tool('backlog'), auto: tool('auto'), skip: tool('skip') };
    this.tools.back.hidden = !options.rollback;
    this.next = html('button', { class: 'dialogue-next', type: 'button' });
    this.text = html('div', { class: 'dialogue-text' }, this.typewriter.element);
    this.choices = html('ol', { class: 'dialogue-choices' });
    this.loneBack = button({ class: 'dialogue-return', hidden: '' }, requests.back);
    const tools = html('div', { class: 'dialogue-tools' }, ...Object.values(this.tools));
    const header = html('div', { class: 'dialogue-header' }, this.speaker, tools);
    this.panel = html('div', { class: 'dialogue-panel' }, this.portrait, this.text, this.next, header);
    this.panel.addEventListener('click', ({ target }) => {
      if (!(target as Element).matches('.dialogue-tool')) requests.next();
    });
    this.frame = html('div', { class: 'dialogue-frame', hidden: '' }, this.choices, this.panel, this.backlog.element);
    this.root = html('div', { class: 'tickstage-dialogue', role: 'group' }, this.spoken, this.frame, this.loneBack);
    this.root.append(html('style', { class: 'dialogue-style' }, STYLE));
  }

  get isShown(): boolean {
    return !this.frame.hidden;
  }

  /** Where the focus belongs. */
  get primary(): HTMLElement {
    return this.backlog.isOpen ? this.backlog.page : (this.choiceButtons[0] ?? this.next);
  }

  get choiceButtons(): HTMLButtonElement[] {
    return [...this.choices.querySelectorAll('button')];
  }

  get isRightToLeft(): boolean {
    return this.frame.dir === 'rtl';
  }

  label(labels: DialogueLabels, language: string | undefined): void {
    for (const [name, tool] of Object.entries(this.tools)) tool.textContent = labels[name as Tool];
    this.loneBack.textContent = labels.back;
    this.next.ariaLabel = labels.next;
    this.choices.ariaLabel = labels.choices;
    this.root.ariaLabel = labels.dialogue;
    this.backlog.label(labels);
    setAttribute(this.root, 'lang', language);
  }

  /** `typed` is the part of it that shows at once, from 0 to 1. */
  showLine({ text, spans, tags, speaker, language }: ShownText, hasPortrait: boolean, typed = 0): void {
    // Portraits and themes go by the script's name for the speaker.
    const key = tagValue(tags, 'speaker');
    const names = hasPortrait ? [tagValue(tags, 'portrait'), key] : [];
    const [src] = names.flatMap((name) => this.portraits.get(name?.toLowerCase())?.src ?? []);
    this.speaker.textContent = speaker ?? '';
    this.portrait.hidden = !src;
    setAttribute(this.portrait, 'src', src);
    setAttribute(this.root, 'data-speaker', key);
    for (const each of [this.text, this.speaker]) setAttribute(each, 'lang', language);
    this.typewriter.start(spans, typed);
    this.frame.hidden = false;
    this.frame.dir = getComputedStyle(this.typewriter.element).direction;
    this.text.scrollTop = 0;
    this.spoken.replaceChildren(
      html('span', { class: 'dialogue-whole', lang: language }, speaker ? `${speaker}: ${text}` : text),
    );
  }

  showChoices(choices: readonly ShownText[]): void {
    const items = choices.map(({ spans, language }, index) => {
      // A choice of unknown language takes that of its question.
      const attributes = { class: 'dialogue-choice', dir: 'auto', lang: language ?? (this.text.lang || undefined) };
      const choice = button(attributes, () => this.requests.choose(index), ...nodesOf(spans));
      return html('li', { class: 'dialogue-option' }, choice);
    });
    this.choices.replaceChildren(...items);
    this.choices.hidden = items.length === 0;
    this.next.hidden = items.length > 0;
    // Whatever scrolls must be within the keyboard's reach.
    setAttribute(this.text, 'tabindex', this.text.scrollHeight > this.text.clientHeight ? '0' : undefined);
  }

  /** Marks what would move the story on as usable or not. */
  showAnswerable(isAnswerable: boolean): void {
    for (const each of [this.next, this.tools.auto, ...this.choiceButtons])
      setAttribute(each, 'aria-disabled', isAnswerable ? undefined : true);
  }

  hide(): void {
    this.typewriter.finish();
    this.backlog.close();
    this.frame.hidden = true;
    this.spoken.replaceChildren();
  }

  /** Types on, and keeps the typing in sight in a line that is too long for the box. */
  type(seconds: number): void {
    if (this.typewriter.done) return;
    this.typewriter.pass(seconds);
    this.text.scrollTop = this.typewriter.depth - this.text.clientHeight;
  }

  /** Scrolls a line that is too long for the box. False if there is no more of it that way. */
  turnPage(by: number): boolean {
    const { text } = this;
    const before = text.scrollTop;
    text.scrollTop += by * text.clientHeight * 0.8;
    return Math.abs(text.scrollTop - before) > 2;
  }

  /** Moves among the choices, or scrolls what there is to read. */
  move(by: number): void {
    const buttons = this.choiceButtons;
    const focused = focusedNear(this.root);
    if (this.backlog.isOpen) this.backlog.scroll(by);
    else if (buttons.length === 0 || focused === this.text) this.turnPage(by);
    else {
      const at = buttons.indexOf(focused as HTMLButtonElement);
      buttons.at(at < 0 ? 0 : (at + by) % buttons.length)?.focus();
    }
  }
}
