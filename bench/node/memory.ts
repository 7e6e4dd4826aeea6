import { createGame, defineObject, type Game } from 'tickstage';
import { compare, median, type Result } from '../measure.js';
import { crowd, Walker } from '../walker.js';
import { drifters } from './idle.js';

const COUNT = 20_000;

/** What is alive, typed arrays included. */
function heapBytes(): number {
  if (!globalThis.gc) throw new Error('Run this with --expose-gc.');
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function bytesEach(make: (count: number) => Game): number {
  const before = heapBytes();
  const game = make(COUNT);
  game.step(200);
  return (heapBytes() - before) / game.count();
}

/** The heap's growth in a step. The median leaves out the steps in which it is collected. */
function garbageBytes(game: Game): number {
  const growth = Array.from({ length: 600 }, () => {
    const before = process.memoryUsage().heapUsed;
    game.step();
    return process.memoryUsage().heapUsed - before;
  });
  return median(growth.slice(400));
}

export function memory(): Result[] {
  const withMachine = (count: number): Game => drifters(count, true);
  const garbageEach = (garbageBytes(withMachine(COUNT + 1000)) - garbageBytes(withMachine(1000))) / COUNT;
  return [
    compare('Memory of an instance with a machine and a timer / 1.5 KB', [bytesEach(crowd)], [1500], 1, 'B'),
    compare('Memory of an instance without / 1 KB', [bytesEach(drifters)], [1000], 1, 'B'),
    compare('Garbage of an instance in a step without transitions / 1 byte', [garbageEach], [1], 1, 'B'),
  ];
}

export function heap(): Result[] {
  const Mayfly = defineObject({
    name: 'mayfly',
    parent: Walker,
    on: {
      create: (me) => me.setAlarm('die', me.game.random.int(1, 20)),
      'alarm.die': (me) => me.destroy(),
      destroy: (me) => me.game.broadcast('died', me),
      'tag.died': () => {},
      'collisionStart.mayfly': () => {},
    },
  });
  const game = createGame({ objects: [Mayfly], sprites: [{ name: 'walker', image: '', width: 16, height: 16 }] });
  game.phase$('step').subscribe(({ step }) => game.spawn(Mayfly, { x: (step * 7) % 100, name: `fly${step}` }));
  game.step(100_000, { draw: false });
  const early = heapBytes();
  game.step(900_000, { draw: false });
  return [
    compare(
      'Heap, spawning and destroying in each step: after 1,000,000 / 100,000 steps',
      [heapBytes() / 2 ** 20],
      [early / 2 ** 20],
      1.05,
      'MB',
    ),
  ];
}
