import { createGame, defineObject, type Game, type GameOptions, type Instance } from 'tickstage';
import { createMachine } from 'xstate';

export const CROWD = { width: 1280, height: 720, size: 16, fewestSteps: 30, mostSteps: 150, shadowDrop: 6 };
export const BULLETS = { perStep: 500, lifeSteps: 10 };
/** Steps that every side takes before its first frame. It outlasts each first timer, so states change at a steady rate. */
export const HEAD_START = CROWD.mostSteps;

export const walkAndRest = createMachine({
  initial: 'walk',
  states: {
    walk: { entry: 'setOff', after: { spell: 'rest' } },
    rest: { entry: 'halt', after: { spell: 'walk' } },
  },
});

function bounce(me: Instance): void {
  if (me.x < 0 || me.x > CROWD.width) me.hSpeed = me.x < 0 ? Math.abs(me.hSpeed) : -Math.abs(me.hSpeed);
  if (me.y < 0 || me.y > CROWD.height) me.vSpeed = me.y < 0 ? Math.abs(me.vSpeed) : -Math.abs(me.vSpeed);
}

/** Walks and rests by turns, on XState `after` timers, and bounces off the edges. */
export const Walker = defineObject({
  name: 'walker',
  sprite: 'walker',
  vars: { walks: 0 },
  machine: walkAndRest,
  delays: { spell: ({ game }) => (game.random.int(CROWD.fewestSteps, CROWD.mostSteps) * 1000) / game.stepsPerSecond },
  actions: {
    setOff(me) {
      me.vars.walks++;
      me.hSpeed = me.game.random.float(-1, 1);
      me.vSpeed = me.game.random.float(-1, 1);
    },
    halt(me) {
      me.hSpeed = 0;
      me.vSpeed = 0;
    },
  },
  during: { walk: { step: bounce } },
});

const Shadowed = defineObject({
  name: 'shadowed',
  parent: Walker,
  on: {
    draw(me, gfx) {
      gfx.sprite('shadow', me.x, me.y + CROWD.shadowDrop);
      gfx.self();
    },
  },
});

export interface Images {
  readonly walker: string;
  /** With this, each walker has a shadow. */
  readonly shadow?: string;
}

export function crowd(count: number, images: Images = { walker: '' }, options: Partial<GameOptions> = {}): Game {
  const { width, height, size } = CROWD;
  const origin = [size / 2, size / 2] as const;
  const sprites = Object.entries(images).map(([name, image]) => ({ name, image, width: size, height: size, origin }));
  const object = images.shadow ? Shadowed : Walker;
  const game = createGame({ objects: [object], sprites, width, height, ...options });
  for (let i = 0; i < count; i++) game.spawn(object, { x: game.random.float(width), y: game.random.float(height) });
  return game;
}
