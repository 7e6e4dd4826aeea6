import fc from 'fast-check';
import type { CameraDefinition } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { alone, makeGame, SEEDED, thing, track } from '../support/games.js';

function filmed(...cameras: CameraDefinition[]) {
  const Thing = thing();
  const game = makeGame([Thing], {
    rooms: [{ name: 'field', width: 2000, height: 1000, cameras, instances: [{ object: Thing, x: 1000, y: 500 }] }],
  });
  game.start();
  return { game, camera: game.camera, me: game.first(Thing)! };
}

it("a camera starts on the room's top left corner, and its x and y are the middle of the view", () => {
  expect(filmed().camera).toMatchObject({ x: 320, y: 240, bounds: { left: 0, top: 0, right: 640, bottom: 480 } });
  expect(filmed({ zoom: 2 }).camera.bounds).toEqual({ left: 0, top: 0, right: 320, bottom: 240 });
  expect(filmed({ x: 0, y: 0, angle: 90 }).camera.bounds).toEqual({ left: -240, top: -320, right: 240, bottom: 320 });
  expect(() => filmed({ zoom: 0 })).toThrow('zoom');
});

describe('following', () => {
  it('starts on the target, and closes a part of the distance each step', () => {
    const { game, camera, me } = filmed({ follow: 'thing', lerp: 0.5, offset: [0, -20] });
    expect([camera.x, camera.y]).toEqual([1000, 480]);
    me.x += 80;
    expect(track(game, 3, () => camera.x)).toEqual([1040, 1060, 1070]);
  });

  it('lets the target roam in the dead zone', () => {
    const { game, camera, me } = filmed({ follow: 'thing', deadZone: [100, 100] });
    me.hSpeed = 20;
    expect(track(game, 4, () => camera.x)).toEqual([1000, 1000, 1010, 1030]);
  });

  it.each<[CameraDefinition, number[]]>([
    [{}, [320, 760]],
    [{ zoom: 2 }, [160, 880]],
    [{ zoom: 0.4 }, [800, 500]],
    [{ bounded: false }, [-50, 5000]],
  ])('with %j keeps to the room as %j', (options, expected) => {
    const { game, camera, me } = filmed({ follow: 'thing', ...options });
    me.teleport(-50, 5000);
    game.step();
    expect([camera.x, camera.y]).toEqual(expected);
  });

  it.each(['is destroyed', 'is let go'])('stays where it is when the target %s', (how) => {
    const { game, camera, me } = filmed();
    camera.follow(me);
    me.hSpeed = 5;
    game.step();
    if (how === 'is destroyed') me.destroy();
    else camera.follow(null);
    expect(track(game, 2, () => camera.x)).toEqual([1005, 1005]);
  });
});

it('screenToWorld undoes worldToScreen', () => {
  const number = fc.integer({ min: -99_999, max: 99_999 }).map((n) => n / 7);
  const { camera } = filmed({ viewport: { x: 100, y: 50, width: 300, height: 200 } });
  fc.assert(
    fc.property(
      fc.record({ x: number, y: number, angle: number, zoom: fc.constantFrom(0.1, 1, 2.5) }),
      number,
      number,
      (pose, x, y) => {
        Object.assign(camera, pose);
        const screen = camera.worldToScreen(x, y);
        expect(camera.screenToWorld(screen.x, screen.y)).toEqual({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
        expect(camera.worldToScreen(pose.x, pose.y)).toEqual({ x: 250, y: 150 });
      },
    ),
    SEEDED,
  );
});

it('a camera turned counterclockwise sees what is above it on the right', () => {
  expect(filmed({ x: 0, y: 0, angle: 90, zoom: 2 }).camera.worldToScreen(0, -10)).toEqual({ x: 340, y: 240 });
});

it('the pointer looks through the viewport that it is over', () => {
  const half = (x: number) => ({ x, y: 0, width: 320, height: 480 });
  const { game } = filmed({ viewport: half(0) }, { viewport: half(320), follow: 'thing' });
  const places = [160, 480].map((x) => {
    game.input.movePointer(x, 240);
    game.step();
    return [game.input.pointer.x, game.input.pointer.y];
  });
  expect(places).toEqual([
    [160, 240],
    [1000, 500],
  ]);
});

it('a shake changes nothing that a rule can see', () => {
  const [calm, shaken] = [0, 50].map((pixels) => {
    const { game } = alone();
    game.input.movePointer(10, 10);
    game.camera.shake(pixels, 10);
    return track(game, 5, () => [game.camera.bounds, game.input.pointer, game.random.float()]);
  });
  expect(shaken).toEqual(calm);
});

it.each([
  [{ deadZone: [200, 200] }, 4, 0],
  [{ deadZone: [900, 900] }, 1, 0],
  [{ deadZone: [400, 100] }, 3, 60],
  [{ offset: [150, -100] }, 7, 0],
] as const)('with %j, at zoom %d and angle %d, the target stays in view', (options, zoom, angle) => {
  const me = alone({}, {}, { x: 0, y: 0, speed: 9, direction: 20 });
  const { camera } = me.game;
  camera.follow(me, { ...options, bounded: false });
  Object.assign(camera, { zoom, angle });
  for (const { x, y } of track(me.game, 200, () => camera.worldToScreen(me.x, me.y)))
    expect(x >= 0 && x <= 640 && y >= 0 && y <= 480, `${x}, ${y}`).toBe(true);
});

it('an infinite dead zone leaves that axis alone', () => {
  const me = alone({}, {}, { x: 5000, y: 5000 });
  const { camera } = me.game;
  camera.follow(me, { deadZone: [Infinity, 0], bounded: false });
  me.game.step();
  expect([camera.x, camera.y]).toEqual([320, 5000]);
});
