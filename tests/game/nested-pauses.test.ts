import { createGame, defineObject, record, replay } from 'tickstage';
import { holdGame } from 'tickstage/utils';
import { expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';

const Walker = defineObject({ name: 'walker', on: { step: (me) => me.x++ } });
function start() {
  const game = createGame({ objects: [Walker], rooms: [{ name: 'room', instances: [{ object: Walker }] }] });
  game.start();
  const walked = () => {
    const { x } = game.first(Walker)!;
    game.step();
    return game.first(Walker)!.x > x;
  };
  return { game, walked };
}

test('the game goes on only when every pause is resumed, and a name counts once', () => {
  const { game, walked } = start();
  for (const name of ['map', 'bag', 'bag', undefined, undefined]) game.pause(name);
  const after = [undefined, 'other', 'bag', 'map'].map((name) => {
    game.resume(name);
    return [game.paused, walked()];
  });
  expect(after).toEqual([
    [true, false],
    [true, false],
    [true, false],
    [false, true],
  ]);
  expect(() => game.pause(3 as never)).toThrow('The name of a pause');
});

test('names are saved, restored, forked and hashed in any order, and a restart ends them', () => {
  const [{ game }, { game: other }] = [start(), start()];
  const blank = game.hash();
  for (const name of ['map', 'bag']) game.pause(name);
  other.pause('bag');
  expect(other.hash()).not.toBe(game.hash());
  other.pause('map');
  expect(other.hash()).toBe(game.hash());
  const [saved, snapshot, fork] = [game.save(), game.snapshot(), game.fork()];
  for (const back of [() => game.load(saved), () => game.restore(snapshot), () => {}]) {
    back();
    const which = game.paused ? game : fork;
    which.resume('map');
    expect(which.paused).toBe(true);
    which.resume('bag');
    expect([which.paused, which.hash()]).toEqual([false, blank]);
  }
  other.restart();
  expect(other.paused).toBe(false);
});

test('a recording replays named pauses', () => {
  const { game } = start();
  const recording = record(game);
  for (const act of [() => game.pause('map'), () => game.pause(), () => game.resume(), () => game.resume('map')]) {
    act();
    game.step(2);
  }
  const { game: again } = start();
  replay(again, recording.export());
  again.step(8);
  expect([again.first(Walker)!.x, again.hash()]).toEqual([2, game.hash()]);
});

test('a hold outlasts a rewind, a restore, a load and a restart, and is in no hash, fork or recording', () => {
  const { game, walked } = start();
  const [saved, snapshot, recording] = [game.save(), game.snapshot(), record(game)];
  game.step(10);
  const hash = game.hash();
  const release = holdGame(game);
  expect([game.hash(), game.fork().paused]).toEqual([hash, false]);
  const { game: again } = start();
  replay(again, recording.export());
  again.step(10);
  expect(again.hash()).toBe(hash);
  const acts = [() => recording.rewind(3), () => game.restore(snapshot), () => game.load(saved), () => game.restart()];
  const after = acts.map((act) => {
    act();
    return [game.first(Walker)!.x, walked()];
  });
  expect(after).toEqual([7, 0, 0, 0].map((x) => [x, false]));
  release();
  expect(walked()).toBe(true);
});

const paced = (pace) => ({
  objects: [defineObject({ name: 'walker', persistent: true, on: { step: (me) => (me.x += pace) } })],
  rooms: [{ name: 'room' }, { name: 'hall' }],
});
function walking(pace) {
  const options = paced(pace);
  const game = createGame(options);
  game.spawn(options.objects[0]);
  return game;
}

test.for(['a hot reload', 'an old save'])('two holds outlast a patch by %s, and each lets go by itself', (way) => {
  const old = walking(1);
  old.step(3);
  const game = way === 'an old save' ? walking(10) : old;
  const [first, second] = [holdGame(game), holdGame(game)];
  const patch = () => (game === old ? new Reload(worldOf(game), paced(10)).apply() : game.load(old.save()));
  const after = [patch, first, first, second].map((act) => {
    act();
    game.step();
    return [game.first('walker')!.x, game.paused];
  });
  expect(after).toEqual([...Array(3).fill([3, true]), [13, false]]);
});

test.for([0, 4])('a hold taken in any step of a room change with a fade of %i only delays it', (fade) => {
  const trace = (holdAt?) => {
    const game = walking(1);
    let release: (() => void) | undefined;
    game.phase$('endStep').subscribe(() => {
      if (game.stepCount === holdAt) release = holdGame(game);
    });
    game.gotoRoom('hall', fade ? { fade } : {});
    if (holdAt === 0) release = holdGame(game);
    const hashes: string[] = [];
    for (let step = 0; step < 6; step++) {
      if (step === holdAt) {
        const hash = game.hash();
        game.step(5);
        expect([game.paused, game.stepCount, game.hash()]).toEqual([true, holdAt, hash]);
        release!();
      }
      game.step();
      hashes.push(game.hash());
    }
    return [game.room.name, game.transition, hashes];
  };
  const unheld = trace();
  expect(unheld.slice(0, 2)).toEqual(['hall', null]);
  for (const holdAt of [0, 1, 2, 3, 4]) expect(trace(holdAt)).toEqual(unheld);
});
