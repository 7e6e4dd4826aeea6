import { Application, Assets, Container, Particle, ParticleContainer, Sprite, type Texture } from 'pixi.js';
import { CROWD } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { FOUNTAIN } from '../fountain.js';
import { plainWalkers } from './plain-walker.js';

/** `create` returns the update. */
async function pixi(image: string, create: (stage: Container, texture: Texture) => () => void): Promise<Contestant> {
  const app = new Application();
  await app.init({ width: CROWD.width, height: CROWD.height, preference: 'webgl', autoStart: false });
  document.body.append(app.canvas);
  const update = create(app.stage, await Assets.load({ src: image, data: { scaleMode: 'nearest' } }));
  return {
    canvas: app.canvas,
    frame() {
      update();
      app.render();
    },
  };
}

export function pixiZIndex(count: number, image: string): Promise<Contestant> {
  return pixi(image, (stage, texture) => {
    const layer = stage.addChild(new Container({ sortableChildren: true }));
    const all = plainWalkers(count).map((walker) => ({
      walker,
      sprite: layer.addChild(new Sprite({ texture, anchor: 0.5, x: walker.x, y: walker.y, zIndex: walker.y })),
    }));
    return () => {
      for (const { walker, sprite } of all) {
        if (!walker.step()) continue;
        sprite.position.set(walker.x, walker.y);
        sprite.zIndex = walker.y;
      }
    };
  });
}

/** All particles look alike, so only their positions are uploaded again after the sort. */
export function pixiParticles(count: number, image: string): Promise<Contestant> {
  return pixi(image, (stage, texture) => {
    const layer = stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } }));
    const all = plainWalkers(count).map((walker) => ({
      walker,
      particle: layer.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5, x: walker.x, y: walker.y })),
    }));
    return () => {
      for (const { walker, particle } of all) {
        if (!walker.step()) continue;
        particle.x = walker.x;
        particle.y = walker.y;
      }
      layer.particleChildren.sort((a, b) => a.y - b.y);
    };
  });
}

/** PixiJS has no emitter, so this is the least that one must do: each particle starts over in place when it dies. */
export function pixiFountain(image: string): Promise<Contestant> {
  const { perStep, life, speed, gravity, size, x, y } = FOUNTAIN;
  return pixi(image, (stage, texture) => {
    const dynamicProperties = { position: true, vertex: true, color: true };
    const layer = stage.addChild(new ParticleContainer({ dynamicProperties }));
    const all = Array.from({ length: perStep * life }, (_, index) => ({
      particle: layer.addParticle(new Particle({ texture, anchorX: 0.5, anchorY: 0.5, x, y })),
      // The oldest first, as the others draw them, whenever a whole number of lives has passed.
      age: life - 1 - Math.floor(index / perStep),
      dx: 0,
      dy: 0,
    }));
    return () => {
      for (const each of all) {
        const { particle } = each;
        if (++each.age >= life) {
          const [angle, pace] = [Math.random() * 2 * Math.PI, speed[0] + Math.random() * (speed[1] - speed[0])];
          each.age = 0;
          each.dx = Math.cos(angle) * pace;
          each.dy = Math.sin(angle) * pace;
          particle.x = x;
          particle.y = y;
        }
        const part = each.age / life;
        each.dy += gravity;
        particle.x += each.dx;
        particle.y += each.dy;
        particle.scaleX = size[0] + (size[1] - size[0]) * part;
        particle.scaleY = particle.scaleX;
        // Its packed colour, ABGR, which spares the parsing in the setters of `tint` and `alpha`.
        const left = (255 * (1 - part)) | 0;
        particle.color = (left << 24) | 0xff00ff | (left << 8);
      }
    };
  });
}
