import { defineObject, type Instance } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, BOX, collect, faultsOf, logging, makeGame, thing } from '../support/games.js';

const DRAWS = ['preDraw', 'drawBegin', 'draw', 'drawEnd', 'postDraw', 'drawGuiBegin', 'drawGui', 'drawGuiEnd'];

describe('a step', () => {
  it('runs everything in one order, and tells subscribers of a phase after the instances', () => {
    const log: string[] = [];
    const note = (what: string) => () => log.push(what);
    const input = ['held.fire', 'pressed.fire', 'released.duck', 'pointer.enter', 'pointer.down'];
    const motion = ['pathEnd', 'tweenEnd.fade', 'intersectBoundary'];
    const others = ['animationEnd', 'beginStep', 'sent', 'alarm.ring', 'step', 'collision.wall', 'endStep'];
    const Wall = defineObject({ name: 'wall', mask: BOX });
    const Thing = thing({
      sprite: 'blink',
      machine: createMachine({
        initial: 'a',
        states: {
          a: { after: { 20: { target: 'b', actions: note('after') } } },
          b: { always: { guard: 'late', target: 'c', actions: note('always') } },
          c: {},
        },
      }),
      guards: { late: () => log.includes('endStep') },
      on: logging(log, ...input, ...motion, ...others, ...DRAWS),
    });
    const game = makeGame([Wall, Thing], {
      sprites: [{ name: 'blink', image: 'blink.png', ...BOX, fps: 50 }],
      timelines: [{ name: 'line', moments: { 0: note('moment') } }],
      paths: [
        {
          name: 'hop',
          points: [
            [0, 0],
            [-1, 0],
          ],
        },
      ],
      input: { fire: 'Space', duck: 'KeyS' },
    });
    game.spawn(Wall);
    const me = game.spawn(Thing);
    game.scheduler.schedule(note('scheduler'));
    for (const parent of [game.time.game, game.time.global]) {
      const source = game.createTimeSource({ parent, period: 1, units: 'steps' });
      source.expired$.subscribe(note(`${parent.name} source`));
      source.start();
    }
    game.callLater(1, 'steps').subscribe(note('callLater'));
    me.sendLater({ type: 'sent' }, 1, 'steps');
    me.setAlarm('ring', 1);
    me.startTimeline('line');
    me.startPath('hop', 1);
    me.tween({ alpha: 0 }, 1, 'steps', { id: 'fade' });
    game.input.tap('KeyS');
    game.input.press('Space');
    game.input.movePointer(4, 4);
    game.input.press('MouseLeft');
    game.phases$.subscribe(({ phase }) => log.push(`[${phase}]`));
    game.step();
    expect(log).toEqual([
      ...['animationEnd', '[prepare]', 'beginStep', '[beginStep]', 'moment', '[timelines]'],
      ...['global source', 'callLater', 'sent', 'game source', 'after', 'scheduler', '[timeSources]'],
      ...['alarm.ring', '[alarms]', ...input, '[input]', 'step', '[step]', ...motion, '[motion]'],
      ...['collision.wall', '[collisions]', 'endStep', '[endStep]', 'always'],
      ...DRAWS.flatMap((phase) => [phase, `[${phase}]`]),
    ]);
  });

  it('counts from 1, and phase$ picks one phase', () => {
    const game = makeGame();
    const seen = collect(game.phase$('alarms'));
    game.step(2);
    expect(seen).toEqual([1, 2].map((step) => ({ phase: 'alarms', step })));
    expect(() => game.phase$('alarm' as never)).toThrow('Did you mean "alarms"?');
  });

  it('goes oldest first, whatever the object or depth', () => {
    const log: string[] = [];
    const [A, B] = ['a', 'b'].map((name) => defineObject({ name, on: logging(log, 'step') }));
    const game = makeGame([A, B]);
    [B, A, B].forEach((object, i) => void game.spawn(object, { name: `${i}`, depth: i }));
    game.step();
    expect(log).toEqual(['0 step', '1 step', '2 step']);
  });

  it('gives an instance made in a phase every later one, but not that one', () => {
    const log: string[] = [];
    const Shot = defineObject({
      name: 'shot',
      mask: BOX,
      on: logging(log, 'beginStep', 'step', 'collision.thing', 'endStep', 'draw'),
    });
    const Gun = thing({ mask: BOX, on: { step: (me) => me.game.spawn(Shot, { speed: 3 }) } });
    const game = makeGame([Gun, Shot]);
    game.spawn(Gun);
    game.step();
    expect(log).toEqual(['collision.thing', 'endStep', 'draw']);
    expect(game.first(Shot)).toMatchObject({ x: 3, xPrevious: 0 });
  });

  it('cannot be taken inside another, and afterStep waits for its end', () => {
    const log: string[] = [];
    const { game } = alone({
      on: {
        beginStep: (me) => me.game.afterStep(() => log.push('after')),
        drawGuiEnd: () => log.push('drawn'),
        nest: (me) => me.game.step(),
      },
    });
    game.step();
    game.afterStep(() => log.push('at once'));
    expect(log).toEqual(['drawn', 'after', 'at once']);
    game.all()[0].send({ type: 'nest' });
    expect(() => game.step(0)).toThrow('afterStep');
  });

  it('stepUntil counts its steps, and gives up at max', () => {
    const game = makeGame();
    expect(game.stepUntil(() => game.stepCount === 7)).toBe(7);
    expect(() => game.stepUntil(() => false, { max: 3 })).toThrow('gave up after 3 steps');
    expect(game.stepCount).toBe(10);
  });
});

describe('draw events', () => {
  it.each(DRAWS)('%s goes by depth, highest first, then oldest first', (phase) => {
    const log: string[] = [];
    const Thing = thing({ on: logging(log, phase) });
    const game = makeGame([Thing]);
    const depths = Array.from({ length: 40 }, (_, i) => ((i * 7) % 5) - 2.5);
    for (const [i, depth] of depths.entries()) game.spawn(Thing, { name: `${i}`, depth, y: -i });
    game.step();
    const order = [...depths.keys()].sort((a, b) => depths[b] - depths[a]);
    expect(log).toEqual(order.map((i) => `${i} ${phase}`));
  });

  it('repeat from drawBegin to drawEnd for each camera', () => {
    const log: string[] = [];
    alone({ on: logging(log, ...DRAWS) }, { rooms: [{ name: 'split', cameras: [{}, {}] }] }).game.step();
    expect(log).toEqual([...DRAWS.slice(0, 4), ...DRAWS.slice(1)]);
  });

  it('are skipped on request, and for an invisible instance', () => {
    const log: string[] = [];
    const me = alone({ on: logging(log, 'step', ...DRAWS) });
    me.game.step(1, { draw: false });
    me.visible = false;
    me.game.step();
    expect(log).toEqual(['step', 'step']);
  });

  it('in "during" run only in that state', () => {
    const log: string[] = [];
    const machine = createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } });
    const me = alone({ machine, during: { b: logging(log, 'draw', 'drawGui') } });
    me.game.step();
    me.send({ type: 'go' });
    me.game.step();
    expect(log).toEqual(['draw', 'drawGui']);
  });

  it.each<[string, (me: Instance) => unknown]>([
    ['spawn', (me) => me.game.spawn(me.object)],
    ['destroy', (me) => me.destroy()],
    ['send', (me) => me.send({ type: 'hi' })],
    ['send through the actor', (me) => me.actor.send({ type: 'hi' })],
    ['broadcast', (me) => me.game.broadcast('hi')],
    ['set an alarm', (me) => me.setAlarm('a', 1)],
    ['sendLater', (me) => me.sendLater({ type: 'hi' }, 1, 'steps')],
    ['callLater', (me) => me.game.callLater(1, 'steps')],
    ['create a time source', (me) => me.game.createTimeSource({ period: 1, units: 'steps' })],
    ['roll dice', (me) => me.game.random.float()],
    ['change room', (me) => me.game.restartRoom()],
  ])('may not %s', (_, draw) => {
    const { game } = alone({ on: { draw } });
    const faults = faultsOf(game);
    game.step();
    expect(faults.map(({ message }) => message)).toEqual([expect.stringContaining('not allowed in a draw event')]);
  });
});
