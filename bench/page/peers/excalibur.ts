import { Actor, CollisionType, Color, Engine, ImageSource } from 'excalibur';
import { CROWD } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { plainWalkers } from './plain-walker.js';

/** Actors with `z = y`, and with physics and pointer tests off. */
export async function excaliburCrowd(count: number, image: string): Promise<Contestant> {
  const engine = new Engine({
    width: CROWD.width,
    height: CROWD.height,
    backgroundColor: Color.Black,
    antialiasing: false,
    physics: false,
    suppressPlayButton: true,
    suppressConsoleBootMessage: true,
    configurePerformanceCanvas2DFallback: { allow: false },
  });
  const clock = engine.debug.useTestClock();
  const source = new ImageSource(image);
  await source.load();
  await engine.start();
  const sprite = source.toSprite();
  const all = plainWalkers(count).map((walker) => {
    const actor = new Actor({ x: walker.x, y: walker.y, z: walker.y, collisionType: CollisionType.PreventCollision });
    actor.graphics.use(sprite);
    actor.pointer.useColliderShape = false;
    actor.pointer.useGraphicsBounds = false;
    engine.add(actor);
    return { walker, actor };
  });
  engine.on('preupdate', () => {
    for (const { walker, actor } of all) {
      if (!walker.step()) continue;
      actor.pos.setTo(walker.x, walker.y);
      actor.z = walker.y;
    }
  });
  return { canvas: engine.canvas, frame: () => clock.step(1000 / 60) };
}
