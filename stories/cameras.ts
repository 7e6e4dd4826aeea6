import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { meadow, Prop } from './shared/scenery.js';
import { arrows, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const MAP = { x: 232, y: 8, width: 80, height: 48 };

const Director = defineObject({
  name: 'director',
  on: {
    step({ game: { camera, input } }) {
      camera.zoom = maths.lerp(camera.zoom, input.held('zoom') ? 2 : 1, 0.12);
      camera.angle = maths.lerp(camera.angle, input.held('tilt') ? 12 : 0, 0.12);
    },
    'pressed.shake': ({ game }) => game.camera.shake(6, 30),
    drawGui(_, gfx) {
      gfx.rect(MAP.x - 2, MAP.y - 2, MAP.width + 4, MAP.height + 4, { outline: 2, color: palette.ink });
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'forest',
  width: 800,
  height: 480,
  cameras: [
    { follow: Walker, lerp: 0.1, deadZone: [40, 24] },
    { follow: Walker, viewport: MAP, zoom: 0.2 },
  ],
  instances: [{ object: Walker, x: 400, y: 240 }, { object: Director }],
  create(game) {
    const { random } = game;
    for (let i = 0; i < 130; i++) {
      const sprite = random.pick(['tree', 'tree', 'bush', 'rock']);
      const prop = game.spawn(Prop, {
        sprite,
        x: random.int(800),
        y: random.int(480),
        imageIndex: i % 4 === 0 ? 1 : 0,
      });
      if (prop.distanceTo(Walker) < 55) prop.destroy();
    }
  },
});
const input = { ...arrows, zoom: 'KeyZ', tilt: 'KeyX', shake: 'Space' };

export default {
  title: 'Cameras',
  about: 'One camera follows the hero with a dead zone, and stays inside the room. A second one is the map.',
  controls: { '← ↑ ↓ →': 'walk', Z: 'zoom', X: 'tilt', Space: 'shake' },
  create: () =>
    createGame({ sprites, objects: [Walker, Director, Prop], rooms: [room], input, width: 320, height: 180 }),
} satisfies Story;
