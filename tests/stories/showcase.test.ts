import { type Game, verifyDeterminism } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { Director } from '../../stories/showcase/director.js';
import { Enemy } from '../../stories/showcase/enemy.js';
import showcase from '../../stories/showcase/index.js';
import { Pillar } from '../../stories/showcase/pillar.js';
import { Soul } from '../../stories/showcase/soul.js';
import { FULL_HEARTS } from '../../stories/showcase/types.js';
import { hold, playUntil } from './showcase-bot.js';

function start(): Game {
  const game = showcase.create();
  game.start();
  return game;
}

function reach(room: string): Game {
  const game = start();
  playUntil(game, () => game.room.name === room);
  // Until the press that left the title screen has had its effect.
  game.step(30);
  return game;
}

function tap(game: Game, ...codes: string[]): void {
  for (const code of codes) {
    game.input.tap(code);
    game.step(2);
  }
}

describe('a bot with a gamepad', () => {
  test('beats the game from the title screen, and meets every phase of the boss', () => {
    const game = start();
    const rooms: string[] = [];
    const states = new Set<string>();
    game.select(({ room }) => room.name).subscribe((name) => rooms.push(name));
    game.select(() => JSON.stringify(game.named('warden')?.state)).subscribe((state) => states.add(state));
    playUntil(game, () => game.room.name === 'dawn');
    expect([...new Set(rooms)]).toEqual(['title', 'court', 'crypt', 'sanctum', 'dawn']);
    expect(game.globals.litWards).toHaveLength(3);
    for (const state of ['stern', 'angry', 'furious', 'leaping', 'charging', 'flaring', 'crumbling'])
      expect([...states].join()).toContain(state);

    playUntil(game, () => game.room.name === 'title');
    expect(game.globals).toMatchObject({ litWards: [], checkpoint: 'court', stepsPlayed: 0 });
  });

  test('wins a playthrough that passes verifyDeterminism', () => {
    const game = start();
    const played = playUntil(game, () => game.room.name === 'dawn');
    const rooms = new Set<string>();
    verifyDeterminism(start, {
      steps: played.length + 1,
      saveEvery: 47,
      input(run, step) {
        hold(run, played[step - 1] ?? {});
        rooms.add(run.room.name);
      },
    });
    expect(rooms).toContain('dawn');
  });
});

test('the gate stays shut until every pillar is lit', () => {
  const game = reach('crypt');
  const lit = (): number => game.all(Pillar).filter((pillar) => pillar.matches('lit')).length;
  playUntil(game, () => lit() === 1);
  expect(game.named('gate')!.state).toBe('shut');
  playUntil(game, () => lit() === 2);
  expect(game.named('gate')!.state).toBe('opening');
});

test('a roll passes through a blow that would hurt', () => {
  const game = reach('court');
  const hero = game.named('hero')!;
  tap(game, 'KeyC');
  hero.send({ type: 'hit', direction: 0 });
  expect(game.globals.hearts).toBe(FULL_HEARTS);
  game.stepUntil(() => hero.matches('body.free'));
  for (let blow = 0; blow < 2; blow++) hero.send({ type: 'hit', direction: 0 });
  expect(hero.state).toEqual({ body: 'hurt', skin: 'blinking' });
  expect(game.globals.hearts).toBe(FULL_HEARTS - 1);
});

test('losing leads back to the checkpoint, and a lit pillar stays lit', () => {
  const game = reach('crypt');
  playUntil(game, () => game.globals.litWards.length === 2);
  playUntil(game, () => game.all(Enemy).some((enemy) => enemy.matches('well.warning')));
  const { falls, litWards } = structuredClone(game.globals);
  // The hero just stands there.
  game.stepUntil(() => game.first(Director)!.matches('lost.asking'));
  expect(game.globals).toMatchObject({ hearts: 0, falls: falls + 1, checkpoint: 'crypt' });

  const fallen = game.named('hero')!;
  game.input.bind('attack', 'KeyQ');
  tap(game, 'KeyQ');
  game.stepUntil(() => !fallen.exists);
  expect(game.room.name).toBe('crypt');
  expect(game.globals.hearts).toBe(FULL_HEARTS);
  expect(game.named('hero')!.distanceTo(game.named('campfire')!)).toBeLessThan(24);
  expect(
    game
      .all(Pillar)
      .map(({ state }) => state)
      .sort(),
  ).toEqual(['dark', 'lit']);
  expect(game.all(Enemy).map(({ vars }) => litWards.includes(vars.ward))).toEqual(Array(5).fill(false));
});

test('either Shift rolls', () => {
  const game = reach('court');
  for (const key of ['ShiftLeft', 'ShiftRight']) {
    game.step(60);
    tap(game, key);
    expect(game.named('hero')!.state).toMatchObject({ body: 'rolling' });
  }
});

test('going back to the campfire while the last soul still flies leaves its pillar lit', () => {
  const game = reach('court');
  const pillar = game.first(Pillar)!;
  playUntil(game, () => game.count(Soul) > 0 && pillar.vars.souls + game.count(Soul) === pillar.vars.needs);
  game.broadcast('onRetry', null);
  game.stepUntil(() => !pillar.exists);
  expect(pillar.vars.souls).toBeLessThan(pillar.vars.needs);
  game.step(2);
  expect([game.room.name, game.first(Pillar)!.state]).toEqual(['court', 'lit']);
  expect(game.globals.litWards).toEqual([pillar.vars.ward]);
});
