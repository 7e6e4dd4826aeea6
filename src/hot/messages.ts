/** What the page and the dev server tell each other. */
export const MESSAGES = {
  /** From the page: it has a game that can take edits. */
  playing: 'tickstage:playing',
  /** From the page: run this file again, as Vite would have without us. */
  restart: 'tickstage:restart',
  /** From the page: print this in the terminal. */
  log: 'tickstage:log',
  /** From the server: an image or sound of this name has changed, which no module imports. */
  media: 'tickstage:media',
} as const;
