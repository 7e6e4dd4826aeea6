import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';

test('an instance in screen space is clicked there, before the room, wherever the camera is', () => {
  const heard: unknown[] = [];
  const Chest = defineObject({
    name: 'chest',
    depth: -100,
    mask: { x: 0, y: 0, width: 10, height: 10 },
    on: { 'pointer.down': (me, { x, y }) => heard.push([me.name, x, y]) },
  });
  const Button = defineObject({ name: 'button', parent: Chest, depth: 100, screenSpace: true });
  const game = createGame({
    width: 100,
    height: 100,
    objects: [Chest, Button],
    rooms: [{ name: 'room', width: 900, height: 900 }],
  });
  game.start();
  game.camera.teleport(450, 450);
  game.spawn(Chest, { name: 'chest', x: 420, y: 420 });
  game.spawn(Button, { name: 'button', x: 20, y: 20 });
  game.spawn(Button, { name: 'far', x: 420, y: 420 });
  game.load(game.save());
  game.input.movePointer(25, 22);
  game.input.tap('MouseLeft');
  game.step();
  expect(heard).toEqual([
    ['button', 25, 22],
    ['chest', 425, 422],
  ]);
});
