import { type Game, type Instance, withTypes } from 'tickstage';
import { describe, expectTypeOf, it } from 'vitest';

const { defineObject, defineRoom, createGame } = withTypes<{
  tags: { killed: { worth: number }; dawn: undefined };
  events: { type: 'hurt'; amount: number } | { type: 'heal' };
  globals: { score: number };
  input: 'left' | 'jump';
}>();
const Hero = defineObject({ name: 'hero', vars: { hp: 3 } });
const input = { left: 'ArrowLeft', jump: ['Space'] };
const game = createGame({ objects: [Hero], globals: { score: 0 }, input });
const hero = game.spawn(Hero);

describe('withTypes', () => {
  it('checks the names and args of tags', () => {
    game.broadcast('killed', hero, { worth: 1 });
    game.broadcast('dawn');
    game.tag$('killed').subscribe(({ args }) => expectTypeOf(args).toEqualTypeOf<{ worth: number }>());
    // @ts-expect-error: misspelt
    game.broadcast('kiled', hero, { worth: 1 });
    // @ts-expect-error: the wrong args
    game.broadcast('killed', hero, { worth: 'much' });
    // @ts-expect-error: no args
    game.broadcast('killed', hero);
    // @ts-expect-error: misspelt, by way of an instance
    hero.game.tag$('dwan');
  });

  it('checks and types handlers', () => {
    defineObject({
      name: 'a',
      on: {
        'tag.killed': (_, { args }) => expectTypeOf(args).toEqualTypeOf<{ worth: number }>(),
        hurt: (_, { amount }) => expectTypeOf(amount).toEqualTypeOf<number>(),
        'pressed.jump': (me) => expectTypeOf(me.game.globals.score).toEqualTypeOf<number>(),
        'collision.hero': (_, { other }) => other.is(Hero) && expectTypeOf(other.vars.hp).toEqualTypeOf<number>(),
        'tag.*': () => {},
        'alarm.any': () => {},
      },
    });
    // @ts-expect-error: a misspelt tag
    defineObject({ name: 'b', on: { 'tag.kiled': () => {} } });
    // @ts-expect-error: a misspelt action
    defineObject({ name: 'c', on: { 'pressed.jmup': () => {} } });
    // @ts-expect-error: a misspelt event
    defineObject({ name: 'd', on: { hrut: () => {} } });
  });

  it('checks sent events', () => {
    hero.send({ type: 'hurt', amount: 1 });
    // @ts-expect-error: a field is missing
    hero.send({ type: 'hurt' });
    // @ts-expect-error: misspelt
    hero.sendLater({ type: 'hael' }, 1, 'steps');
  });

  it('takes events as a table too, and leaves the parts not given unchecked', () => {
    const loose = withTypes<{ events: { hurt: { amount: number }; heal: undefined } }>();
    const me = loose.createGame({ objects: [] }).all()[0];
    me.send({ type: 'heal' });
    me.game.broadcast('anything', me, { at: 'all' });
    // @ts-expect-error: the wrong type
    me.send({ type: 'hurt', amount: 'some' });
  });

  it('checks globals and input', () => {
    defineRoom({ name: 'a', create: ({ globals }) => expectTypeOf(globals).toEqualTypeOf<{ score: number }>() });
    game.input.held('left');
    // @ts-expect-error: misspelt
    game.input.held('lfet');
    // @ts-expect-error: the wrong type
    createGame({ objects: [], globals: { score: 'none' }, input });
    // @ts-expect-error: an action is unbound
    createGame({ objects: [], input: { left: 'KeyA' } });
  });

  it('gives games and instances that untyped code accepts', () => {
    game satisfies Game;
    hero satisfies Instance;
    game.camera.follow(hero);
    hero.placeMeeting(0, 0, hero);
    game.spawn(Hero, { owner: hero });
    game.createTimeSource({ period: 1, units: 'steps', target: hero, event: { type: 'heal' } });
  });
});
