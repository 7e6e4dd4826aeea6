import { html } from '../dom/elements.js';
import type { Session } from './session.js';

/** The largest recording: the limit of a file's text, at three bytes a character. */
const MAX_FILE_BYTES = 3 * 2 ** 27;

/** Plays a file that was dropped or chosen. */
export async function playFile(session: Session, file: File): Promise<void> {
  const text = file.size > MAX_FILE_BYTES ? undefined : await file.text().catch(() => undefined);
  session.attempt(() => {
    if (text === undefined) throw new Error(`Cannot read "${file.name}". Is it a recording?`);
    session.transport.play(text);
  });
}

/** Offers the recording as a file. */
export function download({ inspection }: Session): void {
  const href = URL.createObjectURL(new Blob([inspection.record().export()], { type: 'application/json' }));
  html('a', { href, download: `recording-${inspection.game.stepCount}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Plays a file that is dropped on the panel or on the game. */
export function acceptDrops(session: Session, panel: HTMLElement): void {
  for (const target of [panel, session.view.root]) {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      panel.classList.toggle('dropping', event.type === 'dragover');
      if (event.type === 'drop' && event.dataTransfer.files[0]) void playFile(session, event.dataTransfer.files[0]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      target.addEventListener(type, onDrag, { signal: session.signal });
    }
  }
}
