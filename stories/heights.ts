import { createGame, defineObject, defineRoom, type Gfx, type Instance, maths } from 'tickstage';
import { silhouette } from 'tickstage/effects';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { addStick } from './shared/stick.js';
import { terrain } from './shared/terrain.js';
import { arrowsAndStick, walk } from './shared/walking.js';
import type { Story } from './story.js';

const CLIFF = 32;
const isCanyon = (y: number): boolean => y > 94 && y < 162;
const isBridge = (x: number, y: number): boolean => isCanyon(y) && x > 192 && x < 224;

/** The height of what is under somebody's feet. Heights are the game's own rules: the layers only draw them. */
function groundAt(x: number, y: number, z: number): number {
  return !isCanyon(y) || (isBridge(x, y) && z >= CLIFF) ? CLIFF : 0;
}

function drawStanding({ x, y, z, sprite }: Instance, gfx: Gfx): void {
  const size = sprite === 'tree' ? 1.4 : 0.6;
  gfx.sprite('shadow', x, y - 1, { xScale: size, yScale: size, flat: true, z: groundAt(x, y, z) });
  gfx.self();
}

function drawTracked(color: number): typeof drawStanding {
  const hidden = silhouette.with({ color, alpha: 0.7 });
  return (me, gfx) => {
    drawStanding(me, gfx);
    gfx.self({ material: hidden });
  };
}

const Climber = defineObject({
  name: 'climber',
  sprite: 'hero-idle',
  vars: { rise: 0 },
  on: {
    'pressed.jump'(me) {
      if (me.z === groundAt(me.x, me.y, me.z)) me.vars.rise = 4.6;
    },
    step: (me) => walk(me),
    endStep(me) {
      me.x = maths.clamp(me.x, 8, 312);
      me.y = maths.clamp(me.y, 52, 208);
      if (groundAt(me.x, me.y, me.z) > me.z) me.y = me.yPrevious;
      const ground = groundAt(me.x, me.y, me.z);
      const ceiling = ground === 0 && isBridge(me.x, me.y) ? CLIFF - 1 : Infinity;
      me.z = maths.clamp(me.z + me.vars.rise, ground, ceiling);
      me.vars.rise = me.z > ground ? me.vars.rise - 0.25 : 0;
      if (me.z > ground) me.sprite = me.vars.rise > 0 ? 'hero-jump' : 'hero-fall';
    },
    draw: drawTracked(palette.cream),
  },
});

const Wanderer = defineObject({
  name: 'wanderer',
  on: {
    step(me) {
      if (me.x < 20 || me.x > 300 || me.y < 70 || me.y > 195) me.direction += 180;
    },
    draw: drawTracked(palette.sky),
  },
});

const BridgeShadow = defineObject({
  name: 'bridgeShadow',
  on: { drawBegin: (_, gfx) => gfx.rect(200, 94, 32, 40, { color: palette.ink, alpha: 0.3 }) },
});

const Plant = defineObject({ name: 'plant', on: { draw: drawStanding } });

const rows = (...plans: string[]): string => plans.map((plan) => plan.repeat(20 / plan.length)).join(' ');
const [BRIDGE, NOTHING] = ['............[]......', '.'];

// Tiles are painted where they are seen. Layers of one depth share the depth buffer, pixel by pixel.
const room = defineRoom({
  name: 'canyon',
  width: 320,
  height: 180,
  layers: [
    { name: 'sand', offset: [0, 94], tint: 0xe8d0c0, tiles: terrain(rows('s', 'S', 'S')) },
    { name: 'cliff', depth: 0, sort: 'tilt', offset: [0, 62], tiles: terrain(rows('c', 'C')) },
    {
      ...{ name: 'tops', depth: 0, sort: 'tilt', flat: true, z: CLIFF, offset: [0, -2] },
      tiles: terrain(rows('gGGgg', 'GggG', 'ggGgG', 'Gg', ...Array(4).fill(NOTHING), 'r', 'gGGgg', 'GggG', 'Gg')),
    },
    {
      name: 'bridge',
      depth: 0,
      sort: 'tilt',
      flat: true,
      z: CLIFF + 1,
      offset: [0, 56],
      tiles: terrain(rows(...Array(5).fill(BRIDGE))),
    },
    { name: 'instances', sort: 'tilt' },
  ],
  instances: [
    { object: BridgeShadow },
    { object: Climber, x: 130, y: 133 },
    { object: Wanderer, sprite: 'slime-blue', x: 150, y: 112, speed: 0.6 },
    { object: Wanderer, sprite: 'slime-gold', x: 208, y: 120, z: CLIFF, speed: 0.4, direction: 90 },
    ...[
      [40, 86],
      [104, 80],
      [278, 88],
      [292, 208],
      [30, 210],
    ].map(([x, y]) => ({ object: Plant, sprite: 'tree', x, y, z: CLIFF })),
    ...[
      [160, 78],
      [240, 62],
      [96, 196],
      [246, 186],
    ].map(([x, y]) => ({ object: Plant, sprite: 'bush', x, y, z: CLIFF })),
    ...[
      [70, 104],
      [264, 131],
    ].map(([x, y]) => ({ object: Plant, sprite: 'rock', x, y })),
  ],
});

export default {
  title: 'Heights',
  about: 'The rim hides the hero to the waist, and one slime crosses the bridge that another goes under. Jump out.',
  controls: { '← ↑ ↓ →': 'walk', Space: 'jump' },
  create: () =>
    createGame({
      sprites,
      objects: [Climber, Wanderer, Plant, BridgeShadow],
      rooms: [room],
      input: { ...arrowsAndStick, jump: ['Space', 'PadA', 'Jump'] },
    }),
  attach: addStick,
} satisfies Story;
