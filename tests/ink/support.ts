import { Compiler } from 'inkjs/full';
import { createGame, defineObject } from 'tickstage';
import { defineInkStory, mountDialogue, storyOf } from 'tickstage/ink';
import { userEvent } from 'vitest/browser';
import { box, handFrames, override, show } from '../browser/support.js';

export const CROSSROADS = `
One. # speaker: Ada
Which way? # speaker: Bo
* [Left] Gone left.
* [Right] Gone right.
* [Home] Gone home.
- Last.
-> END`;

const INPUT = {
  talk: ['Space', 'Enter', 'PadA', 'Pad1A', 'MouseLeft'],
  down: ['ArrowDown', 'PadDown', 'PadLeftStickDown'],
  other: ['KeyL', 'Digit2', 'Tab', 'Escape', 'Backspace', 'PadB'],
  jump: 'KeyJ',
};

export const find = (name) => document.querySelector<HTMLElement>(`.dialogue-${name}`)!;
export const texts = (name) => [...document.querySelectorAll(`.dialogue-${name}`)].map((each) => each.textContent);
export const tool = (label) =>
  [...document.querySelectorAll<HTMLElement>('.dialogue-tool')].find((each) => each.textContent === label)!;
/** As much of the line as can be seen, or null while the box is hidden. */
export const seen = () => (find('panel').checkVisibility() ? texts('typed').join('') : null);

/** A game with a story and its box, on hand-run frames. `options` may be a function of the game. */
export async function staged(
  ink,
  options: any = {},
  { commands = {}, size = [640, 360], opensAt = '', seed = 0, markup = false }: any = {},
) {
  const frame = handFrames();
  const heard: string[] = [];
  const Tale = defineInkStory({ name: 'tale', source: new Compiler(ink).Compile().ToJson(), commands, markup });
  const Hero = defineObject({
    name: 'hero',
    on: {
      'pressed.*'(me, { type }) {
        heard.push(type);
        if (opensAt && type === 'pressed.talk') storyOf(me.game, Tale).goto(opensAt);
      },
    },
  });
  const rooms = [{ name: 'room', instances: [{ object: Hero, name: 'hero' }, { object: Tale }] }];
  const game = createGame({ objects: [Hero, Tale], rooms, input: INPUT, seed, width: 320, height: 180 });
  const view = await show(game, { parent: box(`width:${size[0]}px;height:${size[1]}px`), scale: 'fit' });
  const given = typeof options === 'function' ? options(game) : options;
  const dialogue = mountDialogue(view, Tale, { charactersPerSecond: Infinity, ...given });

  let now = 0;
  frame(now);
  /** Runs frames of a twentieth of a second, with one step each. */
  const pass = (seconds = 0.05) => {
    for (let left = Math.round(seconds * 20); left > 0; left--) {
      view.render();
      game.step();
      now += 50;
      frame(now);
    }
  };
  const keys = async (...presses) => {
    for (const press of presses) {
      await userEvent.keyboard(press);
      pass();
    }
  };
  const gamepad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
  override(navigator, 'getGamepads', () => [gamepad]);
  const hold = (name, value) => {
    gamepad.buttons[{ A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, Up: 12, Down: 13 }[name]].value = value;
    pass();
  };
  const pad = (...names) => {
    for (const name of names) for (const value of [1, 0]) hold(name, value);
  };
  const story = storyOf(game, Tale);
  return { ...given, Tale, game, view, story, dialogue, heard, frame, pass, keys, gamepad, hold, pad };
}
