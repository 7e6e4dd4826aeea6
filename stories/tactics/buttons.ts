import type { Pointer } from 'tickstage';
import { palette } from '../assets/palette.js';
import { write } from './drawing.js';
import { Referee } from './referee.js';
import { type Command, defineObject, SCREEN } from './types.js';

const HEIGHT = 22;
const TOP = SCREEN.height - HEIGHT - 4;
/** Pixels around a button that count too, for a finger. */
const SLACK = 2;

/** Its key does the same. It broadcasts its command, for the cursor or for the page. */
export const Button = defineObject({
  name: 'button',
  vars: { command: 'undo' as Command, label: '', left: 0, width: 0 },
  on: {
    step(me) {
      const { game, vars } = me;
      const { input } = game;
      const isPointedAt = (input.pressed('click') || input.pressed('tap')) && holds(vars, input.pointer);
      if (!isPointedAt && !input.pressed(vars.command)) return;
      me.setAlarm('pressed', 8);
      if (vars.command === 'endTurn' && game.first(Referee)?.hasStateTag('over')) game.restartRoom();
      else game.broadcast('command', me, { name: vars.command });
    },
    drawGui(me, gfx) {
      const { game, vars } = me;
      const referee = game.first(Referee);
      const isMain = vars.command === 'endTurn';
      const isOver = isMain && referee?.hasStateTag('over');
      const isOn = !isMain || isOver || referee?.matches('heroes.choosing');
      const top = TOP + (me.getAlarm('pressed') > 0 ? 1 : 0);
      const isLit = isOver || (game.input.pointer.over && holds(vars, game.input.pointer));
      gfx.nineSlice('panel', vars.left, top, vars.width, HEIGHT);
      const color = !isOn ? palette.slate : isLit ? palette.gold : palette.cream;
      write(gfx, isOver ? 'Play again' : vars.label, vars.left + vars.width / 2, top + 6, { align: 'center', color });
    },
  },
});

function holds({ left, width }: { left: number; width: number }, { screenX, screenY }: Pointer): boolean {
  return screenX >= left - SLACK && screenX < left + width + SLACK && screenY >= TOP - 4 * SLACK;
}

export const buttons = [
  { command: 'undo', label: 'Undo', left: 4, width: 56 },
  { command: 'saves', label: 'Saves', left: 64, width: 56 },
  { command: 'endTurn', label: 'End turn', left: SCREEN.width - 84, width: 80 },
].map((vars) => ({ object: Button, vars }));
