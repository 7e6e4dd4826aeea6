import { from, tap } from 'rxjs';
import { defineObject, record, verifyDeterminism } from 'tickstage';
import { expect, test, vi } from 'vitest';
import { createMachine, emit, setup } from 'xstate';
import { makeGame, thing } from '../support/games.js';

const BLINK = {
  initial: 'on',
  states: { on: { entry: emit({ type: 'lit' }), after: { '2 steps': 'off' } }, off: { after: { '2 steps': 'on' } } },
} as const;
const blink = createMachine(BLINK);
const parent = setup({ actors: { blink } }).createMachine({
  invoke: { id: 'lamp', src: 'blink', onSnapshot: { actions: 'count' } },
});
const lampOf = (me) => me.actor.getSnapshot().children.lamp;
const count = (me) => me.x++;

/** A recording whose only keyframe is older than the instance. */
function bornLate(behaviour) {
  const Thing = thing(behaviour);
  const step = ({ game }) => game.stepCount === 10 && game.spawn(Thing);
  const Maker = defineObject({ name: 'maker', on: { step } });
  const game = makeGame([Thing, Maker]);
  game.spawn(Maker);
  const recording = record(game);
  game.step(30);
  return { game, recording, me: game.first(Thing) };
}

function notesOf(actor) {
  const notes: unknown[] = [];
  actor.subscribe({ next: ({ value }) => notes.push(value), complete: () => notes.push('complete') });
  actor.on('lit', () => notes.push('lit'));
  return notes;
}

test('an actor that is younger than the keyframe keeps its subscribers through a seek', () => {
  const { game, recording, me } = bornLate({ machine: blink });
  const { actor } = me;
  const notes = notesOf(actor);
  recording.seek(24);
  expect([me.actor === actor, notes.splice(0)]).toEqual([true, ['off']]);
  game.step(2);
  expect(notes.splice(0)).toEqual(['lit', 'on']);
  recording.seek(5);
  expect(notes).toEqual(['complete']);
});

test('so does that of an object without a machine', () => {
  const { recording, me } = bornLate({});
  const complete = vi.fn();
  me.actor.subscribe({ complete });
  recording.seek(24);
  expect(complete).not.toHaveBeenCalled();
  me.destroy();
  expect(complete).toHaveBeenCalledOnce();
});

test('what `create` has subscribed is not there twice once a seek has replayed it', () => {
  const create = (me) => {
    me.actor.subscribe(() => me.x++);
    me.actor.on('lit', () => me.y++);
  };
  const { recording, me } = bornLate({ machine: blink, on: { create } });
  const before = [me.x, me.y];
  recording.seek(20);
  recording.seek(30);
  expect([me.x, me.y]).toEqual(before);
});

test('the page hears nothing of a seek through a child actor or an inspector, and then the child once', () => {
  const game = makeGame([thing({ machine: parent, actions: { count } })]);
  const me = game.spawn('thing');
  const recording = record(game);
  game.step(30);
  const notes = notesOf(lampOf(me));
  const inspected = vi.fn();
  me.actor.system.inspect(inspected);
  recording.seek(20);
  expect([notes.splice(0), inspected.mock.calls.length]).toEqual([['on'], 0]);
  const snapshot = game.snapshot();
  const { x } = me;
  game.step(2);
  expect(inspected).toHaveBeenCalled();
  game.restore(snapshot);
  expect([notes, me.x]).toEqual([['off', 'on'], x]);
});

test.each([
  ['its actor', blink, (me) => me.actor],
  ['a child', parent, lampOf],
])('a stream that follows %s cannot tell a restore', (_, machine, actorOf) => {
  const streams = (me) => [from(actorOf(me)).pipe(tap(() => me.y++))];
  const Thing = thing({ machine, streams, actions: { count } });
  const make = () => makeGame([Thing], { rooms: [{ name: 'room', instances: [{ object: Thing }] }] });
  expect(() => verifyDeterminism(make, { steps: 12, rollback: 3 })).not.toThrow();
});
