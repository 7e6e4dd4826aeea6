import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { type MountOptions, mount, type View } from '../browser/index.js';
import type { Game } from '../index.js';
import { checkKeys } from '../utils/index.js';
import { ViewContext } from './context.js';
import { useLatest } from './use-latest.js';

/** Props of `<Stage>`. Changing the game, or any option but a callback, mounts a new view. */
export interface StageProps extends Omit<MountOptions, 'parent' | 'signal'> {
  game: Game;
  /** Shown in the view's overlay once the game has loaded. */
  children?: ReactNode;
}

const PROPS = [
  ...['game', 'children', 'scale', 'pixelArt', 'transparent', 'run'],
  ...['input', 'whenHidden', 'load', 'onProgress', 'onLoadError', 'audioContext'],
];

/** Mounts a game in the element around it, and lays its children over the canvas. It never disposes of the game. */
export function Stage(props: StageProps): ReactNode {
  checkKeys(props, PROPS, '<Stage>');
  const { game, children, scale, pixelArt, transparent, run, input, whenHidden, load, audioContext } = props;
  const onProgress = useLatest(props.onProgress);
  const onLoadError = useLatest(props.onLoadError);
  const parent = useRef<HTMLDivElement>(null);
  const wanted = useMemo(
    () => ({ game, options: { scale, pixelArt, transparent, run, input, whenHidden, load, audioContext } }),
    [game, scale, pixelArt, transparent, run, input, whenHidden, load, audioContext],
  );
  const [made, setMade] = useState<{ view: View; wanted: object }>();
  const [failure, setFailure] = useState<{ error: unknown }>();

  useEffect(() => {
    const life = new AbortController();
    const { signal } = life;
    mount(wanted.game, {
      ...wanted.options,
      parent: parent.current as HTMLElement,
      signal,
      onProgress: onProgress.current && ((done) => signal.aborted || onProgress.current?.(done)),
      onLoadError: (error) => (onLoadError.current ?? reportError)(error),
    }).then(
      (view) => {
        if (signal.aborted) return view.dispose();
        signal.addEventListener('abort', view.dispose);
        setMade({ view, wanted });
      },
      (error) => signal.aborted || setFailure({ error }),
    );
    return () => {
      life.abort();
      setMade(undefined);
    };
  }, [wanted, onProgress, onLoadError]);

  // An error boundary catches only what is thrown while rendering.
  if (failure) throw failure.error;
  // A view for other props is about to be disposed, before the effects of any child that came with the new ones.
  const view = made?.wanted === wanted && made.view;
  return (
    <div ref={parent} style={{ display: 'contents' }}>
      {view && createPortal(<ViewContext.Provider value={view}>{children}</ViewContext.Provider>, view.overlay)}
    </div>
  );
}
