import { filter, fromEvent } from 'rxjs';
import { createSaveSlots, type Game, record } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import glade from './glade/index.js';
import type { Story } from './story.js';

const isShortcut = ({ type, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  type === 'keydown' && (ctrlKey || metaKey || altKey);

// The glade knows nothing of any of this: a world that is data can be rewound and saved from outside.
function attach(game: Game, view: View, { isRestart }: { isRestart: boolean }): () => void {
  const recording = record(game);
  const slots = createSaveSlots(game, indexedDbStorage('tickstage-rewind-story'));
  const status = view.overlay.appendChild(document.createElement('output'));
  status.style.cssText =
    'position:absolute;right:0;top:0;padding:2px 5px;font:bold 7px system-ui;color:#fff;background:#000c';
  const say = (text: string): void => status.replaceChildren(text);
  const key = (type: string, code: string) =>
    fromEvent<KeyboardEvent>(window, type).pipe(
      filter((event) => event.code === code && !event.repeat && !isShortcut(event)),
    );

  let rewinding = false;
  const setRewinding = (on: boolean): void => {
    rewinding = on;
    view.canvas.style.filter = on ? 'sepia(0.7) contrast(1.15)' : '';
    say(on ? '◀◀ Rewinding' : 'Hold R to rewind');
    // Otherwise the game would go on to replay what was undone.
    if (!on) recording.discardFuture();
  };
  const report = (doing: () => Promise<string>) => () => doing().then(say, (error) => say(error.message));
  const save = report(async () => ((await slots.save('quick')) ? 'Saved. Now reload the page' : 'Nothing was saved'));
  const forget = report(async () =>
    (await slots.delete('quick')) ? 'The save is forgotten' : 'The save is still there',
  );
  const load = report(async () => {
    if ((await slots.list()).length === 0 || view.signal.aborted) return 'Hold R to rewind';
    await slots.load('quick');
    return 'Back where you saved';
  });

  // One step on and three back is time running backwards at twice its speed.
  const subscriptions = game.phase$('endStep').subscribe(() => rewinding && game.afterStep(() => recording.rewind(3)));
  subscriptions.add(key('keydown', 'KeyR').subscribe(() => setRewinding(true)));
  subscriptions.add(key('keyup', 'KeyR').subscribe(() => setRewinding(false)));
  subscriptions.add(fromEvent(window, 'blur').subscribe(() => setRewinding(false)));
  subscriptions.add(key('keydown', 'KeyK').subscribe(save));
  subscriptions.add(key('keydown', 'KeyN').subscribe(forget));

  setRewinding(false);
  if (!isRestart) load();
  return () => subscriptions.unsubscribe();
}

export default {
  title: 'Rewind and save',
  about: 'Hold R and time runs backwards. Press K and reload the page: every slime is where it was, in mid-hop.',
  controls: { '← ↑ ↓ →': 'walk', 'Space X': 'swing', R: 'hold to rewind', K: 'keep a save', N: 'forget it' },
  create: glade.create,
  attach,
} satisfies Story;
