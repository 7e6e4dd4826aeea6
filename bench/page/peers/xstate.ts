import { assign, createActor, setup } from 'xstate';
import { CROWD, HEAD_START } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { points } from './floor.js';
import { bounced, sameRandom } from './plain-walker.js';

const { width, height, fewestSteps, mostSteps } = CROWD;

/** An actor for each walker, which is sent `step` and keeps its place in context. It is drawn as the floor is. */
export function xstateCrowd(count: number, image: string): Promise<Contestant> {
  const random = sameRandom();
  const machine = setup({ delays: { spell: () => random.int(fewestSteps, mostSteps) } }).createMachine({
    context: () => ({ x: random.float(width), y: random.float(height), dx: 0, dy: 0 }),
    initial: 'walk',
    states: {
      walk: {
        entry: assign(() => ({ dx: random.float(-1, 1), dy: random.float(-1, 1) })),
        after: { spell: 'rest' },
        on: {
          step: {
            actions: assign(({ context: { x, y, ...speed } }) => {
              const [dx, dy] = [bounced(x, speed.dx, width), bounced(y, speed.dy, height)];
              return { x: x + dx, y: y + dy, dx, dy };
            }),
          },
        },
      },
      rest: { after: { spell: 'walk' } },
    },
  });
  const walkers = Array.from({ length: count }, () => {
    const timer = { stepsLeft: 0, fire() {} };
    const setTimeout = (fire: () => void, stepsLeft: number): unknown => Object.assign(timer, { fire, stepsLeft });
    return { timer, actor: createActor(machine, { clock: { setTimeout, clearTimeout() {} } }).start() };
  });
  const advance = (index: number): { x: number; y: number } => {
    const { timer, actor } = walkers[index];
    if (--timer.stepsLeft === 0) timer.fire();
    actor.send({ type: 'step' });
    return actor.getSnapshot().context as { x: number; y: number };
  };
  for (let i = 0; i < HEAD_START * count; i++) advance(i % count);
  return points(count, image, advance);
}
