import { defineObject, definePath, defineSprite, type Game } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { type Behaviour, BOX, makeGame, type Options } from '../support/games.js';

const sprites = [
  defineSprite({ name: 'swing', image: 'swing.png', ...BOX, frames: 3, fps: 25, loop: false }),
  defineSprite({ name: 'still', image: 'still.png', ...BOX }),
];
const rooms = [{ name: 'home', persistent: true }, { name: 'away' }];

// Each case runs twice: unbroken, and saved and loaded before every step.
describe.for([false, true])('with loads: %s', (loads) => {
  function stage(events: string[], behaviour: Behaviour = {}, options: Options = {}) {
    const log: string[] = [];
    const on = Object.fromEntries(
      events.map((type) => [
        type,
        (me, event) => {
          log.push(`${me.game.stepCount} ${me.name} ${event.type}`);
          (behaviour.on as any)?.[type]?.(me, event);
        },
      ]),
    );
    const Thing = defineObject({ name: 'thing', mask: BOX, ...behaviour, on });
    const game = makeGame([Thing], { sprites, rooms, input: { fire: 'Space' }, ...options });
    const [a, b] = ['a', 'b'].map((name) => game.spawn(Thing, { name }));
    const run = (steps: number) => {
      for (let i = 0; i < steps; i++) {
        if (loads) game.load(game.save());
        game.step();
      }
      return log.splice(0);
    };
    return { game, a, b, run };
  }

  describe('animationEnd', () => {
    it('comes once for one frame that is played once, and never for a still sprite', () => {
      const { a, b, run } = stage(['animationEnd']);
      a.play('still', { loop: false });
      b.play('still');
      expect(run(30)).toEqual(['5 a animationEnd']);
    });

    it.for([
      ['the speed, then play', (me) => Object.assign(me, { imageSpeed: -1 }).play('swing')],
      ['the speed, then the sprite', (me) => Object.assign(me, { imageSpeed: -1, sprite: 'swing' })],
      ['the sprite, then the speed', (me) => Object.assign(me, { sprite: 'swing', imageSpeed: -1 })],
    ] as const)('comes after every frame of a backward run: %s', ([, start]) => {
      const { a, run } = stage(['animationEnd']);
      start(a);
      const seen = Array.from({ length: 8 }, () => [Math.floor(a.imageIndex), ...run(1)].join());
      expect(seen).toEqual(['2', '2', '1', '1', '0', '0,6 a animationEnd', '0', '0']);
    });

    it.for([
      ['swing', 6],
      ['still', 5],
    ] as const)('comes at each end of "%s" when it is turned round there', ([name, steps]) => {
      const { a, run } = stage(['animationEnd']);
      a.play(name, { loop: false });
      for (const [round, speed] of [1, -1, 1].entries()) {
        a.imageSpeed = speed;
        expect(run(10)).toEqual([`${round * 10 + steps} a animationEnd`]);
      }
    });

    it('waits at speed 0, and does not come again when the speed is set again', () => {
      const { a, run } = stage(['animationEnd']);
      a.play('swing');
      const heard = [0, 1, 0, 1, 2].flatMap((speed) => {
        a.imageSpeed = speed;
        return run(10);
      });
      expect(heard).toEqual(['16 a animationEnd']);
    });

    it('comes once when a backward run lands on the very start', () => {
      const { a, run } = stage(['animationEnd']);
      Object.assign(a, { sprite: 'swing', imageIndex: 1, imageSpeed: -1 });
      expect(run(20)).toEqual(['3 a animationEnd']);
    });

    it.for([
      ['replaces', (b) => b.play('swing'), '13 b animationEnd'],
      ['deactivates', (b) => b.deactivate(), '9 b animationEnd'],
    ] as const)('is put off when another’s handler %s it in the step that it ends', ([what, act, later]) => {
      const { game, a, b, run } = stage(['animationEnd'], { on: { animationEnd: (me) => me === a && act(b) } });
      run(1);
      for (const me of [a, b]) me.play('swing');
      expect(run(6), what).toEqual(['7 a animationEnd']);
      game.activateAll();
      expect(run(20)).toEqual([later]);
    });
  });

  describe('tweenEnd', () => {
    it.for([
      ['restarts it', (me) => me.tween({ y: 9 }, 3, 'steps', { id: 'y' }), ['5 a tweenEnd.y']],
      ['cancels it', (me) => me.cancel('y'), []],
      ['tweens its field', (me) => me.tween({ y: 9 }, 3, 'steps'), ['2 a tweenEnd.y']],
      ['deactivates the instance', (me) => me.deactivate(), ['4 a tweenEnd.y']],
    ] as const)('of a second tween, when the first one’s handler %s', ([, act, expected]) => {
      const { a, run } = stage(['tweenEnd.x', 'tweenEnd.y'], { on: { 'tweenEnd.x': act } });
      for (const id of ['x', 'y']) a.tween({ [id]: 5 }, 2, 'steps', { id });
      const heard = run(3);
      a.activate();
      expect([...heard, ...run(9)]).toEqual(['2 a tweenEnd.x', ...expected]);
    });
  });

  it.for([1, -1, 0])('pathEnd comes once for a path of one point, at speed %d', (speed) => {
    const { a, run } = stage(['pathEnd'], {}, { paths: [definePath({ name: 'dot', points: [[1, 1]] })] });
    a.startPath('dot', speed, { end: 'reverse' });
    expect(run(5)).toEqual(['1 a pathEnd']);
  });

  /** Ways for `a` to hear nothing for a while, and to come back, while `b` runs on. */
  const absences: [string, (game: Game, a) => unknown, (game: Game, a) => unknown][] = [
    ['paused', (game) => game.pause(), (game) => game.resume()],
    ['deactivated', (_, a) => a.deactivate(), (_, a) => a.activate()],
    ['in another room', (game) => game.gotoRoom('away'), (game) => game.gotoRoom('home')],
  ];
  const typesOf = (log: string[], name: string) => log.flatMap((line) => line.split(` ${name} `).slice(1));

  it.for(absences)('a contact that ends while one side is %s ends once for both', ([, leave, come]) => {
    const { game, a, b, run } = stage(['collisionStart.thing', 'collisionEnd.thing']);
    Object.assign(b, { persistent: true, runsWhilePaused: true });
    run(1);
    leave(game, a);
    const away = run(2);
    b.x = 100;
    away.push(...run(2));
    come(game, a);
    const back = run(4);
    expect([typesOf(away, 'a'), typesOf(away, 'b')]).toEqual([[], ['collisionEnd.thing']]);
    expect([typesOf(back, 'a'), typesOf(back, 'b')]).toEqual([['collisionEnd.thing'], []]);
  });

  it('a paused side hears of a contact that began in the pause only if it lasts', () => {
    const { game, b, run } = stage(['collisionStart.thing', 'collisionEnd.thing']);
    Object.assign(b, { x: 100, runsWhilePaused: true });
    const heardAfter = (xs: number[]) => {
      game.pause();
      for (const x of xs) {
        b.x = x;
        run(1);
      }
      game.resume();
      return typesOf(run(2), 'a');
    };
    expect([heardAfter([0, 100]), heardAfter([0])]).toEqual([[], ['collisionStart.thing']]);
  });

  it.for(absences)('pointer.leave comes once to one that was %s as the pointer left', ([, leave, come]) => {
    const { game, a, run } = stage(['pointer.enter', 'pointer.leave']);
    game.input.movePointer(8, 8);
    const log = run(1);
    leave(game, a);
    log.push(...run(2));
    game.input.leavePointer();
    log.push(...run(2));
    come(game, a);
    expect(typesOf([...log, ...run(4)], 'a')).toEqual(['pointer.enter', 'pointer.leave']);
  });

  it('pointer.leave comes to just those that had pointer.enter, whatever is consumed', () => {
    const consume = (me) => me.game.input.consumePointer();
    const on = { 'pointer.enter': consume, 'pointer.leave': consume };
    const { game, b, run } = stage(Object.keys(on), { on });
    b.x = 8;
    const visit = (...xs: number[]) =>
      xs.flatMap((x) => {
        game.input.movePointer(x, 8);
        return run(1);
      });
    expect(visit(12, 99)).toEqual(['1 b pointer.enter', '2 b pointer.leave']);
    expect(visit(4, 12, 99).slice(2)).toEqual(['5 b pointer.leave', '5 a pointer.leave']);
  });

  it.for([
    [[0], ['released.fire']],
    [[0, 1, 0], ['released.fire']],
    [[0, 1], []],
  ])('a key that is held into a pause, and then goes %j, gives the paused %j', ([values, expected]) => {
    const { game, b, run } = stage(['released.fire']);
    b.runsWhilePaused = true;
    game.input.press('Space');
    run(1);
    game.pause();
    for (const value of values) {
      game.input.press('Space', value as number);
      run(2);
    }
    game.resume();
    const log = run(3);
    expect([typesOf(log, 'a'), typesOf(log, 'b')]).toEqual([expected, []]);
  });

  it('a key that is pressed and released within a pause gives the paused nothing', () => {
    const { game, run } = stage(['released.fire']);
    game.pause();
    game.input.press('Space');
    run(2);
    game.input.release('Space');
    run(2);
    game.resume();
    expect(run(3)).toEqual([]);
  });
});
