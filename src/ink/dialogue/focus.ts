import { focusedNear } from '../../dom/elements.js';
import type { Box } from './box.js';

const FIELDS = 'input, textarea, select, [contenteditable]';

/** Brings the focus to the box for a conversation, and gives it back afterwards. */
export class Focus {
  private inConversation = false;
  private lender: Element | null = null;

  constructor(private readonly box: Box) {}

  /** After the box has changed. Whoever is typing in a field, or has gone elsewhere since it opened, is left there. */
  follow(): void {
    const focused = focusedNear(this.box.root);
    const isFree = !focused || focused === document.body;
    const isOurs = this.box.root.contains(focused);
    const opens = !this.inConversation && !focused?.matches(FIELDS);
    if (!this.inConversation) this.lender = focused;
    this.inConversation = true;
    const staysOnTool = focused?.matches('.dialogue-tool') && this.box.choiceButtons.length === 0;
    if (opens || isFree || (isOurs && !staysOnTool)) this.take();
  }

  take(): void {
    this.box.primary.focus({ preventScroll: true });
  }

  giveBack(): void {
    const focused = focusedNear(this.box.root);
    const isFree = !focused || focused === document.body || this.box.root.contains(focused);
    if (this.inConversation && isFree) (this.lender as HTMLElement | null)?.focus({ preventScroll: true });
    this.inConversation = false;
  }
}
