import { describe, expect, it } from 'vitest';
import { alone, type Behaviour, BOX, logging, makeGame, thing, track } from '../support/games.js';

const bindings = { jump: ['Space', 'PadA'], left: 'ArrowLeft', right: 'ArrowRight' };

function player(behaviour: Behaviour = {}) {
  const log: string[] = [];
  const { game } = alone(
    { on: logging(log, 'pressed.jump', 'held.jump', 'released.jump'), ...behaviour },
    { input: bindings },
  );
  /** The events of each of the next steps, such as "held pressed". */
  const run = (steps: number) => track(game, steps, () => log.splice(0).join(' ').replaceAll('.jump', ''));
  return { game, input: game.input, run };
}

describe('an action', () => {
  it('changes only when a step begins, and is pressed in one step however many follow', () => {
    const { input, run } = player();
    input.press('Space');
    expect(input.held('jump')).toBe(false);
    expect(run(2)).toEqual(['held pressed', 'held']);
    input.release('Space');
    expect(run(2)).toEqual(['released', '']);
  });

  it('tapped within a frame is pressed once and released once, even if that frame takes no step', () => {
    const { game, input, run } = player();
    input.tap('Space');
    game.step(0);
    expect(run(2)).toEqual(['pressed released', '']);
  });

  it('tapped twice within a frame loses neither tap', () => {
    const { input, run } = player();
    input.tap('Space');
    input.tap('Space');
    expect(run(3)).toEqual(['pressed released', 'pressed released', '']);
  });

  it('is held while any of its codes is, and ignores key repeat', () => {
    const { input, run } = player();
    input.press('Space');
    run(1);
    input.press('Space');
    input.press('PadA');
    input.release('Space');
    expect(run(1)).toEqual(['held']);
  });

  it('can be bound anew, even while its old key is down', () => {
    const { input, run } = player();
    input.press('Space');
    run(1);
    input.bind('jump', 'KeyW');
    expect(run(1)).toEqual(['released']);
    input.press('KeyW');
    expect([run(1), input.bindings.jump]).toEqual([['held pressed'], ['KeyW']]);
    expect(() => input.bind('jump', 'w')).toThrow('Did you mean "KeyW"?');
  });

  it('is buffered for as many steps as asked, until it is consumed', () => {
    const { game, input } = player();
    input.tap('Space');
    expect(track(game, 4, () => input.pressed('jump', 3))).toEqual([true, true, true, false]);
    expect(input.pressed('jump', 9)).toBe(true);
    input.consume('jump');
    expect(input.pressed('jump', 9)).toBe(false);
  });

  it('makes an axis with its opposite, and is held from half a push', () => {
    const { game, input } = player();
    input.press('ArrowLeft', 0.25);
    game.step();
    expect([input.axis('left', 'right'), input.axis('left'), input.held('left')]).toEqual([-0.25, 0.25, false]);
    input.press('ArrowRight');
    game.step();
    expect([input.axis('left', 'right'), input.held('right')]).toEqual([0.75, true]);
  });

  it.each([
    [false, ''],
    [true, 'pressed released'],
  ])('tapped in a pause reaches only runsWhilePaused (%s), and is not kept', (runsWhilePaused, events) => {
    const { game, input, run } = player({ runsWhilePaused });
    game.pause();
    input.tap('Space');
    expect(run(1)).toEqual([events]);
    game.resume();
    expect(run(1)).toEqual(['']);
  });

  it('tapped in a freeze arrives after it', () => {
    const { game, input, run } = player();
    game.freeze(2);
    input.tap('Space');
    expect(run(4)).toEqual(['', '', 'pressed released', '']);
  });
});

describe('pointer events', () => {
  it('tell of entering, pressing, releasing and leaving, at the place in the room', () => {
    const log: string[] = [];
    const { game } = alone(
      { mask: BOX, on: { 'pointer.*': (_, { type, x, y }) => log.push(`${type} ${x} ${y}`) } },
      {},
      { x: 100 },
    );
    game.camera.x += 100;
    game.input.movePointer(5, 6);
    game.input.tap('MouseLeft');
    game.step(2);
    game.input.movePointer(50, 6);
    game.input.tap('MouseLeft');
    game.step();
    expect(log).toEqual(['pointer.enter 105 6', 'pointer.down 105 6', 'pointer.up 105 6', 'pointer.leave 150 6']);
  });

  it('keep the place of a click, though the pointer has gone before the step', () => {
    const log: string[] = [];
    const { game } = alone({ mask: BOX, on: logging(log, 'pointer.down', 'pointer.up') });
    for (const x of [90, 60, 5]) game.input.movePointer(x, 5);
    game.input.tap('Touch');
    for (const x of [30, 60, 90]) game.input.movePointer(x, 5);
    game.input.leavePointer();
    game.step();
    expect(log).toEqual(['pointer.down', 'pointer.up']);
  });

  it('go topmost first, until one consumes them', () => {
    const log: unknown[] = [];
    const Thing = thing({
      mask: BOX,
      on: { 'pointer.down': (me) => log.push(me.name) === 4 && me.game.input.consumePointer() },
    });
    const game = makeGame([Thing]);
    game.spawn(Thing, { name: 'lower on the screen', y: 4 });
    game.spawn(Thing, { name: 'lifted', depth: -1 });
    game.spawn(Thing, { name: 'older' });
    game.spawn(Thing, { name: 'younger' });
    game.spawn(Thing, { name: 'far back', depth: 9 });
    game.input.movePointer(8, 8);
    game.input.press('MouseLeft');
    game.step();
    expect(log).toEqual(['lifted', 'lower on the screen', 'younger', 'older']);
  });
});
