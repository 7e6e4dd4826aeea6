import { type ReactNode, useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Game } from '../api/game.js';
import { onlyKeys } from '../base/checks.js';
import { mount } from '../browser/mount.js';
import type { MountOptions, View } from '../browser/view.js';
import { ViewContext } from './context.js';
import { useLatest } from './use-latest.js';

/** Props of `<Stage>`. Changing the game, or any option but `onProgress`, mounts a new view. */
export interface StageProps extends Omit<MountOptions, 'parent' | 'signal'> {
  game: Game;
  /** Shown in the view's overlay once the game has loaded. */
  children?: ReactNode;
}

const PROPS = [
  ...['game', 'children', 'scale', 'pixelArt', 'transparent', 'run'],
  ...['input', 'whenHidden', 'onProgress', 'audioContext'],
];

/** Mounts a game in the element around it, and lays its children over the canvas. It never disposes of the game. */
export function Stage(props: StageProps): ReactNode {
  onlyKeys(props, PROPS, '<Stage>');
  const { game, children, scale, pixelArt, transparent, run, input, whenHidden, audioContext } = props;
  const onProgress = useLatest(props.onProgress);
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>();
  const [failure, setFailure] = useState<{ error: unknown }>();

  useEffect(() => {
    const life = new AbortController();
    const { signal } = life;
    mount(game, {
      ...{ parent: parent.current as HTMLElement, signal },
      ...{ scale, pixelArt, transparent, run, input, whenHidden, audioContext },
      onProgress: (done) => signal.aborted || onProgress.current?.(done),
    }).then(
      (mounted) => {
        if (signal.aborted) return mounted.dispose();
        signal.addEventListener('abort', mounted.dispose);
        setView(mounted);
      },
      (error) => signal.aborted || setFailure({ error }),
    );
    return () => {
      life.abort();
      setView(undefined);
    };
  }, [game, scale, pixelArt, transparent, run, input, whenHidden, audioContext, onProgress]);

  // An error boundary catches only what is thrown while rendering.
  if (failure) throw failure.error;
  return (
    <div ref={parent} style={{ display: 'contents' }}>
      {view &&
        view.game === game &&
        createPortal(<ViewContext.Provider value={view}>{children}</ViewContext.Provider>, view.overlay)}
    </div>
  );
}
