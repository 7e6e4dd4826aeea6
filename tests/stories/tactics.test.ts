import { createSaveSlots, memoryStorage, record, replay, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { cellOf, land, stepsBetween } from '../../stories/tactics/board.js';
import { Cursor, orderAt } from '../../stories/tactics/cursor.js';
import { createTactics } from '../../stories/tactics/index.js';
import { chooseOrder } from '../../stories/tactics/opponent.js';
import { serveCommands } from '../../stories/tactics/page.js';
import { Referee } from '../../stories/tactics/referee.js';
import { attacksOf, rangeOf } from '../../stories/tactics/rules.js';
import { Hero, Monster, Unit } from '../../stories/tactics/units.js';
import { settlePromises } from '../support/games.js';

const isChoosing = (game) => game.first(Referee).matches('heroes.choosing');
const isOver = (game) => game.first(Referee).hasStateTag('over');
const unit = (game, name) => game.all(Unit).find(({ object }) => object.name === name);
const board = (game) => game.all(Unit).map(({ object, x, y, vars }) => [object.name, x, y, vars.hp, vars.hasMoved]);

function awaitChoice(game) {
  game.step(2);
  game.stepUntil(() => isChoosing(game) || isOver(game), { draw: false, max: 1500 });
  game.step();
}

function started(seed?: number) {
  const game = createTactics(seed);
  awaitChoice(game);
  return game;
}

function press(game, code, cell?) {
  if (cell) {
    const { x, y } = land(game).pointOf(cell);
    // A little to the side, past anybody who stands in front.
    const screen = game.camera.worldToScreen(x + 9, y);
    game.input.movePointer(screen.x, screen.y);
  }
  game.input.tap(code);
}

function place(game, name, cell) {
  const { x, y } = land(game).pointOf(cell);
  unit(game, name).teleport(x, y);
}

/** One click or key of a player who hits the weakest foe in reach, and else closes in. */
function act(game) {
  const { hero } = game.first(Cursor).vars;
  const [attack] = attacksOf(hero).sort((a, b) => a.target!.vars.hp - b.target!.vars.hp);
  const foes = land(game).flowField(game.all(Monster).map(cellOf));
  const [best] = rangeOf(hero).sort((a, b) => Math.abs(foes.cost(a.cell) - 4) - Math.abs(foes.cost(b.cell) - 4));
  const mayAct = game.all(Hero).some((each) => attacksOf(each).length > 0 && !each.vars.isDone);
  if (attack) press(game, 'MouseLeft', cellOf(attack.target!));
  else if (best.cost > 0) press(game, 'MouseLeft', best.cell);
  else press(game, mayAct ? 'KeyN' : 'KeyE');
}

test('a player wins by mouse, the recording replays to the same end, and the game starts again', () => {
  const game = started();
  const recording = record(game);
  for (let moves = 0; moves < 80 && !isOver(game); moves++) {
    act(game);
    awaitChoice(game);
  }
  expect([game.first(Referee)!.state, game.count(Monster)]).toEqual(['won', 0]);

  const replayed = createTactics();
  replay(replayed, recording.export());
  replayed.step(game.stepCount - replayed.stepCount, { draw: false });
  expect(replayed.hash()).toBe(game.hash());

  press(game, 'KeyE');
  awaitChoice(game);
  expect(board(game)).toEqual(board(started()));
});

test('a player who only ends turns loses', () => {
  const game = started();
  for (let turns = 0; turns < 20 && !isOver(game); turns++) {
    press(game, 'KeyE');
    awaitChoice(game);
  }
  expect(game.first(Referee)!.state).toBe('lost');
});

test('keys aim and confirm, and a finger previews before it moves', () => {
  const game = started();
  for (const code of ['ArrowLeft', 'ArrowUp', 'Space']) {
    press(game, code);
    game.step(2);
  }
  awaitChoice(game);
  expect(cellOf(unit(game, 'knight'))).toEqual([3, 5]);

  press(game, 'Touch', [2, 5]);
  awaitChoice(game);
  expect([cellOf(unit(game, 'archer')), orderAt(game.first(Cursor)!)?.to]).toEqual([
    [2, 7],
    [2, 5],
  ]);
  press(game, 'Touch', [2, 5]);
  awaitChoice(game);
  expect(cellOf(unit(game, 'archer'))).toEqual([2, 5]);
});

test('undo takes back moves and whole turns, and gives no second roll', () => {
  const game = started();
  serveCommands(game);
  const boards = [board(game)];
  const play = (count) => {
    for (let i = 0; i < count; i++) {
      act(game);
      awaitChoice(game);
      boards.push(board(game));
    }
  };
  play(6);
  expect(game.first(Referee)!.vars.round).toBeGreaterThan(1);
  const played = boards.splice(1);
  for (const expected of [boards[0], ...played.slice(0, -1)].reverse()) {
    press(game, 'KeyZ');
    awaitChoice(game);
    expect(board(game)).toEqual(expected);
  }
  play(6);
  expect(boards.slice(1)).toEqual(played);
});

test('a save in the middle of a walk goes on to its blow in another game', async () => {
  const storage = memoryStorage();
  const [game, other] = [started(), started()];
  for (const each of [game, other]) serveCommands(each, createSaveSlots(each, storage));
  place(game, 'ogre', [3, 3]);
  press(game, 'MouseLeft', [3, 3]);
  game.step(12);
  press(game, 'KeyK');
  game.step();
  await settlePromises();
  const { x, sprite } = unit(game, 'knight');
  press(other, 'KeyL');
  other.step();
  await expect.poll(() => unit(other, 'knight').x).toBe(x);
  expect(sprite).toBe('knight/walk');
  for (const each of [game, other]) awaitChoice(each);
  expect(unit(other, 'ogre').vars.hp).toBeLessThan(13);
  expect(board(other)).toEqual(board(game));
});

test('the opponent sees the answer to its move, and leaves the real game alone but for one roll', () => {
  const game = started();
  for (const each of game.all(Unit)) if (!['knight', 'hexer'].includes(each.object.name)) each.destroy();
  place(game, 'knight', [5, 5]);
  unit(game, 'knight').vars.move = 3;
  place(game, 'hexer', [3, 4]);
  const before = game.fork();
  // It can shoot from where it stands, but across the water the knight cannot get at it.
  const { to, target } = chooseOrder(unit(game, 'hexer'));
  before.random.int(1e9);
  expect(game.hash()).toBe(before.hash());
  expect(target).toBe(unit(game, 'knight'));
  expect(stepsBetween(to, [3, 4])).toBeGreaterThan(0);
  place(game, 'hexer', to);
  expect(attacksOf(unit(game, 'knight'))).toEqual([]);
});

test("it is deterministic through the opponent's turn, with rollback", () => {
  let thoughts = 0;
  const input = (game, step) => {
    if (step === 60) press(game, 'MouseLeft', [3, 3]);
    if (step > 70 && step % 10 === 0) press(game, 'KeyE');
    if (game.first(Referee).matches('monsters.acting')) thoughts++;
  };
  verifyDeterminism(() => createTactics(), { steps: 260, saveEvery: 20, rollback: 8, input });
  expect(thoughts).toBeGreaterThan(0);
});
