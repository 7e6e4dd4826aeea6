import { act, Component } from 'react';
import { createRoot } from 'react-dom/client';
import { createGame, defineObject } from 'tickstage';
import { expect, onTestFinished, vi } from 'vitest';
import { box } from '../browser/support.js';

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

/** Kept from before a test takes over the frames. */
const onRealFrame = requestAnimationFrame.bind(window);

export const Walker = defineObject({ name: 'walker', vars: { hp: 3 } });

export function newGame(options = {}) {
  return createGame({ objects: [Walker], width: 200, height: 100, globals: { score: 0, bag: [] }, ...options });
}

class Boundary extends Component<any, any> {
  override state = { error: undefined };
  static getDerivedStateFromError = (error) => ({ error });
  override render = () => (this.state.error ? <p role="alert">{this.state.error.message}</p> : this.props.children);
}

/** A React root under an error boundary. A warning from React fails the test. */
export function page() {
  const parent = box('width:200px;height:100px');
  const root = createRoot(parent, { onCaughtError() {} });
  const complaints = vi.spyOn(console, 'error');
  let finished = false;
  onTestFinished(async () => {
    finished = true;
    await act(async () => root.unmount());
    const calls = [...complaints.mock.calls];
    complaints.mockRestore();
    expect(calls).toEqual([]);
  });
  const render = (tree) => act(async () => root.render(<Boundary>{tree}</Boundary>));
  const until = async (selector) => {
    while (!finished && !parent.querySelector(selector)) await act(() => new Promise(onRealFrame));
    return parent.querySelector(selector);
  };
  /** Renders, and waits for the view. */
  const show = async (tree) => {
    await render(tree);
    await until('canvas');
  };
  return { parent, render, until, show, text: () => parent.querySelector('.tickstage-overlay')!.textContent };
}

/** Lets React render after each step, so that no render can hide in a batch. */
export function step(game, count = 1) {
  for (let i = 0; i < count; i++) act(() => game.step());
}
