import Phaser from 'phaser';
import { CROWD } from '../walker.js';
import type { Contestant } from './contestant.js';

const { Between, FloatBetween } = Phaser.Math;

/** The crowd with plain fields and counters, which is the cheapest way to write it, and `depth = y`. */
export function phaserCrowd(count: number, image: string): Promise<Contestant> {
  const { width, height, fewestSteps, mostSteps } = CROWD;
  const walkers: { image: Phaser.GameObjects.Image; walking: boolean; left: number; dx: number; dy: number }[] = [];

  function update(): void {
    for (const walker of walkers) {
      if (--walker.left <= 0) {
        walker.walking = !walker.walking;
        walker.left = Between(fewestSteps, mostSteps);
        walker.dx = FloatBetween(-1, 1);
        walker.dy = FloatBetween(-1, 1);
      }
      if (!walker.walking) continue;
      const { x, y } = walker.image;
      if (x < 0 || x > width) walker.dx = x < 0 ? Math.abs(walker.dx) : -Math.abs(walker.dx);
      if (y < 0 || y > height) walker.dy = y < 0 ? Math.abs(walker.dy) : -Math.abs(walker.dy);
      walker.image.setPosition(x + walker.dx, y + walker.dy).setDepth(y + walker.dy);
    }
  }

  return new Promise((resolve) => {
    let time = 0;
    const scene = {
      preload(this: Phaser.Scene): void {
        this.load.image('walker', image);
      },
      create(this: Phaser.Scene): void {
        for (let i = 0; i < count; i++) {
          const placed = this.add.image(FloatBetween(0, width), FloatBetween(0, height), 'walker');
          walkers.push({ image: placed, walking: false, left: 0, dx: 0, dy: 0 });
        }
        const frame = (): void => {
          time += 1000 / 60;
          game.step(time, 1000 / 60);
        };
        // Its own loop asks for one more frame after this returns.
        setTimeout(() => {
          game.loop.stop();
          resolve({ canvas: game.canvas, frame });
        });
      },
      update,
    };
    const game = new Phaser.Game({
      type: Phaser.WEBGL,
      width,
      height,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      scene,
    });
  });
}
