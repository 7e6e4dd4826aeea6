import { defineObject } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine, not } from 'xstate';
import { alone, type Behaviour, BOX, makeGame, type Options, thing } from '../support/games.js';

const nothing = () => {};
const options: Options = { input: { jump: 'Space' }, sprites: [{ name: 'slime', image: 'slime.png', ...BOX }] };

describe('createGame', () => {
  it.each<[string, Behaviour]>([
    ['step', { on: { setp: nothing } }],
    ['beginStep', { on: { beginstep: nothing } }],
    ['animationEnd', { machine: createMachine({ on: { animatonEnd: {} } }) }],
    ['collision.thing', { on: { 'colision.thing': nothing } }],
    ['thing', { on: { 'collision.thign': nothing } }],
    ['jump', { on: { 'pressed.jmup': nothing } }],
    ['down', { on: { 'pointer.dwon': nothing } }],
    ['chase', { machine: createMachine({ initial: 'chase', states: { chase: {} } }), during: { chace: {} } }],
    ['hurry', { machine: createMachine({ entry: 'hury' }), actions: { hurry: nothing } }],
    ['tired', { machine: createMachine({ on: { go: { guard: not('tierd') } } }), guards: { tired: nothing } }],
    ['rest', { machine: createMachine({ after: { rset: {} } }), delays: { rest: 1 } }],
    ['slime', { sprite: 'slim' }],
    ['instances', { layer: 'instance' }],
    ['thing', { blockedBy: ['thnig'] }],
    ['persistent', { persistant: true } as Behaviour],
  ])('suggests "%s" for a slip', (meant, behaviour) => {
    expect(() => makeGame([thing(behaviour)], options)).toThrow(`Did you mean "${meant}"?`);
  });

  it.each(['stop', 'destroyed', 'drawn', 'arrive', 'DRAW', 'GAME_END'])('takes "%s" for a name of its own', (type) => {
    const me = alone({ machine: createMachine({ initial: 'a', states: { a: { on: { [type]: 'b' } }, b: {} } }) });
    me.send({ type });
    expect(me.state).toBe('b');
  });

  it('refuses a draw event in a machine, namesakes, and a room with an unlisted object', () => {
    expect(() => makeGame([thing({ machine: createMachine({ on: { draw: {} } }) })])).toThrow('Handle it in "during"');
    expect(() => makeGame([thing(), thing()])).toThrow('Two objects are named "thing"');
    expect(() => makeGame([], { rooms: [{ name: 'cave', instances: [{ object: thing() }] }] })).toThrow(
      'Room "cave" uses the object "thing"',
    );
  });
});

it('names that cannot be known at start-up are refused where they are used', () => {
  const me = alone({}, { ...options, rooms: [{ name: 'cave' }] });
  expect(() => me.game.gotoRoom('cvae')).toThrow('Did you mean "cave"?');
  expect(() => me.play('slim')).toThrow('Did you mean "slime"?');
  expect(() => me.game.input.held('jmup')).toThrow('Did you mean "jump"?');
  expect(() => me.game.spawn(defineObject({ name: 'stranger' }))).toThrow('"stranger" is not among');
  expect(() => me.game.spawn(me.object, { layr: 'a' } as never)).toThrow('Did you mean "layer"?');
});
