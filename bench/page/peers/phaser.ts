import Phaser from 'phaser';
import { BULLETS, CROWD, type Images } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { FOUNTAIN } from '../fountain.js';
import { plainWalkers, sameRandom } from './plain-walker.js';

const { width, height, shadowDrop } = CROWD;

/** `create` returns the scene's update. `skip` takes a step without drawing it. */
export function phaser(
  images: Images,
  create: (scene: Phaser.Scene) => () => void,
  more: Phaser.Types.Core.GameConfig = {},
): Promise<Contestant & { skip(): void }> {
  return new Promise((resolve) => {
    let time = 0;
    const frame = (): void => {
      time += 1000 / 60;
      game.step(time, 1000 / 60);
    };
    const scene = {
      preload(this: Phaser.Scene): void {
        for (const [name, url] of Object.entries(images)) this.load.image(name, url);
      },
      create(this: Phaser.Scene): void {
        // Its own loop asks for one more frame after this returns.
        setTimeout(() => {
          game.loop.stop();
          this.events.on(Phaser.Scenes.Events.UPDATE, create(this));
          resolve({ canvas: game.canvas, frame, skip: () => game.headlessStep(time, 1000 / 60) });
        });
      },
    };
    const config = { type: Phaser.WEBGL, width, height, pixelArt: true, banner: false, audio: { noAudio: true } };
    const game = new Phaser.Game({ ...config, ...more, scene });
  });
}

/** Images with `depth = y`. */
export function phaserCrowd(count: number, images: Images): Promise<Contestant> {
  return phaser(images, ({ add }) => {
    const all = plainWalkers(count).map((walker) => ({
      walker,
      shadow: images.shadow ? add.image(walker.x, walker.y + shadowDrop, 'shadow').setDepth(walker.y) : undefined,
      body: add.image(walker.x, walker.y, 'walker').setDepth(walker.y),
    }));
    return () => {
      for (const { walker, shadow, body } of all) {
        if (!walker.step()) continue;
        shadow?.setPosition(walker.x, walker.y + shadowDrop).setDepth(walker.y);
        body.setPosition(walker.x, walker.y).setDepth(walker.y);
      }
    };
  });
}

/** The pool is a `Group`, as in Phaser's examples, or a list of free bullets, which spares the group's search. */
export function phaserBullets(images: Images, pool: 'group' | 'list'): Promise<Contestant> {
  const free: Bullet[] = [];
  class Bullet extends Phaser.GameObjects.Image {
    private dx = 0;
    private stepsLeft = 0;

    constructor(scene: Phaser.Scene) {
      super(scene, 0, 0, 'walker');
    }

    fire(x: number, y: number, dx: number): void {
      this.setPosition(x, y).setActive(true).setVisible(true);
      this.dx = dx;
      this.stepsLeft = BULLETS.lifeSteps;
    }

    override update(): void {
      if (--this.stepsLeft > 0) {
        this.x += this.dx;
        return;
      }
      this.setActive(false).setVisible(false);
      if (pool === 'list') free.push(this);
    }
  }
  return phaser(images, ({ add }) => {
    const group = add.group({ classType: Bullet, runChildUpdate: true });
    const random = sameRandom();
    return () => {
      for (let i = 0; i < BULLETS.perStep; i++) {
        const bullet: Bullet = pool === 'group' ? group.get() : (free.pop() ?? group.create());
        const [x, y, dx] = [random.float(width), random.float(height), random.float(-4, 4)];
        bullet.fire(x + dx, y, dx);
      }
    };
  });
}

/** Its own emitter, which counts in seconds and milliseconds. */
export function phaserFountain(images: Images): Promise<Contestant> {
  const { perStep, life, speed, gravity, size, colours, x, y } = FOUNTAIN;
  return phaser(images, ({ add }) => {
    add.particles(x, y, 'walker', {
      quantity: perStep,
      lifespan: (life * 1000) / 60,
      speed: { min: speed[0] * 60, max: speed[1] * 60 },
      gravityY: gravity * 3600,
      scale: { start: size[0], end: size[1] },
      alpha: { start: 1, end: 0 },
      color: [...colours],
    });
    return () => {};
  });
}
