import fc from 'fast-check';
import type { Instance, Phase } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { alone, logging, makeGame, noteStep, SEEDED, stepsOf, thing } from '../support/games.js';

describe('an alarm', () => {
  it('set to 3 in create reads 2, 1, 0, −1, −1 and fires in step 3', () => {
    const [read, fired]: number[][] = [[], []];
    const Thing = thing({
      on: {
        create: (me) => me.setAlarm('a', 3),
        step: (me) => read.push(me.getAlarm('a')),
        'alarm.a': noteStep(fired),
      },
    });
    makeGame([Thing], { rooms: [{ name: 'room', instances: [{ object: Thing }] }] }).step(5);
    expect(read).toEqual([2, 1, 0, -1, -1]);
    expect(fired).toEqual([3]);
  });

  it.each([
    [2.7, [3]],
    [1.4, [1]],
    [0.4, []],
    [0, []],
    [-5, []],
  ])('set anew to %d fires in steps %j, with no handler', (steps, expected) => {
    const me = alone();
    const fired = stepsOf(me.game, me.alarm$('a'));
    me.setAlarm('a', 2);
    me.setAlarm('a', steps);
    me.game.step(5);
    expect(fired).toEqual(expected);
  });

  it.each([Number.NaN, Infinity])('refuses %d', (steps) => {
    expect(() => alone().setAlarm('ring', steps)).toThrow('Alarm "ring" must be a finite number');
  });

  it('can be set again by its handler', () => {
    const me = alone({ on: { 'alarm.a': (me) => me.setAlarm('a', 3) } });
    const fired = stepsOf(me.game, me.alarm$('a'));
    me.setAlarm('a', 2);
    me.game.step(9);
    expect(fired).toEqual([2, 5, 8]);
  });

  it.each([
    ['beginStep', 2],
    ['later', 2],
    ['alarm.other', 3],
    ['step', 3],
    ['endStep', 3],
  ])('set to 1 from %s of step 2 fires in step %d', (event, step) => {
    const me = alone({ on: { [event]: (me: Instance) => me.game.stepCount === 2 && me.setAlarm('a', 1) } });
    const fired = stepsOf(me.game, me.alarm$('a'));
    me.setAlarm('other', 2);
    me.sendLater({ type: 'later' }, 2, 'steps');
    me.game.step(5);
    expect(fired).toEqual([step]);
  });

  it('set to 2 in every step never fires', () => {
    const me = alone({ on: { step: (me) => me.setAlarm('a', 2) } });
    const fired = stepsOf(me.game, me.alarm$('a'));
    me.game.step(20);
    expect(fired).toEqual([]);
  });

  it('goes oldest instance first, then in the order set', () => {
    const log: string[] = [];
    const Thing = thing({ on: logging(log, 'alarm.a', 'alarm.b') });
    const game = makeGame([Thing]);
    const [old, young] = ['old', 'young'].map((name) => game.spawn(Thing, { name }));
    young.setAlarm('a', 1);
    old.setAlarm('b', 1);
    old.setAlarm('a', 1);
    game.step();
    expect(log).toEqual(['old alarm.b', 'old alarm.a', 'young alarm.a']);
  });
});

it('alarms behave like a plain countdown', () => {
  const command = fc.record({
    phase: fc.constantFrom<Phase>('beginStep', 'timeSources', 'alarms', 'step', 'endStep'),
    verb: fc.constantFrom('set', 'set', 'set', 'set', 'deactivate', 'activate', 'pause', 'resume', 'steady'),
    who: fc.nat(2),
    name: fc.constantFrom('a', 'b'),
    steps: fc.integer({ min: -10, max: 60 }).map((tenths) => tenths / 10),
  });
  const scripts = fc.array(fc.array(command, { maxLength: 4 }), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(scripts, (script) => {
      const [fired, expected]: string[][] = [[], []];
      const Thing = thing({ on: { 'alarm.*': (me, { type }) => fired.push(`${me.game.stepCount} ${me.id} ${type}`) } });
      const game = makeGame([Thing]);
      const models = [0, 1, 2].map(() => ({
        me: game.spawn(Thing),
        left: new Map<string, number>(),
        active: true,
        steady: false,
      }));
      let halted = false;
      const countDown = (step: number) => {
        for (const { me, left, active, steady } of models) {
          for (const [name, steps] of active && (steady || !halted) ? left : []) {
            left.set(name, steps - 1);
            if (steps === 1) expected.push(`${step} ${me.id} alarm.${name}`);
          }
        }
      };
      game.phases$.subscribe(({ phase, step }) => {
        if (phase === 'alarms') countDown(step);
        for (const { verb, who, name, steps } of script[step - 1].filter((each) => each.phase === phase)) {
          const model = models[who];
          if (verb === 'pause' || verb === 'resume') game[verb]();
          else if (verb === 'steady') model.me.runsWhilePaused = model.steady = !model.steady;
          else if (verb === 'set') {
            model.me.setAlarm(name, steps);
            model.left.delete(name);
            if (Math.round(steps) > 0) model.left.set(name, Math.round(steps));
          } else {
            model.me[verb]();
            model.active = verb === 'activate';
          }
        }
      });
      for (const _ of script) {
        halted = game.paused;
        game.step(1, { draw: false });
        for (const { me, left } of models) {
          for (const [name, steps] of left) if (steps === 0) left.delete(name);
          expect([me.getAlarm('a'), me.getAlarm('b')]).toEqual([left.get('a') ?? -1, left.get('b') ?? -1]);
        }
      }
      expect(fired).toEqual(expected);
    }),
    SEEDED,
  );
});
