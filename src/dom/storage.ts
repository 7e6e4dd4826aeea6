/** For what is only nice to remember. In a sandboxed frame, or with cookies blocked, it does nothing. */
export function withStorage<T>(name: 'localStorage' | 'sessionStorage', use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[name]);
  } catch {
    return undefined;
  }
}
