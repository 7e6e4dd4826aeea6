/** The horde's rules, the same for all sides. Lengths are pixels and times are steps. */
export const HORDE = {
  enemies: 5000,
  bullets: 500,
  deathsPerStep: 50,
  radius: 4,
  bulletRadius: 2,
  speed: 1,
  bulletSpeed: 4,
  health: 4,
  hurtSteps: 6,
  sparks: 8,
  sparkSteps: 20,
  tile: 16,
  /** By then all who were there at the start have died. */
  headStart: 150,
};

/** A walled arena with a pillar in every eighth cell. With `scale`, it has that many times the area and the crowd. */
export class Arena {
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly height: number;
  /** 1 for a wall. */
  readonly cells: number[];

  constructor(readonly scale = 1) {
    const [columns, rows] = [80, 45].map((side) => Math.round(side * Math.sqrt(scale)));
    this.columns = columns;
    this.rows = rows;
    this.width = columns * HORDE.tile;
    this.height = rows * HORDE.tile;
    this.cells = Array.from({ length: columns * rows }, (_, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      const isEdge = Math.min(column, row) === 0 || column === columns - 1 || row === rows - 1;
      return Number(isEdge || (column % 8 === 4 && row % 8 === 4));
    });
  }

  /** The hero paces to and fro, so that the flow field keeps changing. */
  heroAt(step: number): { x: number; y: number } {
    const row = 8 * Math.floor(this.rows / 16);
    return { x: this.width / 2 + Math.abs((step % 200) - 100) - 50, y: (row + 0.5) * HORDE.tile };
  }

  /** Somewhere clear of the walls. */
  freePlace(random: { float(most: number): number }): { x: number; y: number } {
    const { tile, radius } = HORDE;
    let cell = 0;
    while (this.cells[cell]) cell = Math.floor(random.float(this.cells.length));
    const within = (index: number): number => index * tile + radius + random.float(tile - 2 * radius);
    return { x: within(cell % this.columns), y: within(Math.floor(cell / this.columns)) };
  }

  isOutside(x: number, y: number): boolean {
    return x < 0 || y < 0 || x > this.width || y > this.height;
  }
}
