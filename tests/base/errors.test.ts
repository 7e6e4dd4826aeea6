import { createGame, defineObject, TickstageError } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';

test('an error has a code only if it was given one', () => {
  expect(new TickstageError('No.', { code: 'refused' }).code).toBe('refused');
  expect('code' in new TickstageError('No.')).toBe(false);
});

test('a save of a state that is gone is refused with a code, and with advice in the message', () => {
  const gameIn = (state) => {
    const machine = createMachine({ initial: state, states: { [state]: {} } });
    const game = createGame({ objects: [defineObject({ name: 'door', machine })] });
    game.spawn('door');
    return game;
  };
  expect(() => gameIn('open').load(gameIn('opem').save())).toThrow(
    expect.objectContaining({
      code: 'state-removed',
      message: expect.stringContaining('no longer has the state "opem". Did you mean "open"? Rename it in "migrate".'),
    }),
  );
});
