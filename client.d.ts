// The files that the plugin of 'tickstage/vite' lets a game import.

declare module '*.tmx' {
  // biome-ignore lint/suspicious/noExplicitAny: a map has no code, so it fits a game of any types.
  const room: import('tickstage').RoomDefinition<any>;
  export default room;
}

declare module '*.tmj' {
  export { default } from '*.tmx';
}

declare module '*.ldtk' {
  const rooms: typeof import('*.tmx').default[];
  export default rooms;
}

declare module '*?aseprite' {
  const sprites: import('tickstage').SpriteDefinition[];
  export default sprites;
}

declare module '*.aseprite' {
  export { default } from '*?aseprite';
}

declare module '*.ase' {
  export { default } from '*?aseprite';
}

declare module '*?texturepacker' {
  export { default } from '*?aseprite';
}

declare module '*.fnt' {
  const font: import('tickstage').Font;
  export default font;
}

declare module '*?bmfont' {
  export { default } from '*.fnt';
}

declare module '*.ink' {
  /** Compiled, as JSON text. */
  const source: string;
  export default source;
}

declare module '*.po' {
  const translation: import('tickstage/ink').Translation;
  export default translation;
}
