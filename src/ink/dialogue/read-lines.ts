import { messageOf } from '../../utils/index.js';
import type { DialogueOptions } from './options.js';

/** The lines that the player has seen whole, in any playthrough. */
export class ReadLines {
  private readonly ids = new Set<string>();
  private readonly key: string;
  private writeQueued = false;
  private hasWarned = false;
  private last: Promise<void>;

  constructor(
    story: string,
    private readonly profile: DialogueOptions['profile'],
  ) {
    this.key = `dialogue.read.${story}`;
    this.last = this.takeStored().catch((error) => this.warn(error));
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(id: string): void {
    if (this.ids.has(id)) return;
    this.ids.add(id);
    if (this.writeQueued) return;
    this.writeQueued = true;
    this.last = this.last.then(() => this.write()).catch((error) => this.warn(error));
  }

  /** Storage may be blocked or full. The lines are still known for this visit, and the next write tries again. */
  private warn(error: unknown): void {
    if (!this.hasWarned) console.warn(`The dialogue box cannot store which lines were read: ${messageOf(error)}`);
    this.hasWarned = true;
  }

  private async takeStored(): Promise<void> {
    const stored = await this.profile?.get(this.key);
    for (const id of Array.isArray(stored) ? stored : []) this.ids.add(id);
  }

  private async write(): Promise<void> {
    this.writeQueued = false;
    // Another tab may have read other lines since.
    await this.takeStored();
    await this.profile?.set(this.key, [...this.ids]);
  }
}
