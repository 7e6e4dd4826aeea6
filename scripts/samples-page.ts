import { createGame, defineGrid, defineObject, type RoomDefinition } from 'tickstage';
import { mount } from 'tickstage/browser';

export interface Shot {
  readonly room: RoomDefinition;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Runs in the browser. Gives a part of the room, as the engine draws it, as a PNG data URL. */
export async function photograph({ room, left, top, width, height }: Shot): Promise<string> {
  const classes = new Set(room.instances?.map(({ object }) => String(object)));
  // The room came as JSON, which leaves only a grid's options.
  const layers = room.layers?.map(({ tiles, ...layer }) => ({
    ...layer,
    tiles: tiles && { ...tiles, grid: tiles.grid && defineGrid(tiles.grid) },
  }));
  const game = createGame({
    objects: [...classes].map((name) => defineObject({ name })),
    rooms: [{ ...room, layers, cameras: [{ x: left + width / 2, y: top + height / 2, bounded: false }] }],
    width,
    height,
  });
  const view = await mount(game, { parent: document.body, scale: 'none', run: false, transparent: true });
  view.render();
  const picture = view.canvas.toDataURL();
  view.dispose();
  return picture;
}
