import { createContext, useContext } from 'react';
import type { View } from '../browser/index.js';
import { type Game, TickstageError } from '../index.js';

export const ViewContext = /* @__PURE__ */ createContext<View | undefined>(undefined);

/** The view of the `<Stage>` around this component. */
export function useView(): View {
  const view = useContext(ViewContext);
  if (view) return view;
  throw new TickstageError('The hooks of tickstage/react, and <Anchor>, work only inside a <Stage game={game}>.');
}

/** The game of the `<Stage>` around this component. */
export function useGame(): Game {
  return useView().game;
}
