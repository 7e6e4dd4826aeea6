/** The part of a WebSocket that is needed here. */
interface Socket {
  removeAllListeners(event: 'error'): unknown;
  on(event: 'error', listener: () => void): unknown;
}

const silenced = new WeakSet<Socket>();

/**
 * A socket's error is a frame that is too large or is no WebSocket frame, and the socket is closing by then. That is the
 * client's fault, so this removes Colyseus's listener, which prints a stack for each. Listeners added afterwards stay.
 */
export function silenceErrors(socket: Socket): void {
  if (silenced.has(socket)) return;
  silenced.add(socket);
  socket.removeAllListeners('error');
  socket.on('error', () => {});
}
