import { defineObject, defineRoom } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, BOX, logging, makeGame, stepsOf, thing } from '../support/games.js';

const LIFE = ['create', 'destroy', 'cleanUp', 'gameStart', 'gameEnd', 'roomStart', 'roomEnd', 'alarm.a'];

/** A started game. The hall holds "a" and the persistent "hero"; the cave holds "b". */
function twoRooms({ persistent = false, events = LIFE } = {}) {
  const log: string[] = [];
  const Thing = thing({ mask: BOX, on: logging(log, ...events) });
  const Hero = defineObject({ name: 'hero', parent: Thing, persistent: true });
  const rooms = [
    defineRoom({
      name: 'hall',
      persistent,
      instances: [
        { object: Thing, name: 'a' },
        { object: 'hero', name: 'hero' },
      ],
    }),
    defineRoom({ name: 'cave', width: 100, instances: [{ object: Thing, name: 'b' }] }),
  ];
  const game = makeGame([Thing, Hero], { rooms, globals: { score: 0 } });
  game.start();
  log.length = 0;
  /** Takes a step that ends in that room, and returns what was logged. */
  const visit = (room: string) => {
    game.gotoRoom(room);
    game.step();
    return log.splice(0);
  };
  return { game, log, visit, a: game.named('a')!, hero: game.named('hero')! };
}

describe('entering a room', () => {
  it("makes each instance whole, then gives gameStart, the room's create and roomStart", () => {
    const log: string[] = [];
    const Thing = thing({
      machine: createMachine({ entry: 'entry' }),
      actions: logging(log, 'entry'),
      on: logging(log, ...LIFE),
    });
    const instances = ['a', 'b'].map((name) => ({ object: Thing, name, create: () => log.push(`${name} placed`) }));
    makeGame([Thing], { rooms: [{ name: 'hall', instances, create: () => log.push('room') }] }).step();
    expect(log).toEqual([
      ...['a create', 'a entry', 'a placed', 'b create', 'b entry', 'b placed'],
      ...['a gameStart', 'b gameStart', 'room', 'a roomStart', 'b roomStart'],
    ]);
  });

  it('can start in any room, once', () => {
    const game = makeGame([], { rooms: [{ name: 'hall' }, { name: 'cave' }] });
    game.start({ room: 'cave' });
    expect(game.room.name).toBe('cave');
    expect(() => game.start({ room: 'hall' })).toThrow('already started');
  });

  it('gives instances the depth of their layer, unless they have their own', () => {
    const me = alone(
      { layer: 'sky' },
      { rooms: [{ name: 'hall', layers: [{ name: 'floor' }, { name: 'sky', depth: -5 }] }] },
    );
    const depths = [me.depth];
    me.depth = 3;
    depths.push(me.depth);
    me.layer = 'floor';
    expect([...depths, me.depth]).toEqual([-5, 3, 100]);
  });
});

describe('gotoRoom', () => {
  it('lets the update phases finish, and draws the new room', () => {
    const { game, log } = twoRooms({ events: [...LIFE, 'endStep', 'draw'] });
    game.phase$('step').subscribe(() => {
      game.gotoRoom('hall');
      game.gotoRoom('cave');
    });
    game.step();
    expect(log).toEqual([
      ...['a endStep', 'hero endStep', 'a roomEnd', 'hero roomEnd', 'a cleanUp'],
      ...['b create', 'hero roomStart', 'b roomStart', 'hero draw', 'b draw'],
    ]);
    expect(game.room).toMatchObject({ name: 'cave', width: 100, height: 480 });
  });

  it('hands its args to roomStart', () => {
    const heard: unknown[] = [];
    const { game } = alone({ persistent: true, on: { roomStart: (_, { args }) => heard.push(args) } });
    game.gotoRoom(game.room.name, { args: { door: 'north' } });
    game.step();
    expect(heard).toEqual([{ door: 'north' }]);
  });

  it("ends the timers of those it ends, but not a persistent instance's or the game's", () => {
    const { game, log, visit, a, hero } = twoRooms();
    const source = game.createTimeSource({ period: 3, units: 'steps' });
    source.start();
    const fired = [a, hero, game].map((owner) => stepsOf(game, owner.callLater(3, 'steps')));
    fired.push(stepsOf(game, source.expired$));
    for (const me of [a, hero]) me.setAlarm('a', 3);
    visit('cave');
    game.step(5);
    expect([log, fired]).toEqual([['hero alarm.a'], [[], [3], [3], [3]]]);
  });

  it('does not make a persistent instance again', () => {
    const { game, visit } = twoRooms();
    visit('cave');
    expect(visit('hall')).toContain('a create');
    expect(game.all().map(({ name }) => name)).toEqual(['hero', 'a']);
  });

  it('freezes a persistent room, and gives only roomStart on returning', () => {
    const { game, visit, a } = twoRooms({ persistent: true });
    const names = () => game.queryPoint(5, 5).map(({ name }) => name);
    expect(names()).toEqual(['a', 'hero']);
    a.setAlarm('a', 3);
    a.speed = 1;
    expect(visit('cave')).not.toContain('a cleanUp');
    game.step(200);
    expect([names(), a.exists, a.active]).toEqual([['hero', 'b'], true, false]);
    expect(visit('hall')).toEqual(['hero roomEnd', 'b roomEnd', 'b cleanUp', 'a roomStart', 'hero roomStart']);
    expect([names(), a.x, a.getAlarm('a')]).toEqual([['a', 'hero'], 1, 2]);
  });
});

it('restartRoom enters even a persistent room anew', () => {
  const { game, log } = twoRooms({ persistent: true });
  game.restartRoom();
  game.step();
  expect(log).toEqual(['a roomEnd', 'hero roomEnd', 'a cleanUp', 'a create', 'hero roomStart', 'a roomStart']);
});

describe('ending', () => {
  const farewell = ['roomEnd', 'gameEnd', 'cleanUp'].flatMap((event) => [`a ${event}`, `hero ${event}`]);

  it('end gives roomEnd, gameEnd and cleanUp, and steps then do nothing', () => {
    const { game, log } = twoRooms();
    game.end();
    game.step(3);
    expect([log, game.ended, game.stepCount]).toEqual([farewell, true, 0]);
  });

  it('end in mid-step waits for endStep', () => {
    const { game, log } = twoRooms({ events: ['endStep', 'gameEnd'] });
    game.phase$('beginStep').subscribe(() => game.end());
    game.step(3);
    expect(log).toEqual(['a endStep', 'hero endStep', 'a gameEnd', 'hero gameEnd']);
  });

  it('restart also resets globals and timers, and starts again', () => {
    const { game, log } = twoRooms();
    const fired = stepsOf(game, game.callLater(1, 'steps'));
    game.createTimeSource({ name: 'day', period: 1, units: 'steps' });
    game.globals.score = 5;
    game.restart();
    game.step(2);
    expect(log).toEqual([
      ...farewell,
      ...['create', 'gameStart', 'roomStart'].flatMap((event) => [`a ${event}`, `hero ${event}`]),
    ]);
    expect([game.globals, fired, game.timeSource('day')]).toEqual([{ score: 0 }, [], undefined]);
  });

  it('restart forgets persistent rooms', () => {
    const { game, visit, a } = twoRooms({ persistent: true });
    visit('cave');
    game.restart();
    expect([a.exists, game.room.name, game.count()]).toEqual([false, 'hall', 2]);
  });
});
