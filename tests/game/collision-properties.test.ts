import fc from 'fast-check';
import { type Box, defineObject, type Instance, type Mask } from 'tickstage';
import { expect, it } from 'vitest';
import { BOX, makeGame, SEEDED, thing } from '../support/games.js';

/** Evenly spread, unlike `fc.double`, which favours tiny numbers. */
const between = (min: number, max: number, parts: number) =>
  fc.integer({ min: min * parts, max: max * parts }).map((n) => n / parts);

type Figure = Box & { round: boolean };

function figureOf(mask: Mask, { x, y, xScale }: Instance): Figure {
  if ('radius' in mask) {
    const reach = mask.radius * Math.max(1, Math.abs(xScale));
    return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach, round: true };
  }
  const far = x + mask.width * xScale;
  return { left: Math.min(x, far), top: y, right: Math.max(x, far), bottom: y + mask.height, round: false };
}

function meet(a: Figure, b: Figure): boolean {
  if (!a.round && !b.round) {
    const { round, min, max } = Math;
    return (
      round(max(a.left, b.left)) < round(min(a.right, b.right)) &&
      round(max(a.top, b.top)) < round(min(a.bottom, b.bottom))
    );
  }
  // A circle is a point with a margin around it.
  const margin = (figure: Figure) => (figure.round ? (figure.right - figure.left) / 2 : 0);
  const reach = margin(a) + margin(b);
  const dx = Math.max(0, reach + Math.max(a.left - b.right, b.left - a.right));
  const dy = Math.max(0, reach + Math.max(a.top - b.bottom, b.top - a.bottom));
  return dx * dx + dy * dy < reach * reach;
}

it('events and queries find exactly what brute force finds', () => {
  // Quarters of a pixel keep the sums exact, and make ties common.
  const place = between(-150, 150, 4);
  const size = fc.oneof(
    { arbitrary: between(1, 40, 4), weight: 8 },
    { arbitrary: fc.constantFrom(0.25, 64, 300, 1e6), weight: 1 },
  );
  const mask = fc.oneof(fc.record({ width: size, height: size }), fc.record({ radius: size }));
  const xScale = fc.constantFrom(1, 1, -1, 0.5, -3, 8);
  const bodies = fc.array(fc.record({ x: place, y: place, xScale, mask, listens: fc.boolean() }), {
    minLength: 20,
    maxLength: 200,
    size: 'max',
  });
  const verb = fc.constantFrom('move', 'move', 'scale', 'destroy', 'deactivate', 'activate');
  const changes = fc.array(fc.record({ who: fc.nat(), verb, x: place, y: place, xScale, size }), { minLength: 8 });
  fc.assert(
    fc.property(fc.constantFrom(0, -5000, 1e9, -1e12), bodies, changes, (origin, bodies, changes) => {
      const heard: string[] = [];
      const Mute = defineObject({ name: 'mute' });
      const Listener = thing({
        parent: Mute,
        on: { 'collision.mute': (me, { other }) => heard.push(`${me.id} ${other.id}`) },
      });
      const game = makeGame([Mute, Listener]);
      const made: Instance[] = bodies.map(({ x, y, xScale, mask, listens }) =>
        Object.assign(game.spawn(listens ? Listener : Mute, { x: origin + x, y: origin + y, xScale }), { mask }),
      );
      const figure = (me: Instance) => figureOf(me.mask!, me);
      const meeting = (probe: Figure) => made.filter((me) => me.active && meet(probe, figure(me))).map(({ id }) => id);
      const ids = (found: Instance[]) => found.map(({ id }) => id);
      for (const { who, verb, size, ...to } of changes) {
        const [me, x, y] = [made[who % made.length], origin + to.x, origin + to.y];
        if (verb === 'move') me.teleport(x, y);
        else if (verb === 'scale') me.xScale = to.xScale;
        else me[verb]();
        expect(ids(game.queryRect(x, y, size, 20))).toEqual(
          meeting({ left: x, top: y, right: x + size, bottom: y + 20, round: false }),
        );
        expect(ids(game.queryCircle(x, y, size, Mute))).toEqual(
          meeting({ left: x - size, top: y - size, right: x + size, bottom: y + size, round: true }),
        );
        expect(me.instancePlace(me.x, me.y, Mute)?.id).toBe(meeting(figure(me)).find((id) => id !== me.id));
        // A single instance as the target is tested without the grid.
        expect(ids(game.queryPoint(x, y))).toEqual(ids(game.queryPoint(x, y, made)));
        const crossed = game.queryLine(x, y, origin, origin, made);
        expect(ids(game.queryLine(x, y, origin, origin))).toEqual(ids(crossed));
        expect(game.raycast(x, y, origin, origin, Mute)?.other?.id).toBe(crossed[0]?.id);
      }
      game.step();
      const expected = game
        .all(Listener)
        .flatMap((me) => meeting(figure(me)).flatMap((id) => (id === me.id ? [] : `${me.id} ${id}`)));
      expect(heard.sort().join()).toBe(expected.sort().join());
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

const speed = fc
  .tuple(between(-1, 1, 97), fc.constantFrom(0, 0.4, 7, 300, 1e6, 1e15))
  .map(([part, most]) => part * most);
const moves = fc.array(fc.tuple(speed, speed), { minLength: 25, maxLength: 25 });
const bodyMask = fc.record({
  x: between(-8, 0, 10),
  y: between(-8, 0, 10),
  width: between(0.1, 20, 10),
  height: between(0.1, 20, 10),
});
const Wall = defineObject({ name: 'wall', mask: { width: 1, height: 1 } });

/** Throws the body about. It must stay in the pen, and be flush with something whenever it is stopped. */
function expectPenned(me: Instance, pen: Box, throws: [number, number][]): void {
  for (const [hSpeed, vSpeed] of throws) {
    Object.assign(me, { hSpeed, vSpeed });
    me.game.step(1, { draw: false });
    const { left, top, right, bottom } = me.bbox;
    expect(Math.min(left - pen.left, top - pen.top, pen.right - right, pen.bottom - bottom)).toBeGreaterThan(-1e-6);
    if (me.hSpeed !== hSpeed) expect(hSpeed > 0 ? right : left).toBeCloseTo(hSpeed > 0 ? pen.right : pen.left, 6);
    if (me.vSpeed !== vSpeed) expect(vSpeed > 0 ? bottom : top).toBeCloseTo(vSpeed > 0 ? pen.bottom : pen.top, 6);
  }
}

it('no speed carries a blocked body through walls of instances, however thin', () => {
  fc.assert(
    fc.property(between(-999, 999, 10), fc.constantFrom(0.1, 1, 16), bodyMask, moves, (at, thick, mask, throws) => {
      const Thing = thing({ mask, blockedBy: ['wall'] });
      const game = makeGame([Thing, Wall]);
      for (const side of [at - thick, at + 64]) {
        for (let along = at - 16; along < at + 80; along += 16) {
          game.spawn(Wall, { x: side, y: along, xScale: thick, yScale: 16 });
          game.spawn(Wall, { x: along, y: side, xScale: 16, yScale: thick });
        }
      }
      expectPenned(
        game.spawn(Thing, { x: at + 30, y: at + 30 }),
        { left: at, top: at, right: at + 64, bottom: at + 64 },
        throws,
      );
    }),
    SEEDED,
  );
});

it('no speed carries a blocked body through a tile layer', () => {
  const cells = [...'111111100001100001100001100001111111'].map(Number);
  const tiles = { tileWidth: 16, tileHeight: 16, columns: 6, cells, sets: [{ sprite: 'rock' }] };
  fc.assert(
    fc.property(between(-999, 999, 10), bodyMask, moves, (at, mask, throws) => {
      const Thing = thing({ mask, blockedBy: ['rocks'] });
      const game = makeGame([Thing], {
        sprites: [{ name: 'rock', image: 'rock.png', ...BOX }],
        rooms: [{ name: 'pen', layers: [{ name: 'rocks', tiles, offset: [at - 16, at - 16] }] }],
      });
      expectPenned(
        game.spawn(Thing, { x: at + 30, y: at + 30 }),
        { left: at, top: at, right: at + 64, bottom: at + 64 },
        throws,
      );
    }),
    SEEDED,
  );
});

it('a blocked body never ends inside scattered walls', () => {
  const wall = fc.record({
    x: between(-80, 80, 10),
    y: between(-80, 80, 10),
    xScale: between(1, 40, 10),
    yScale: between(1, 40, 10),
  });
  const strides = fc.array(fc.tuple(between(-40, 40, 10), between(-40, 40, 10)), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(fc.array(wall, { minLength: 15, maxLength: 25 }), bodyMask, strides, (walls, mask, strides) => {
      const Thing = thing({ mask });
      const game = makeGame([Thing, Wall]);
      const me = game.spawn(Thing);
      for (const place of walls) game.spawn(Wall, place);
      for (const inTheWay of game.queryRect(-10, -10, 32, 32, Wall)) inTheWay.destroy();
      for (const [dx, dy] of strides) {
        me.moveAndCollide(dx, dy, Wall);
        expect(me.placeMeeting(me.x, me.y, Wall)).toBe(false);
      }
    }),
    SEEDED,
  );
});
