import { createGame, replay } from 'tickstage';
import { expect, test } from 'vitest';
import { feedFrames } from '../../src/features/input/index.js';
import { seeds } from '../support/games.js';
import { randomGame } from '../support/mixed-games.js';
import { allow, fighterOf, KEYS, makeGame, weather } from './arena.js';
import { hashAt, table } from './support.js';

/** Trouble comes in the first ticks, and the match is compared well after its end. */
const [TROUBLED_TICKS, LAST_STEP] = [150, 330];

/** Without a match, a snapshot or a rollback. */
function plainRun(game, steps) {
  game.start();
  for (let step = 1; step <= LAST_STEP; step++) {
    const { frames, events } = steps.get(step);
    for (const { player, name, to, data } of events) {
      if (name === 'tag.vote') game.broadcast('vote', null, { ...data, player });
      else if (name === 'command.weather.blow') game.plugin(weather).blow(...data);
      else if (game.get(to)?.player === player) game.get(to).send({ ...data, type: name, player });
    }
    feedFrames(game, frames);
    game.step(1, { draw: false });
  }
  return game.hash();
}

function play(seed, isMixed = false) {
  const { random } = createGame({ objects: [], seed });
  const players = isMixed ? 3 : random.int(2, 4);
  const mixed = isMixed && randomGame(seed * 3 + 1);
  const make = () => (mixed ? mixed().game : makeGame({ players, seed }));
  const server = random.pick([false, true, true, { referee: make, allow }]);
  const { join, run, machines } = table({ seed, server }, make);
  const startWith = random.chance(0.5) ? players : players - 1;
  const joinAt = Array.from({ length: players }, (_, i) => (i < startWith ? 0 : random.int(40, TROUBLED_TICKS)));
  if (random.chance(0.4)) joinAt.push(random.int(TROUBLED_TICKS));
  const steps = new Map();
  const arrive = (index) => {
    const latency = { delay: random.int(isMixed ? 40 : 250), jitter: random.pick([0, 20, 80]) };
    const player = index < players ? index : 'spectator';
    const machine = join({ player, latency, startWith, inputDelay: random.int(4), ...(isMixed && { maxRollback: 8 }) });
    machine.match.confirmed$.subscribe((confirmed) => {
      const known = steps.get(confirmed.step) ?? confirmed;
      if (JSON.stringify(known) !== JSON.stringify(confirmed)) expect(confirmed).toEqual(known);
      steps.set(confirmed.step, confirmed);
    });
    Object.assign(machine, { hash: hashAt(machine.match, LAST_STEP), votes: [], wakesAt: 0 });
  };
  const disturb = (machine, tick) => {
    if (random.chance(0.006)) machine.transport.stall(random.int(100, 1500));
    if (random.chance(0.005) && server) machine.transport.drop(random.int(50, 1500));
    if (random.chance(0.003)) machine.wakesAt = tick + random.int(5, 90);
  };
  const act = ({ match, game, votes }) => {
    for (const key of KEYS) if (random.chance(0.03)) match.input.press(key, random.pick([0, 0, 1, 0.7]));
    if (random.chance(0.01)) match.input.movePointer(random.float(640), random.float(480));
    if (mixed || match.player === undefined || match.confirmedStep > LAST_STEP - 180) return;
    if (random.chance(0.02)) game.broadcast('vote', null, { n: votes.push(votes.length + 1) });
    if (random.chance(0.01)) fighterOf(game, match.player).send({ type: 'taunt', n: 1 });
    if (random.chance(0.01)) game.plugin(weather).blow(random.int(-1, 1));
  };
  for (let tick = 0; tick <= TROUBLED_TICKS || machines.some(({ hash }) => !hash()); tick++) {
    if (tick > 5000) expect.fail(`It is stuck: ${machines.map(({ match }) => [match.status, match.confirmedStep])}`);
    for (const [index, at] of joinAt.entries()) if (at === tick) arrive(index);
    for (const machine of machines) {
      if (tick < TROUBLED_TICKS) disturb(machine, tick);
      machine.isAsleep = tick < machine.wakesAt;
      act(machine);
    }
    run(1);
  }
  // Until the last hashes have been compared.
  run(60);

  const expected = plainRun(make(), steps);
  const events = [...steps].sort(([a], [b]) => a - b).flatMap(([, step]) => step.events);
  for (const { match, errors, hash, votes } of machines) {
    expect(errors).toEqual([]);
    expect(hash()).toBe(expected);
    const heard = events.filter(({ name, player }) => name === 'tag.vote' && player === match.player);
    expect(heard.map(({ data }) => data.n)).toEqual(votes);
  }
  const replayed = make();
  replay(replayed, random.pick(machines).match.export());
  replayed.step(LAST_STEP - replayed.stepCount, { draw: false });
  expect(replayed.hash()).toBe(expected);
  expect(Math.max(...machines.map(({ match }) => match.stats.rollbacks))).toBeGreaterThan(0);
}

test.each(seeds(4))('match %i ends in one hash, that of a plain run of the confirmed inputs', (seed) => play(seed));

// These take some ten times as long.
test.each(seeds(1).filter((seed) => seed % 50 === 0))('so does a match of mixed game %i', (seed) => play(seed, true));
