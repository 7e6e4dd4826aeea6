import type { Game, Instance } from 'tickstage';
import { defineInkStory } from 'tickstage/ink';
import { Card } from './card.js';
import source from './ink/main.ink';
import { at, type Mark } from './marks.js';
import { Nell } from './nell.js';
import { face, setOff } from './people.js';
import { Weather } from './weather.js';

const SKY_SECONDS = 4;
const TRAIN_SECONDS = 4;

function named(game: Game, name: string): Instance {
  const instance = game.named(name);
  if (!instance) throw new Error(`The story asks for "${name}", but room.ts places nothing of that name.`);
  return instance;
}

/** The whole bridge from ink to the world. A command that returns `until` makes the story wait. */
export const Tale = defineInkStory({
  name: 'tale',
  source,
  markup: true,
  stage: { prefix: 'figure-', positions: { left: 0.24, right: 0.76 } },
  commands: {
    walk(game, who: string, mark: Mark) {
      setOff(named(game, who), at(mark));
      return { until: 'arrived', from: named(game, who) };
    },
    train(game, mark: Mark) {
      const train = named(game, 'train');
      game.audio.play('wheels');
      train.tween(at(mark), TRAIN_SECONDS, 'seconds', { id: 'run', ease: mark === 'halt' ? 'quadOut' : 'quadIn' });
      return { until: 'tweenEnd.run', from: train };
    },
    beat: (game, seconds: number) => ({ until: Math.round(seconds * game.stepsPerSecond) }),
    card: (game, title: string, subtitle: string) => ({
      until: 'dismissed',
      from: game.spawn(Card, { vars: { title, subtitle } }),
    }),
    roam(game) {
      named(game, 'nell').send({ type: 'roam' });
      return { until: 'tag.approached' };
    },

    approached: (game) => game.first(Nell)?.vars.goal?.name,
    set_off: (game, who: string, mark: Mark) => setOff(named(game, who), at(mark)),
    face: (game, who: string, whom: string) => face(named(game, who), named(game, whom).x),
    enter(game, who: string, mark: Mark) {
      const { x, y } = at(mark);
      named(game, who).teleport(x, y);
      named(game, who).visible = true;
    },
    leave(game, who: string) {
      named(game, who).visible = false;
    },
    turn: (game, prop: string, on: boolean) => named(game, prop).send({ type: 'turn', on }),
    sky(game, night: number, rain: number) {
      game.first(Weather)?.tween({ vars: { night, rain } }, SKY_SECONDS, 'seconds', { id: 'sky' });
    },
    sound: (game, name: string) => game.audio.play(name),
    music: (game, name: string) => game.audio.music(name || null, { fade: 1.5 }),
    begin_again: (game) => game.restartRoom(),
  },
});
