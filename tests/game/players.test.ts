import { createGame, defineObject, editSave, record, replay, verifyDeterminism } from 'tickstage';
import { topDown } from 'tickstage/behaviours';
import { describe, expect, test } from 'vitest';
import { ABSENT_FRAME, detachInput, feedFrames, isSameFrame } from '../../src/features/input/index.js';
import { BOX, makeGame, thing, track } from '../support/games.js';

const input = { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS', jump: ['Space', 'PadA'] };
const Hero = defineObject({
  name: 'hero',
  mask: BOX,
  vars: { jumps: 0, aim: 0, clicks: 0, visits: 0 },
  behaviours: [topDown()],
  on: {
    'pressed.jump'(me) {
      me.vars.jumps++;
      me.vars.aim = me.input.pointer.x;
    },
    'pointer.down': (me) => me.vars.clicks++,
    playerJoined: (me) => me.vars.visits++,
  },
});
const level = {
  name: 'level',
  width: 2000,
  height: 1000,
  instances: [0, 1].map((player) => ({ object: Hero, player, x: 500 + player * 1000, y: 500 })),
  cameras: [0, 1].map((player) => ({ player, follow: Hero })),
};
function duo(options = {}) {
  const game = makeGame([Hero], { input, players: 2, rooms: [level], ...options });
  game.start();
  return game;
}
const of = (game, key) => game.all(Hero).map((me) => me.vars[key]);

describe('several players', () => {
  test('an instance hears its own player, and one without a player hears all', () => {
    const log: string[] = [];
    const note = (me, { type, player }) => log.push(`${me.player} ${type} ${player}`);
    const Thing = thing({ on: { 'pressed.jump': note, playerJoined: note, playerLeft: note } });
    const game = makeGame([Thing], { input, players: 3 });
    const [first, second, nobody] = [0, 1, undefined].map((player) => game.spawn(Thing, { player }));
    expect([first, second, nobody].map((me) => game.inputs.indexOf(me.input))).toEqual([0, 1, 0]);
    expect(game.input).toBe(game.inputs[0]);
    game.inputs[1].join();
    game.inputs[1].press('Space');
    game.step();
    expect(log.splice(0)).toEqual([
      ...['1 playerJoined 1', 'undefined playerJoined 1'],
      ...['1 pressed.jump 1', 'undefined pressed.jump 1'],
    ]);
    expect(game.inputs.map((each) => [each.joined, each.held('jump')].join())).toEqual([
      'false,false',
      'true,true',
      'false,false',
    ]);
    second.player = 2;
    game.pause();
    game.inputs[1].leave();
    game.step();
    expect(log).toEqual(['undefined playerLeft 1']);
  });

  test('the behaviours follow the input of their instance', () => {
    const game = duo();
    game.inputs[1].press('KeyD');
    game.step(10);
    const [first, second] = game.all(Hero);
    expect(first.x).toBe(500);
    expect(second.x).toBeGreaterThan(1500);
  });

  test('each has bindings of their own, and a fork has them too', () => {
    const game = duo({ players: [{}, { input: { jump: 'Enter' } }] });
    game.inputs[1].bind('left', 'KeyJ');
    expect(game.fork().inputs.map(({ bindings }) => [bindings.jump, bindings.left, bindings.up])).toEqual([
      [['Space', 'PadA'], ['KeyA'], ['KeyW']],
      [['Enter'], ['KeyJ'], ['KeyW']],
    ]);
  });

  test.each([
    [() => duo({ players: 0 }), /number of players must be a whole number, 1 or more/],
    [() => duo({ players: 65 }), /at most 64/],
    [() => duo({ players: [{}, { jump: 'Enter' }] }), /A player has no option "jump"/],
    [() => duo({ players: [{}, { input: { jumb: 'Enter' } }] }), /player 1 has no option "jumb".*"jump"/],
    [() => duo().spawn(Hero, { player: 2 }), /no player 2.*"players" is 2/],
    [() => duo({ players: 1 }), /no player 1/],
    [() => feedFrames(duo(), [ABSENT_FRAME]), /2 players, but got frames for 1/],
  ])('a mistake is refused by name: %#', (mistake, message) => expect(mistake).toThrow(message));

  test('a recording, a save and a snapshot hold every player', () => {
    const game = duo();
    const recording = record(game);
    const before = game.hash();
    game.inputs[1].join();
    game.inputs[1].press('KeyA');
    game.inputs[1].tap('Space');
    game.inputs[1].tap('Space');
    expect(game.hash()).not.toBe(before);
    game.step();
    const [save, snapshot] = [game.save(), game.snapshot()];
    game.step(5);
    const end = game.hash();
    expect([of(game, 'jumps'), of(game, 'visits')].join(' ')).toBe('0,2 0,1');
    const [replayed, loaded] = [duo(), duo()];
    replay(replayed, recording.export());
    replayed.step();
    loaded.load(save);
    game.all(Hero)[1].player = 0;
    game.restore(snapshot);
    for (const each of [replayed, loaded, game]) each.step(5);
    expect([replayed, loaded, game].map((each) => each.hash())).toEqual([end, end, end]);
  });

  test('a patch can add a player, and rename an action of all', () => {
    const Thing = thing();
    const old = makeGame([Thing], { input: { hop: 'Space' }, players: 2 });
    old.inputs[1].press('Space');
    old.step();
    const migrate = (save) => void editSave(save).rename('action', 'hop', 'jump');
    const game = makeGame([Thing], { input, players: 3, version: 2, migrate });
    game.inputs[2].press('Space');
    game.load(old.save());
    game.step();
    expect(game.inputs.map((each) => each.held('jump'))).toEqual([false, true, false]);
  });

  test('verifyDeterminism plays every player', () => {
    verifyDeterminism(duo, { steps: 40, rollback: 3, saveEvery: 5 });
    let shared = 0;
    const Cheat = thing({ on: { 'pressed.jump': (me) => (me.x = shared++) } });
    const rooms = [{ name: 'room', instances: [{ object: Cheat, player: 1 }] }];
    expect(() => verifyDeterminism(() => createGame({ objects: [Cheat], input, players: 2, rooms }))).toThrow(
      /second run/,
    );
  });

  test('cameras share the screen, each on its player, and are in no hash', () => {
    const game = duo();
    expect(game.cameras.map(({ x, viewport }) => [x, viewport.x, viewport.width])).toEqual([
      [500, 0, 320],
      [1500, 320, 320],
    ]);
    const before = game.hash();
    game.camera.zoom = 2;
    expect(game.hash()).toBe(before);
  });
});

describe('frames of input', () => {
  test('detached devices reach the world only as frames, and lose no tap', () => {
    const game = duo();
    const local = detachInput(game, { player: 1 });
    const before = game.hash();
    local.input.tap('Space');
    game.input.tap('Space');
    expect(game.hash()).toBe(before);
    const frames = [1, 2, 3, 4, 5].map(() => local.read());
    expect(frames.map(({ actions }) => actions[4])).toEqual([1, 0, 1, 0, 0]);
    expect([isSameFrame(frames[0], frames[1]), isSameFrame(frames[3], frames[4])]).toEqual([false, true]);
    game.freeze(3);
    for (const frame of frames) {
      feedFrames(game, [ABSENT_FRAME, frame]);
      game.step();
    }
    expect(of(game, 'jumps')).toEqual([0, 2]);
    local.attach();
    game.input.tap('Space');
    expect(track(game, 1, () => of(game, 'jumps'))).toEqual([[1, 2]]);
  });

  test('peers with other bindings, cameras and screens agree, with each other and with a replay', () => {
    const peers = [duo(), duo({ width: 800 })];
    peers[0].input.movePointer(1, 1);
    const locals = peers.map((game, player) => detachInput(game, { player }));
    const plain = duo();
    const recording = record(plain);
    peers[1].input.bind('jump', 'Enter');
    expect(peers[1].cameras[1].viewport).toEqual({ x: 0, y: 0, width: 800, height: 480 });
    locals[1].input.movePointer(404, 244);
    locals[1].input.tap('MouseLeft');
    locals[1].input.tap('Enter');
    for (let step = 0; step < 4; step++) {
      const frames = JSON.parse(JSON.stringify(locals.map((local) => local.read())));
      for (const game of [...peers, plain]) {
        feedFrames(game, frames);
        game.step();
      }
    }
    expect(plain.all(Hero)[1].vars).toMatchObject({ jumps: 1, aim: 1504, clicks: 1, visits: 1 });
    const replayed = duo();
    replay(replayed, recording.export());
    replayed.step(4);
    expect(new Set([...peers, plain, replayed].map((game) => game.hash())).size).toBe(1);
    peers[0].load(peers[1].save());
    expect([peers[0].cameras[0].viewport.width, peers[0].input.bindings.jump]).toEqual([640, ['Space', 'PadA']]);
  });
});
