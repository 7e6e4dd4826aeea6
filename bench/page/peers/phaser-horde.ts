import Phaser from 'phaser';
import { Arena, HORDE } from '../../arena.js';
import { CROWD } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { phaser } from './phaser.js';
import { PlainCrowd, PlainField, Turnover } from './plain-horde.js';
import { sameRandom } from './plain-walker.js';

const { enemies, bullets, radius, bulletRadius, tile } = HORDE;
const PER_SECOND = 60;

type Thing = Phaser.Types.Physics.Arcade.ImageWithDynamicBody;

/**
 * Arcade physics moves everything, blocks enemies at the tiles and finds the hits. Nothing is made or destroyed, and
 * separation is the floor's, which is much faster than having Arcade collide the group with itself.
 */
export async function phaserHorde(image: string): Promise<Contestant> {
  const arena = new Arena();
  const random = sameRandom();
  const field = new PlainField(arena);
  const crowd = new PlainCrowd(arena, enemies);
  const hurt = new Uint8Array(enemies);
  let [step, hits] = [0, 0];
  const create = ({ add, make, physics }: Phaser.Scene): (() => void) => {
    const data = Array.from({ length: arena.rows }, (_, row) =>
      arena.cells.slice(row * arena.columns, (row + 1) * arena.columns).map((cell) => cell - 1),
    );
    const map = make.tilemap({ data, tileWidth: tile, tileHeight: tile });
    const walls = map.createLayer(0, map.addTilesetImage('walker') as Phaser.Tilemaps.Tileset).setCollision(0);
    const pool = (count: number, size: number): [Phaser.Physics.Arcade.Group, Thing[]] => {
      const group = physics.add.group({ classType: Phaser.Physics.Arcade.Image });
      const things = Array.from({ length: count }, (_, slot) => {
        const thing: Thing = group.create(-tile, -tile, 'walker');
        return thing
          .setScale((2 * size) / CROWD.size)
          .setCircle(CROWD.size / 2)
          .setState(slot);
      });
      return [group, things];
    };
    const [[horde, bodies], [volley, shots]] = [pool(enemies, radius), pool(bullets, bulletRadius)];
    const sparks = add.particles(0, 0, 'walker', {
      emitting: false,
      lifespan: (HORDE.sparkSteps * 1000) / PER_SECOND,
      speed: { min: 0.5 * PER_SECOND, max: 2 * PER_SECOND },
      scale: 0.25,
    });
    sparks.setDepth(arena.height);
    const place = ({ body }: Thing): void => {
      const { x, y } = arena.freePlace(random);
      body.reset(x, y);
    };
    const turnover = new Turnover(
      enemies,
      (i) => sparks.emitParticleAt(bodies[i].x, bodies[i].y, HORDE.sparks),
      (i) => {
        place(bodies[i]);
        bodies[i].clearTint();
        hurt[i] = 0;
      },
    );
    const spent = new Uint8Array(bullets).fill(1);
    physics.add.collider(horde, walls);
    physics.add.overlap(volley, horde, (shot, enemy) => {
      const [bullet, i] = [(shot as Thing).state as number, (enemy as Thing).state as number];
      if (spent[bullet] || turnover.health[i] === 0) return;
      hits++;
      spent[bullet] = 1;
      if (!turnover.hit(i) || hurt[i] > 0) return;
      hurt[i] = HORDE.hurtSteps;
      bodies[i].setTint(0xffffff).setTintMode(Phaser.TintModes.FILL);
    });
    return () => {
      turnover.step();
      field.follow(arena.heroAt(step++));
      for (let i = 0; i < enemies; i++) {
        crowd.x[i] = bodies[i].x;
        crowd.y[i] = bodies[i].y;
      }
      crowd.separate();
      for (let i = 0; i < enemies; i++) {
        const enemy = bodies[i];
        field.dx = field.dy = 0;
        if (hurt[i] === 0) field.steer(enemy.x, enemy.y);
        else if (--hurt[i] === 0) enemy.clearTint();
        enemy.body.velocity.set((field.dx + crowd.pushX[i]) * PER_SECOND, (field.dy + crowd.pushY[i]) * PER_SECOND);
        enemy.depth = enemy.y;
      }
      for (const [i, shot] of shots.entries()) {
        if (spent[i] || arena.isOutside(shot.x, shot.y)) {
          spent[i] = 0;
          place(shot);
          physics.velocityFromAngle(random.float(360), HORDE.bulletSpeed * PER_SECOND, shot.body.velocity);
        }
        shot.depth = shot.y;
      }
    };
  };
  const physics = { default: 'arcade', arcade: { fixedStep: false } };
  const contestant = await phaser({ walker: image }, create, { physics });
  for (let i = 0; i < HORDE.headStart; i++) contestant.skip();
  return { ...contestant, facts: () => ({ hits: hits / step }) };
}
