import { html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { Session } from '../session.js';
import { note, type Pane, table } from '../widgets.js';
import { count } from '../words.js';

/** How the game's match is going on this machine. */
export function networkPane({ inspection }: Session): Pane {
  const element = html('div');
  const refresh = (): void => {
    const { match, game } = inspection;
    if (!match) return;
    const { status, player, seats, confirmedStep, stats } = match;
    const rows = [
      ['Status', status],
      ['Ping', `${count(stats.ping)} ms`],
      ['Confirmed step', count(confirmedStep)],
      ['Predicted steps', count(Math.max(0, game.stepCount - confirmedStep))],
      ['Rollbacks', count(stats.rollbacks)],
      ['Steps played again', `${count(stats.replayedSteps)}, of which ${count(stats.lastRollback)} in the last`],
      ['Ticks spent waiting', count(stats.waits)],
      ['Bytes sent', count(stats.bytesSent)],
      ['Bytes received', count(stats.bytesReceived)],
    ];
    const players = seats.map((seat, index) => [index === player ? `${index}, this machine` : String(index), seat]);
    patch(
      element,
      table('Match', ['Match', 'Now'], rows),
      table('Players', ['Player', 'Seat'], players),
      note('A match cannot be paused or rewound. The other pages show the predicted world.'),
    );
  };
  return { element, refresh };
}
