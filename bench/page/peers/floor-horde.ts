import { Arena, HORDE } from '../../arena.js';
import type { Contestant } from '../contestant.js';
import { pointCloud } from './floor.js';
import { PlainCrowd, PlainField, Turnover } from './plain-horde.js';
import { sameRandom } from './plain-walker.js';

const { enemies, bullets, radius, bulletRadius, tile, sparks, sparkSteps } = HORDE;
const SPARKS = HORDE.deathsPerStep * sparks * sparkSteps;

/** No engine at all: typed arrays, and a draw call of points for each kind of thing. */
export async function floorHorde(image: string): Promise<Contestant> {
  const arena = new Arena();
  const random = sameRandom();
  const field = new PlainField(arena);
  const crowd = new PlainCrowd(arena, enemies);
  const { x, y, pushX, pushY } = crowd;
  const cells = Uint8Array.from(arena.cells);
  const hurt = new Uint8Array(enemies);
  // Each of these is x, y and a velocity.
  const shots = new Float64Array(bullets * 4).fill(-1);
  const motes = new Float32Array(SPARKS * 4);
  let [step, nextMote, hits] = [0, 0, 0];
  const launch = (to: Float32Array | Float64Array, at: number, fromX: number, fromY: number, speed: number): void => {
    const angle = Math.random() * 2 * Math.PI;
    to[at] = fromX;
    to[at + 1] = fromY;
    to[at + 2] = Math.cos(angle) * speed;
    to[at + 3] = Math.sin(angle) * speed;
  };
  const turnover = new Turnover(
    enemies,
    (i) => {
      for (let n = 0; n < sparks; n++) launch(motes, (nextMote++ % SPARKS) * 4, x[i], y[i], 0.5 + Math.random() * 1.5);
    },
    (i) => {
      ({ x: x[i], y: y[i] } = arena.freePlace(random));
      hurt[i] = 0;
    },
  );
  const isFree = (atX: number, atY: number): boolean => cells[field.cellAt(atX, atY)] === 0;

  function update(): void {
    turnover.step();
    field.follow(arena.heroAt(step++));
    crowd.separate();
    for (let i = 0; i < enemies; i++) {
      let [dx, dy] = [pushX[i], pushY[i]];
      if (hurt[i] > 0) hurt[i]--;
      else {
        field.steer(x[i], y[i]);
        dx += field.dx;
        dy += field.dy;
      }
      if (isFree(x[i] + dx + Math.sign(dx) * radius, y[i])) x[i] += dx;
      if (isFree(x[i], y[i] + dy + Math.sign(dy) * radius)) y[i] += dy;
    }
    for (let at = 0; at < shots.length; at += 4) {
      if (arena.isOutside(shots[at], shots[at + 1])) {
        const place = arena.freePlace(random);
        launch(shots, at, place.x, place.y, HORDE.bulletSpeed);
      }
      shots[at] += shots[at + 2];
      shots[at + 1] += shots[at + 3];
      const i = crowd.find(shots[at], shots[at + 1], radius + bulletRadius);
      if (i < 0 || turnover.health[i] === 0) continue;
      hits++;
      shots[at] = -tile;
      if (turnover.hit(i)) hurt[i] ||= HORDE.hurtSteps;
    }
    for (let at = 0; at < motes.length; at += 4) {
      motes[at] += motes[at + 2];
      motes[at + 1] += motes[at + 3];
    }
  }

  for (let i = 0; i < HORDE.headStart; i++) update();
  const { canvas, add, render } = await pointCloud(image);
  const walls = arena.cells.flatMap((cell, index) => (cell ? [index] : []));
  const pillars = add(walls.length, tile);
  for (const [i, cell] of walls.entries())
    pillars.setXYZ(i, ((cell % arena.columns) + 0.5) * tile, (Math.floor(cell / arena.columns) + 0.5) * tile, 0);
  const [bodies, flashes, small] = [
    add(enemies, 2 * radius),
    add(enemies, 2 * radius, 4),
    add(bullets + SPARKS, 2 * bulletRadius),
  ];
  return {
    canvas,
    facts: () => ({ hits: hits / step }),
    frame() {
      update();
      // Whoever is not in a cloud is out of its view.
      for (let i = 0; i < enemies; i++) {
        bodies.setXYZ(i, hurt[i] ? -100 : x[i], y[i], y[i]);
        flashes.setXYZ(i, hurt[i] ? x[i] : -100, y[i], y[i]);
      }
      for (let i = 0; i < bullets; i++) small.setXYZ(i, shots[i * 4], shots[i * 4 + 1], shots[i * 4 + 1]);
      for (let i = 0; i < SPARKS; i++) small.setXYZ(bullets + i, motes[i * 4], motes[i * 4 + 1], motes[i * 4 + 1]);
      bodies.needsUpdate = flashes.needsUpdate = small.needsUpdate = true;
      render();
    },
  };
}
