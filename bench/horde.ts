import { createGame, defineObject, type Game, type InstanceOf } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { defineParticles, particles } from 'tickstage/particles';
import { createMachine } from 'xstate';
import { Arena, HORDE } from './arena.js';
import { CROWD } from './walker.js';

const { radius, bulletRadius, tile } = HORDE;

const sparks = defineParticles({ sprite: 'disc', life: HORDE.sparkSteps, speed: [0.5, 2], size: 0.25 });

/** Statechart enemies that chase a hero among pillars and keep apart, while bullets hit them. */
export function horde(image: string, scale = 1): { game: Game; tally: { hits: number } } {
  const arena = new Arena(scale);
  const tally = { hits: 0 };
  let deaths = 0;
  const Hero = defineObject({ name: 'hero' });
  const Enemy = defineObject({
    name: 'enemy',
    sprite: 'disc',
    mask: { radius: 2 * radius },
    blockedBy: ['walls'],
    separation: { radius },
    vars: { health: HORDE.health },
    machine: createMachine({
      initial: 'chase',
      states: {
        chase: { on: { hit: 'hurt' } },
        hurt: { entry: 'flinch', after: { [`${HORDE.hurtSteps} steps`]: 'chase' } },
      },
    }),
    actions: {
      flinch(me) {
        me.speed = 0;
        me.flash(0xffffff, HORDE.hurtSteps);
      },
    },
    during: { chase: { step: (me) => void field.steer(me, HORDE.speed) } },
    on: {
      hit(me) {
        if (--me.vars.health === 0) me.destroy();
      },
      destroy(me) {
        deaths++;
        me.game.plugin(particles).burst(sparks, me, { count: HORDE.sparks });
      },
    },
  });
  const Bullet = defineObject({
    name: 'bullet',
    sprite: 'disc',
    mask: { radius: 2 * radius },
    on: {
      step(me) {
        if (arena.isOutside(me.x, me.y)) me.destroy();
      },
      'collision.enemy'(me, { other }) {
        tally.hits++;
        me.destroy();
        (other as InstanceOf<typeof Enemy>).send({ type: 'hit' });
      },
    },
  });
  const Director = defineObject({
    name: 'director',
    on: {
      beginStep() {
        const { x, y } = arena.heroAt(game.stepCount);
        hero.teleport(x, y);
        while (deaths < HORDE.deathsPerStep * scale && game.count(Enemy) > 0) game.first(Enemy)?.destroy();
        deaths = 0;
        const add = (object: typeof Enemy | typeof Bullet, size: number): { speed: number; direction: number } => {
          const place = arena.freePlace(game.random);
          return game.spawn(object as typeof Enemy, { x: place.x, y: place.y, xScale: size, yScale: size });
        };
        while (game.count(Enemy) < HORDE.enemies * scale) add(Enemy, (2 * radius) / CROWD.size);
        while (game.count(Bullet) < HORDE.bullets * scale) {
          const bullet = add(Bullet, (2 * bulletRadius) / CROWD.size);
          bullet.direction = game.random.float(360);
          bullet.speed = HORDE.bulletSpeed;
        }
      },
    },
  });
  const { columns, cells, width, height } = arena;
  const tiles = { tileWidth: tile, tileHeight: tile, columns, cells, sets: [{ sprite: 'wall' }] };
  const game: Game = createGame({
    objects: [Hero, Enemy, Bullet, Director],
    plugins: [navigation, particles],
    sprites: [
      { name: 'wall', image, width: tile, height: tile },
      { name: 'disc', image, width: CROWD.size, height: CROWD.size, origin: [CROWD.size / 2, CROWD.size / 2] },
    ],
    rooms: [{ name: 'arena', width, height, layers: [{ name: 'floor' }, { name: 'walls', tiles }] }],
    width: CROWD.width,
    height: CROWD.height,
  });
  game.spawn(Director);
  const hero = game.spawn(Hero, arena.heroAt(0));
  const field = game.plugin(navigation).grid({ blockedBy: 'walls' }).flowField(hero);
  game.camera.zoom = CROWD.width / width;
  game.camera.teleport(width / 2, height / 2);
  game.step(HORDE.headStart, { draw: false });
  return { game, tally };
}
