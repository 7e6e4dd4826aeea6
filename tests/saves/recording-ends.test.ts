import { createGame, defineObject, record, replay } from 'tickstage';
import { expect, test } from 'vitest';

function walking(pace) {
  const step = (me) => {
    me.x += pace;
  };
  const Walker = defineObject({ name: 'walker', on: { step } });
  const game = createGame({ objects: [Walker] });
  const errors: any[] = [];
  game.errors$.subscribe((error) => errors.push(error));
  return { game, errors, me: game.spawn(Walker) as any };
}

test('a file that other code made is blamed on the edit first', () => {
  const { game } = walking(1);
  const recording = record(game);
  game.step(5);
  const edited = walking(2);
  replay(edited.game, recording.export());
  edited.game.step();
  expect(edited.errors).toMatchObject([
    {
      code: 'recording-left',
      message: expect.stringMatching(/in step 1: its hash differs\. Has the game's code .* been edited/),
    },
  ]);
});

test('a game that leaves its own recording is not blamed on an edit', () => {
  const pace = { valueOf: () => 1 };
  const { game, errors } = walking(pace);
  const recording = record(game);
  game.step(5);
  recording.seek(2);
  pace.valueOf = () => 2;
  game.step();
  expect(errors.map(({ code }) => code)).toEqual(['recording-left']);
  expect(errors[0].message).not.toContain('edited');
});
