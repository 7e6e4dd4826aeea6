import { Application, Assets, Container, Particle, ParticleContainer, Sprite, type Texture } from 'pixi.js';
import { CROWD } from '../../walker.js';
import type { Contestant } from '../contestant.js';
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
