import { type ReactNode, StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import type { Game } from 'tickstage';
import type { View } from 'tickstage/browser';
import { Stage, useView } from 'tickstage/react';
import { Overlay } from './overlay.js';
import { Page } from './page.js';

function App({ game, onView }: { game: Game; onView: (view: View) => void }): ReactNode {
  return (
    <>
      <Page onGive={(gift) => game.broadcast('gave', null, gift)} />
      <div className="pond-layer">
        <Stage game={game} transparent whenHidden="run">
          <Overlay />
          <HandOver to={onView} />
        </Stage>
      </div>
    </>
  );
}

/** Only the gallery needs this: its inspector wants the view. */
function HandOver({ to }: { to: (view: View) => void }): ReactNode {
  const view = useView();
  useEffect(() => to(view), [to, view]);
  return null;
}

export function showApp(game: Game, parent: HTMLElement, signal: AbortSignal): Promise<View> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const element = parent.appendChild(Object.assign(document.createElement('div'), { className: 'pond-app' }));
    const root = createRoot(element, { onUncaughtError: reject });
    root.render(
      <StrictMode>
        <App game={game} onView={resolve} />
      </StrictMode>,
    );
    signal.addEventListener('abort', () => {
      root.unmount();
      element.remove();
      reject(signal.reason);
    });
  });
}
