const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown'];

/** Listens for what a browser takes as leave to make sound. */
export function onGestures(listener: () => void, signal: AbortSignal): void {
  for (const gesture of GESTURES) window.addEventListener(gesture, listener, { signal, capture: true });
}

/** An offline context is suspended until it renders, and then plays all that was asked of it. */
export function isSuspended(context: BaseAudioContext): boolean {
  return context instanceof AudioContext && context.state !== 'running';
}
