import fc from 'fast-check';
import type { Instance } from 'tickstage';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Entity } from '../../src/actors/entity.js';
import { Tape } from '../../src/drivers/tape.js';
import { makeGame, SEEDED, thing } from '../support/games.js';

const Thing = thing();

it('first and named look at few instances, however many are deactivated and however those come and go', () => {
  const game = makeGame([Thing]);
  const pool = Array.from({ length: 500 }, () => game.spawn(Thing, { name: 'shot' }));
  const last = game.spawn(Thing, { name: 'shot' });
  for (const me of pool) me.deactivate();
  const looks = vi.spyOn(Entity.prototype, 'active', 'get');
  onTestFinished(() => looks.mockRestore());
  const finds = (me: Instance) => game.first(Thing) === me && game.named('shot') === me;
  for (const me of pool) {
    me.activate();
    expect(finds(me)).toBe(true);
    me.deactivate();
    expect(finds(last)).toBe(true);
  }
  expect(looks.mock.calls.length).toBeLessThan(pool.length * 40);
});

it('first and named give the oldest active instance after any changes', () => {
  const change = fc.constantFrom('spawn', 'activate', 'activate', 'deactivate', 'deactivate', 'destroy', 'room', 'ask');
  fc.assert(
    fc.property(fc.array(fc.tuple(change, fc.nat()), { size: 'large' }), (changes) => {
      const game = makeGame([Thing], { rooms: ['0', '1'].map((name) => ({ name, persistent: true })) });
      const made: Instance[] = [];
      for (const [what, n] of [...Array(12).fill(['spawn', 0]), ...changes, ['ask', 0]]) {
        if (what === 'spawn') made.push(game.spawn(Thing, { name: `n${n % 2}` }));
        else if (what === 'room') {
          game.gotoRoom(`${n % 2}`);
          game.step();
        } else if (what !== 'ask') made[n % made.length][what]();
        if (what !== 'ask' && n % 3 === 0) continue;
        const oldest = (name?: string) => made.find((me) => me.active && (!name || me.name === name))?.id;
        expect([game.first(Thing)?.id, game.named('n0')?.id, game.named('n1')?.id]).toEqual(
          [undefined, 'n0', 'n1'].map(oldest),
        );
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

it('a tape looks at few of its marks and keyframes to add or find one', () => {
  const count = 2000;
  let looks = 0;
  const at = (step: number) => ({
    arrivals: 0,
    world: '',
    get step() {
      looks++;
      return step;
    },
  });
  const tape = new Tape(at(0));
  for (let step = 1; step <= count; step++) {
    const now = { step, arrivals: 0 };
    tape.checks.push(0);
    tape.marks.add(at(step));
    tape.addKeyframe(at(step));
    expect([tape.marks.before(now, 1, undefined)?.step ?? 0, tape.keyframeFor(step).step]).toEqual([step - 1, step]);
    tape.cutAfter(now);
  }
  expect(looks).toBeLessThan(count * 300);
});
