import { delayWhen } from 'rxjs';
import { createSaveSlots, type Game, record, type SaveSlots } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import { type Menu, openSaveMenu } from 'tickstage/menus';
import { addPauseMenu } from '../shared/pause-menu.js';
import { Referee } from './referee.js';
import type { Command } from './types.js';
import { Hero, Monster } from './units.js';

const NAME = 'tickstage-cloudford';

/** Undo, save and load. They act on the game from outside, which only asks for them. Returns what stops that. */
export function serveCommands(game: Game, slots: SaveSlots = createSaveSlots(game), saves?: () => void): () => void {
  const recording = record(game);
  const say = (text: string): void => game.broadcast('notice', null, { text });
  const report = (doing: Promise<string>): unknown => doing.then(say, (error) => say(error.message));
  const load = async (): Promise<string> => {
    if (!(await slots.list()).some(({ name }) => name === 'quick')) return 'There is no quick save';
    await slots.load('quick');
    return 'Loaded';
  };

  const commands: Partial<Record<Command, () => void>> = {
    // The dice go back too, so an undo gives no second roll.
    undo() {
      if (recording.undo('decided')) game.first(Referee)?.send({ type: 'retract' });
      else say('Nothing to undo');
    },
    save: () => report(slots.save('quick').then((done) => (done ? 'Saved, just as it stands' : 'Nothing was saved'))),
    load: () => report(load()),
    saves,
  };

  const subscription = game.tag$('decided').subscribe(() => recording.mark('decided'));
  // Once the step has settled, an undo is over when it returns.
  const asked$ = game.tag$('command').pipe(delayWhen(() => game.settled$));
  subscription.add(asked$.subscribe(({ args }) => commands[args.name as Command]?.()));
  return () => subscription.unsubscribe();
}

export function attach(game: Game, view: View): () => void {
  const slots = createSaveSlots<{ line?: string }>(game, indexedDbStorage(NAME));
  const meta = () => ({
    line: `Round ${game.first(Referee)?.vars.round}: ${game.count(Hero)} against ${game.count(Monster)}`,
  });
  const openSaves = (under?: Menu): Menu =>
    openSaveMenu(view, { slots, meta, describe: ({ line = '' }) => [line], onLoad: () => under?.close() });
  const stopServing = serveCommands(game, slots, openSaves);
  const removeMenu = addPauseMenu(view, {
    name: NAME,
    actions: {
      confirm: 'Confirm',
      next: 'Next hero',
      endTurn: 'End turn',
      undo: 'Undo',
      save: 'Quick save',
      load: 'Quick load',
      saves: 'Saves',
    },
    buttons: [
      { code: 'ButtonEndTurn', label: 'End' },
      { code: 'ButtonUndo', label: 'Undo' },
    ],
    items: [{ label: 'Saves', keepOpen: true, onSelect: openSaves }],
    top: '22%',
  });
  return () => {
    stopServing();
    removeMenu();
  };
}
