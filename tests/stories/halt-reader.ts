import type { Game } from 'tickstage';
import { storyOf } from 'tickstage/ink';
import { Card } from '../../stories/halt/card.js';
import { Tale } from '../../stories/halt/tale.js';

/** In order: the name of somebody or something to go up to, or some words of a choice to pick. */
export type Plan = readonly string[];

const OPENING = ['meet him', 'grey', 'pim'];
export const TO_THE_TRAIN = ['bench', 'Wait', 'Purpose', 'satisfied', 'never go back'];

/** A way to each ending, by its title. */
export const plans = {
  'A Regular Passenger': [...OPENING, 'Hand over', 'thrupp', 'chance', 'Keep', ...TO_THE_TRAIN, 'Open'],
  Twenty: [...OPENING, 'property', 'thrupp', 'fraud', ...TO_THE_TRAIN, 'Closed'],
  'One Way': [...OPENING, 'Hand over', 'thrupp', 'chance', 'Tell her', ...TO_THE_TRAIN, 'Closed'],
  'Held at a Signal': [...OPENING, 'Hand over', 'lever', 'thrupp', 'fraud', 'Keep', ...TO_THE_TRAIN, 'lever'],
} satisfies Record<string, Plan>;

export const isRoaming = (game: Game) => game.named('nell')!.matches('roaming');

export function ending(game: Game): string | undefined {
  const card = game.first(Card);
  return card?.vars.subtitle.startsWith('Ending') ? card.vars.title : undefined;
}

/** Taps a place in the room, or the edge of the screen that is nearest to it. */
export function tapAt(game: Game, x: number, y: number): void {
  const place = game.camera.worldToScreen(x, y);
  game.input.movePointer(Math.max(2, Math.min(game.width - 2, place.x)), place.y);
  game.input.tap('Touch');
}

/** Does what a player would before the next step, and takes from `todo` what it has done. */
export function act(game: Game, todo: string[]): void {
  const story = storyOf(game, Tale);
  if (story.status === 'line') story.advance();
  else if (story.status === 'choice') {
    const words = todo.shift()!;
    story.choose(story.choices.findIndex(({ text }) => text.includes(words)));
  } else if (game.first(Card)?.matches('shown') && !ending(game)) game.input.tap('Enter');
  else if (isRoaming(game) && !game.named('nell')!.vars.goal && game.stepCount % 10 === 0) {
    const { x, y } = game.named(todo[0])!;
    const isInSight = Math.abs(x - game.camera.x) < game.width / 2 - 20;
    tapAt(game, x, isInSight ? y - 10 : 180);
    if (isInSight) todo.shift();
  }
}

/** Plays until an ending, or until the plan is used up and the story wants the player again. */
export function play(game: Game, plan: Plan): void {
  const todo = [...plan];
  const wantsPlayer = () =>
    storyOf(game, Tale).status === 'choice' || (isRoaming(game) && !game.named('nell')!.vars.goal);
  for (let step = 0; step < 20_000; step++) {
    game.step(1, { draw: step % 10 === 0 });
    if (ending(game) || (todo.length === 0 && wantsPlayer())) return;
    act(game, todo);
  }
  throw new Error(`Stuck before "${todo[0]}", after "${storyOf(game, Tale).line}".`);
}
