import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';

test('built-in motion, which skips the slide where nothing is near, ends where moveAndCollide does', () => {
  const Crate = defineObject({ name: 'crate', mask: { width: 10, height: 14 } });
  const Glider = defineObject({ name: 'glider', blockedBy: ['walls', 'crate'] });
  const Slider = defineObject({ name: 'slider' });
  let stopped = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { random } = createGame({ objects: [], seed });
    const cells = Array.from({ length: 144 }, () => Number(random.chance(0.15)));
    const tiles = { tileWidth: 16, tileHeight: 16, columns: 12, cells, sets: [{ sprite: 'tile' }] };
    const game = createGame({
      objects: [Crate, Glider, Slider],
      sprites: [{ name: 'tile', image: '', width: 16, height: 16 }],
      rooms: [{ name: 'yard', layers: [{ name: 'walls', tiles }] }],
    });
    for (let i = 0; i < 8; i++) game.spawn(Crate, { x: random.float(192), y: random.float(192) });
    const mask = random.pick([{ radius: 3.5 }, { x: -3, y: -2, width: 6, height: 7 }]);
    const [glider, slider] = [Glider, Slider].map((object) => Object.assign(game.spawn(object), { mask }));
    game.step();
    for (let step = 0; step < 200; step++) {
      if (step % 20 === 0) glider.teleport(random.float(192), random.float(192));
      slider.teleport(glider.x, glider.y);
      const most = random.pick([2, 8, 90]);
      const [hSpeed, vSpeed] = [random.float(-most, most), random.pick([0, random.float(-most, most)])];
      Object.assign(glider, { hSpeed, vSpeed });
      const blocked = slider.moveAndCollide(hSpeed, vSpeed, ['walls', Crate]);
      game.step();
      expect([glider.x, glider.y], `seed ${seed}, step ${step}`).toEqual([slider.x, slider.y]);
      stopped += Number(blocked.x || blocked.y);
    }
  }
  expect(stopped).toBeGreaterThan(400);
  expect(stopped).toBeLessThan(3000);
});
