import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import type { AnchorOptions } from '../browser/index.js';
import type { AnyInstance } from '../index.js';
import { useView } from './context.js';

/** Props of `<Anchor>`. */
export interface AnchorProps extends AnchorOptions {
  /** Without an instance, nothing is shown. */
  to: AnyInstance | null | undefined;
  /** For the element that holds the children. */
  className?: string;
  children?: ReactNode;
}

/** Keeps the bottom middle of its children at an instance, and hides them while that is not active. */
export function Anchor({ to, offset: [x, y] = [0, 0], className, children }: AnchorProps): ReactNode {
  const view = useView();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (to && element.current) return view.anchor(element.current, to, { offset: [x, y] });
  }, [view, to, x, y]);
  // Straight into the overlay, so that a positioned element around it cannot shift it.
  return to
    ? createPortal(
        <div ref={element} className={className}>
          {children}
        </div>,
        view.overlay,
      )
    : null;
}
