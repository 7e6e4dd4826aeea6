import { delayWhen } from 'rxjs';
import { createSaveSlots, type Game, record, type SaveStorage } from 'tickstage';
import { Referee } from './referee.js';
import type { Command } from './types.js';

/** Undo, save and load. They act on the game from outside, which only asks for them. Returns what stops that. */
export function serveCommands(game: Game, storage?: SaveStorage): () => void {
  const recording = record(game);
  const slots = createSaveSlots(game, storage);
  const say = (text: string): void => game.broadcast('notice', null, { text });
  const report = (doing: Promise<string>): unknown => doing.then(say, (error) => say(error.message));

  const commands: Partial<Record<Command, () => void>> = {
    // The dice go back too, so an undo gives no second roll.
    undo() {
      if (recording.undo('decided')) game.first(Referee)?.send({ type: 'retract' });
      else say('Nothing to undo');
    },
    save: () => report(slots.save('quick').then(() => 'Saved, just as it stands')),
    load: () =>
      report(
        slots
          .list()
          .then((saved) => (saved.length > 0 ? slots.load('quick').then(() => 'Loaded') : 'Nothing is saved')),
      ),
  };

  const subscription = game.tag$('decided').subscribe(() => recording.mark('decided'));
  // Once the step has settled, an undo is over when it returns.
  const asked$ = game.tag$('command').pipe(delayWhen(() => game.settled$));
  subscription.add(asked$.subscribe(({ args }) => commands[args.name as Command]?.()));
  return () => subscription.unsubscribe();
}
