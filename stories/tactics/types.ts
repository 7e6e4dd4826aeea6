import { withTypes } from 'tickstage';
import { pause } from '../shared/pause-menu.js';

export const SCREEN = { width: 384, height: 272 };

export const input = {
  left: ['ArrowLeft', 'PadLeft'],
  right: ['ArrowRight', 'PadRight'],
  up: ['ArrowUp', 'PadUp'],
  down: ['ArrowDown', 'PadDown'],
  confirm: ['Space', 'Enter', 'PadA'],
  click: 'MouseLeft',
  tap: 'Touch',
  next: ['KeyN', 'PadRB'],
  endTurn: ['KeyE', 'PadY', 'ButtonEndTurn'],
  undo: ['KeyZ', 'MouseRight', 'PadB', 'ButtonUndo'],
  save: 'KeyK',
  load: 'KeyL',
  saves: ['KeyM', 'PadSelect'],
  pause,
};

export type Command = 'endTurn' | 'undo' | 'save' | 'load' | 'saves';

/** The engine's functions, typed for this game. */
export const { createGame, defineObject, defineRoom } = withTypes<{
  tags: {
    /** The player has pressed a button, or its key. */
    command: { name: Command };
    /** The player has decided something, and nothing has come of it yet: the moment to undo to. */
    decided: Record<never, never>;
    notice: { text: string };
  };
  input: typeof input;
}>();
