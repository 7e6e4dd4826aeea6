import type { Game, Instance, Point } from 'tickstage';

/** Input codes, and how far each is down. */
export type Hands = Record<string, number>;

const CODES = ['Left', 'Right', 'Up', 'Down'].map((way) => `PadLeftStick${way}`).concat('PadA', 'PadB');
const OBSTACLES = ['walls', 'water', 'solid'];
const MONSTERS = ['slime', 'bat', 'hexer', 'warden'];
const STRIDE = 8;

/** The bot's only way to act: it holds a gamepad. */
export function hold(game: Game, hands: Hands): void {
  for (const code of CODES) game.input.press(code, hands[code] ?? 0);
}

function push(dx: number, dy: number): Hands {
  const tilt = (part: number): number => Math.round((Math.max(0, part) / (Math.hypot(dx, dy) || 1)) * 16) / 16;
  return {
    PadLeftStickLeft: tilt(-dx),
    PadLeftStickRight: tilt(dx),
    PadLeftStickUp: tilt(-dy),
    PadLeftStickDown: tilt(dy),
  };
}

/** Pushes along the shortest way to within `reach` of the goal, found by a search that prefers what is near it. */
function approach(hero: Instance, goal: Point, reach: number): Hands {
  const away = ({ x, y }: Point): number => Math.hypot(goal.x - x, goal.y - y);
  const open = [{ x: hero.x, y: hero.y, cost: 0, first: [goal.x - hero.x, goal.y - hero.y] }];
  const seen = new Set<string>();
  while (open.length > 0) {
    const here = open.sort((a, b) => b.cost + away(b) - a.cost - away(a)).pop()!;
    if (away(here) <= reach) return push(here.first[0], here.first[1]);
    for (const dx of [-STRIDE, 0, STRIDE]) {
      for (const dy of [-STRIDE, 0, STRIDE]) {
        const [x, y] = [here.x + dx, here.y + dy];
        const key = `${Math.round(x - hero.x)},${Math.round(y - hero.y)}`;
        if (seen.has(key) || [0.25, 0.5, 1].some((t) => hero.placeMeeting(here.x + dx * t, here.y + dy * t, OBSTACLES)))
          continue;
        seen.add(key);
        open.push({ x, y, cost: here.cost + Math.hypot(dx, dy), first: here.cost === 0 ? [dx, dy] : here.first });
      }
    }
  }
  return push(goal.x - hero.x, goal.y - hero.y);
}

/** Whether a blow is about to land on the hero, going by what a player sees. */
function isInDanger(hero: Instance, things: readonly Instance[]): boolean {
  return things.some((thing) => {
    const distance = hero.distanceTo(thing);
    const { radius, length, steps, filled } = thing.vars;
    if (thing.object.name === 'mark') return length === 0 && distance < radius + 8 && steps * (1 - filled) < 10;
    if (thing.object.name === 'orb') return distance < 16;
    if (thing.object.name === 'bat') return thing.matches('well.striking') && distance < 30;
    return thing.object.name === 'warden' && thing.matches('fighting.body.charging') && distance < 44;
  });
}

/** Looks at the world, and says what to hold for the next step. */
export function decide(game: Game): Hands {
  const tap = game.stepCount % 2;
  const hero = game.named('hero');
  if (!hero || hero.matches('body.fallen')) return { PadA: tap };
  const things = game.all().sort((a, b) => hero.distanceTo(a) - hero.distanceTo(b));
  const nearest = (...names: string[]): Instance | undefined =>
    things.find(({ object }) => names.includes(object.name));
  if (isInDanger(hero, things)) return { PadB: tap };
  const monster = nearest(...MONSTERS);
  if (!monster) {
    const goal = nearest('ember', 'gate');
    return goal ? approach(hero, { x: goal.x, y: goal.y + 4 }, 2 * STRIDE) : {};
  }
  const reach = monster.object.name === 'warden' ? 32 : 26;
  if (hero.distanceTo(monster) > reach) return approach(hero, monster, reach);
  return { ...push(monster.x - hero.x, monster.y - hero.y), PadA: tap };
}

/** Lets the bot play until the condition holds. Returns what it held in each step. */
export function playUntil(game: Game, isDone: () => unknown, maxSteps = 20_000): Hands[] {
  const played: Hands[] = [];
  while (!isDone()) {
    if (played.length === maxSteps) throw new Error(`The bot is still in "${game.room.name}" after ${maxSteps} steps.`);
    const hands = decide(game);
    played.push(hands);
    hold(game, hands);
    game.step(1, { draw: false });
  }
  hold(game, {});
  return played;
}
