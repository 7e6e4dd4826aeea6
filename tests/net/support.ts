import { createMatch, createMemoryNetwork } from 'tickstage/net';
import { allow, makeGame } from './arena.js';

export const TICK = 1000 / 60;

/** A network, and machines on it that tick by hand. */
export function table(options = {}, make = () => makeGame()) {
  const network = createMemoryNetwork(options);
  const machines = [];
  const join = ({ game = make(), latency, ...settings } = {}) => {
    const transport = network.connect(latency);
    const match = createMatch(game, { transport, allow, ...settings });
    const machine = { game, match, transport, errors: [], isAsleep: false };
    match.errors$.subscribe((error) => machine.errors.push(error));
    machines.push(machine);
    return machine;
  };
  const run = (ticks, each = (_tick) => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      each(tick);
      for (const { match, isAsleep } of machines) if (!isAsleep) match.tick({ draw: false });
      network.advance(TICK);
    }
  };
  return { network, machines, join, run };
}

/** Two players, a second into their match. */
export function duel(options = {}, settings = {}, make = undefined) {
  const all = table(options, make);
  const [a, b] = [0, 1].map((player) => all.join({ player, ...settings }));
  all.run(60);
  return { ...all, a, b };
}

export function collect(observable) {
  const values = [];
  observable.subscribe((value) => values.push(value));
  return values;
}

/** The hash that a step has left, once that is confirmed. */
export function hashAt(match, step) {
  const hashes = collect(match.select((game) => (game.stepCount === step ? game.hash() : undefined)));
  return () => hashes.find(Boolean);
}
