import { html } from '../../dom/elements.js';

/** Reveals a line. The rest of it is laid out too, unseen, so that no word moves as it grows. */
export class Typewriter {
  private readonly typed = html('span', { class: 'dialogue-typed' });
  private readonly untyped = html('span', { class: 'dialogue-untyped' });
  readonly element = html(
    'p',
    { class: 'dialogue-line', dir: 'auto', 'aria-hidden': 'true' },
    this.typed,
    this.untyped,
  );
  private readonly segmenter = new Intl.Segmenter();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private graphemes: string[] = [];
  private count = 0;

  constructor(private readonly perSecond: number) {}

  get length(): number {
    return this.graphemes.length;
  }

  get done(): boolean {
    return this.count >= this.length;
  }

  /** How far down the line the typing has come, in pixels. */
  get depth(): number {
    return this.typed.getBoundingClientRect().bottom - this.element.getBoundingClientRect().top;
  }

  start(text: string): void {
    this.graphemes = Array.from(this.segmenter.segment(text), ({ segment }) => segment);
    this.reveal(this.reducedMotion.matches || this.perSecond === Infinity ? Infinity : 0);
  }

  pass(seconds: number): void {
    if (!this.done) this.reveal(this.count + seconds * this.perSecond);
  }

  finish(): void {
    this.reveal(Infinity);
  }

  private reveal(count: number): void {
    this.count = count;
    this.typed.textContent = this.graphemes.slice(0, count).join('');
    this.untyped.textContent = this.graphemes.slice(count).join('');
  }
}
