import { createGame, defineObject, type Game, type GameOptions, type Instance } from 'tickstage';
import type { ExploreOptions, ExploreReport } from 'tickstage/explore';

/** A small game with one deep bug, and its mended twin. */
export interface Planted {
  readonly name: string;
  /** What is wrong with it. */
  readonly bug: string;
  make(isMended: boolean): Game;
  readonly options: ExploreOptions;
  /** Whether a report has that very bug. */
  isFound(report: ExploreReport): boolean;
  /** Whether play has run into it, for input that has no explorer to tell. A fault or broken invariant needs none. */
  isMet?(game: Game): boolean;
}

export const TILE = 16;
export const ARROWS = { left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown' };

export const hasFault =
  (text: string) =>
  ({ faults }: ExploreReport): boolean =>
    faults.some(({ error }) => error.message.includes(text));

/** One room with one instance of each object. */
export function oneOfEach(options: GameOptions): Game {
  return createGame({
    ...options,
    rooms: [{ name: 'room', instances: options.objects.map((object) => ({ object })) }],
  });
}

/** A walker that goes a square at each press, from the `@` of a plan, if `enter` lets it. */
export function gridGame(
  plan: readonly string[],
  globals: object,
  enter: (me: Instance, mark: string, square: string, dx: number, dy: number) => boolean,
): Game {
  const walk = (dx: number, dy: number) => (me: Instance) => {
    const [column, row] = [me.x / TILE + dx, me.y / TILE + dy];
    const mark = plan[row]?.[column] ?? '#';
    if (mark !== '#' && enter(me, mark, `${column},${row}`, dx, dy)) me.teleport(column * TILE, row * TILE);
  };
  const Walker = defineObject({
    name: 'walker',
    on: {
      'pressed.left': walk(-1, 0),
      'pressed.right': walk(1, 0),
      'pressed.up': walk(0, -1),
      'pressed.down': walk(0, 1),
    },
  });
  const row = plan.findIndex((line) => line.includes('@'));
  const instances = [{ object: Walker, x: plan[row].indexOf('@') * TILE, y: row * TILE }];
  const room = { name: 'room', width: plan[0].length * TILE, height: plan.length * TILE, instances };
  return createGame({ objects: [Walker], rooms: [room], input: ARROWS, globals: { won: false, ...globals } });
}
