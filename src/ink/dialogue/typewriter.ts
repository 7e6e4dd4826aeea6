import { html } from '../../dom/elements.js';
import type { InkSpan } from '../text/markup.js';
import { elementOf } from './spans.js';

/** Scripts whose letters join or reorder. An effect moves their words whole. */
const SHAPED =
  /[^\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}\p{sc=Zinh}]/u;

/** An effect's movement repeats after so many letters. */
const PHASES = 11;

/** Graphemes that share their elements. */
interface Stretch {
  /** The index of its first grapheme in the line. */
  readonly first: number;
  readonly graphemes: readonly string[];
  readonly typed: HTMLElement;
  readonly untyped: HTMLElement;
}

/** Reveals a line. The rest of it is laid out too, unseen, so that no word moves as it grows. */
export class Typewriter {
  readonly element = html('p', { class: 'dialogue-line', dir: 'auto', 'aria-hidden': 'true' });
  private readonly segmenter = new Intl.Segmenter();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private stretches: Stretch[] = [];
  /** For each grapheme, its factor on the speed. */
  private speeds: number[] = [];
  /** The seconds that are left to wait, by the index of the grapheme that comes after. */
  private readonly pauses = new Map<number, number>();
  /** The readings of ruby, each with the count of graphemes at which it appears. */
  private readings: [element: Element, count: number][] = [];
  private count = 0;
  /** How much of the next grapheme's time has passed, from 0 to 1. */
  private begun = 0;

  constructor(public perSecond: number) {}

  get length(): number {
    return this.speeds.length;
  }

  get done(): boolean {
    return this.count >= this.length && !this.pauses.get(this.length);
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.done ? 1 : this.count / (this.length || 1);
  }

  /** How far down the line the typing has come, in pixels. */
  get depth(): number {
    const { typed } = this.stretches.findLast(({ first }) => first < this.count) ?? {};
    return typed ? typed.getBoundingClientRect().bottom - this.element.getBoundingClientRect().top : 0;
  }

  private get isInstant(): boolean {
    return this.reducedMotion.matches || this.perSecond === Infinity;
  }

  start(spans: readonly InkSpan[], progress: number): void {
    [this.stretches, this.speeds, this.readings, this.begun] = [[], [], [], 0];
    this.pauses.clear();
    this.element.replaceChildren(...this.build(spans.length > 0 ? spans : [''], 1, false));
    if (this.isInstant || progress >= 1) this.finish();
    else this.reveal(Math.floor(progress * this.length));
  }

  pass(seconds: number): void {
    if (this.done) return;
    if (this.isInstant) this.finish();
    let { count } = this;
    for (let left = seconds; ; count++) {
      const pause = this.pauses.get(count) ?? 0;
      if (pause > 0) this.pauses.set(count, Math.max(0, pause - left));
      left -= pause;
      if (left < 0 || count >= this.length) break;
      const rate = this.perSecond * this.speeds[count];
      this.begun += left * rate;
      // The margin keeps rounding from holding a grapheme back for a frame.
      if (this.begun < 1 - 1e-9) break;
      left = Math.max(0, this.begun - 1) / rate;
      this.begun = 0;
    }
    if (count !== this.count) this.reveal(count);
  }

  finish(): void {
    this.pauses.clear();
    this.reveal(this.length);
  }

  private build(spans: readonly InkSpan[], speed: number, moves: boolean): Node[] {
    return spans.flatMap((span) => {
      if (typeof span === 'string') return moves ? this.moving(span, speed) : this.stretch(span, speed);
      if (span.tag === 'pause') this.pauses.set(this.length, (this.pauses.get(this.length) ?? 0) + span.value);
      const isMoved = moves || span.tag === 'shake' || span.tag === 'wave';
      const element = elementOf(
        span,
        this.build(span.children, span.tag === 'speed' ? speed * span.value : speed, isMoved),
      );
      if (span.tag === 'ruby') this.readings.push([element.lastElementChild as Element, this.length]);
      return element;
    });
  }

  /** Gives each letter an element, to move by itself. They stay inline, so the line wraps as it would without. */
  private moving(text: string, speed: number): Node[] {
    return (SHAPED.test(text) ? text.split(/(?<= )/) : this.graphemesOf(text)).map((unit) => {
      const letter = html('span', { class: 'dialogue-letter' });
      letter.style.setProperty('--_phase', String((this.length % PHASES) / PHASES));
      letter.append(...this.stretch(unit, speed));
      return letter;
    });
  }

  private stretch(text: string, speed: number): Node[] {
    const graphemes = this.graphemesOf(text);
    const [typed, untyped] = ['typed', 'untyped'].map((name) => html('span', { class: `dialogue-${name}` }));
    this.stretches.push({ first: this.length, graphemes, typed, untyped });
    for (const _ of graphemes) this.speeds.push(speed);
    return [typed, untyped];
  }

  private graphemesOf(text: string): string[] {
    return Array.from(this.segmenter.segment(text), ({ segment }) => segment);
  }

  private reveal(count: number): void {
    this.count = count;
    for (const { first, graphemes, typed, untyped } of this.stretches) {
      const shown = Math.max(0, count - first);
      setText(typed, graphemes.slice(0, shown).join(''));
      setText(untyped, graphemes.slice(shown).join(''));
    }
    for (const [reading, due] of this.readings) reading.classList.toggle('dialogue-untyped', count < due);
  }
}

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
