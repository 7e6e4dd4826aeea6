import type { GameInstance } from '../game/instance/instance.js';
import type { Harness } from './harness.js';
import { type Move, NOTHING } from './moves.js';

const TRIAL_STEPS = 10;
const LEAST_PIXELS = 2;

type Places = Map<GameInstance, readonly [x: number, y: number]>;

/**
 * Finds whom the input moves, by holding each button from one moment and comparing with holding none. For each
 * button it is the instance that ends up farthest from both where it began and where it would have gone by itself.
 */
export async function findMovers(
  harness: Harness,
  goBack: () => Promise<void>,
  play: (move: Move) => Promise<unknown>,
): Promise<GameInstance[]> {
  const { world, game, controls } = harness;
  const places = (): Places =>
    new Map(world.runtime.population.everyone.items.flatMap((me) => (me.active ? [[me, [me.x, me.y]] as const] : [])));
  const after = async (move: Partial<Move>): Promise<Places> => {
    await goBack();
    await play({ steps: TRIAL_STEPS, held: NOTHING, ...move });
    return places();
  };
  await goBack();
  const [start, idle] = [places(), await after({})];
  const trials: Partial<Move>[] = controls.keys.map((id) => ({ held: [id] }));
  if (controls.usesPointer) trials.push({ held: controls.clicks, point: [game.width / 4, game.height / 2, ''] });
  const movers: GameInstance[] = [];
  for (const trial of trials) {
    let [best, farthest]: [GameInstance | undefined, number] = [undefined, LEAST_PIXELS];
    for (const [me, [x, y]] of await after(trial)) {
      const gap = (from: Places): number => {
        const [fromX, fromY] = from.get(me) ?? [x, y];
        return Math.abs(x - fromX) + Math.abs(y - fromY);
      };
      const distance = Math.min(gap(start), gap(idle));
      if (distance > farthest) [best, farthest] = [me, distance];
    }
    if (best) movers.push(best);
  }
  return movers;
}
