import { defineObject, withTypes } from 'tickstage';
import { type AnchorProps, hooksWithTypes, type StageProps, useInstances } from 'tickstage/react';
import { expectTypeOf, test } from 'vitest';

type Types = { tags: { scored: { worth: number } }; globals: { score: number } };

test('the hooks are typed for a game', () => {
  const { useGame, useSelect, useTag } = hooksWithTypes<Types>();
  expectTypeOf(useGame().globals.score).toEqualTypeOf<number>();
  expectTypeOf(useSelect((game) => game.globals.score)).toEqualTypeOf<number>();
  useTag('scored', ({ args }) => expectTypeOf(args.worth).toEqualTypeOf<number>());
  // @ts-expect-error: no such tag
  useTag('scoerd', () => {});
});

test('instances keep their vars, and a typed game fits the components', () => {
  expectTypeOf(useInstances(defineObject({ name: 'a', vars: { hp: 1 } }))[0].vars.hp).toEqualTypeOf<number>();
  const typed = withTypes<Types>();
  const Thing = typed.defineObject({ name: 'thing' });
  const game = typed.createGame({ objects: [Thing] });
  ({ game }) satisfies StageProps;
  ({ to: game.first(Thing), offset: [0, -8] }) satisfies AnchorProps;
});
