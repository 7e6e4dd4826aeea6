import { defineObject, type Instance } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, collect, logging, makeGame, thing } from '../support/games.js';

/** Three instances, "a" to "c", that log two tags. "a" also does something on the first. */
function trio(act: (me: Instance) => void) {
  const log: string[] = [];
  const Thing = thing({
    on: {
      'tag.one'(me) {
        log.push(`${me.name} one`);
        if (me.name === 'a') act(me);
      },
      'tag.two': (me) => log.push(`${me.name} two`),
    },
  });
  const game = makeGame([Thing]);
  for (const name of 'abc') game.spawn(Thing, { name });
  game.tag$('one').subscribe(() => log.push('subscriber'));
  game.broadcast('one');
  return log;
}

describe('a broadcast', () => {
  it('reaches instances oldest first and then subscribers, but not those made during it', () => {
    expect(trio((me) => me.game.spawn(me.object, { name: 'd' }))).toEqual(['a one', 'b one', 'c one', 'subscriber']);
  });

  it('skips those destroyed during it', () => {
    expect(trio((me) => me.game.named('b')?.destroy())).toEqual(['a one', 'c one', 'subscriber']);
  });

  it('from a handler finishes before the outer one goes on', () => {
    expect(trio((me) => me.game.broadcast('two'))).toEqual([
      'a one',
      'a two',
      'b two',
      'c two',
      'b one',
      'c one',
      'subscriber',
    ]);
  });

  it('carries its source and args', () => {
    const heard: unknown[] = [];
    const me = alone({ on: { 'tag.won': (_, { source, args }) => heard.push([source?.id, args]) } });
    const emitted = collect(me.game.tag$('won'));
    me.game.broadcast('won', me, { worth: 3 });
    me.game.broadcast('won');
    expect(heard).toEqual([
      [1, { worth: 3 }],
      [undefined, {}],
    ]);
    expect(emitted.map(({ source, args }) => [source?.id, args])).toEqual(heard);
  });

  it('reaches an instance once when parent and child both handle it', () => {
    const log: string[] = [];
    const Parent = defineObject({ name: 'parent', on: { 'tag.hi': () => log.push('parent') } });
    const Child = defineObject({ name: 'child', parent: Parent, on: { 'tag.hi': () => log.push('child') } });
    const game = makeGame([Parent, Child]);
    game.spawn(Child);
    game.broadcast('hi');
    expect(log).toEqual(['child']);
  });

  it('follows states, oldest first whoever began to listen first', () => {
    const log: string[] = [];
    const machine = createMachine({
      initial: 'deaf',
      states: { deaf: { on: { flip: 'alert' } }, alert: { on: { flip: 'deaf' } } },
    });
    const Thing = thing({ machine, during: { alert: logging(log, 'tag.hi') } });
    const game = makeGame([Thing]);
    const [a, b, c] = [...'abc'].map((name) => game.spawn(Thing, { name }));
    for (const me of [c, b, a, b]) me.send({ type: 'flip' });
    game.broadcast('hi');
    expect(log).toEqual(['a tag.hi', 'c tag.hi']);
  });

  it('waits for an instance in mid-transition, and finds it in its new state', () => {
    const me = alone({
      machine: createMachine({
        initial: 'a',
        states: { a: { on: { go: 'b' } }, b: { entry: 'shout', on: { 'tag.hi': 'c' } }, c: {} },
      }),
      actions: { shout: (me) => me.game.broadcast('hi') },
    });
    me.send({ type: 'go' });
    expect(me.state).toBe('c');
  });
});
