import type { InstanceOf } from 'tickstage';
import { createMachine } from 'xstate';
import { Hero } from './hero.js';
import { defineObject, type Lamplight } from './types.js';

/** Beyond so many, the oldest gem's worth goes into the newest. */
const MOST_GEMS = 160;
/** A gem that falls so near another only adds to its worth. */
const HEAP_RADIUS = 10;
const STEPS_PER_HEART = 25 * 60;

export const Pickup = defineObject({
  name: 'pickup',
  layer: 'glow',
  mask: { radius: 2 },
  machine: createMachine({ initial: 'lying', states: { lying: { on: { pull: 'flying' } }, flying: {} } }),
  during: {
    flying: {
      step(me) {
        const hero = me.game.first(Hero);
        if (!hero) return me.destroy();
        me.moveTowards(hero.x, hero.y - 6, Math.min(6, me.speed + 0.2));
        if (me.distanceTo(hero.x, hero.y - 6) > 7) return;
        me.send({ type: 'taken' });
        me.destroy();
      },
    },
  },
});

export const Gem = defineObject({
  name: 'gem',
  parent: Pickup,
  sprite: 'gem',
  vars: { worth: 1 },
  on: { taken: (me) => me.game.broadcast('onGemTaken', me, { worth: me.vars.worth }) },
});

export const Heart = defineObject({
  name: 'heart',
  parent: Pickup,
  sprite: 'heart',
  on: { taken: (me) => me.game.first(Hero)?.send({ type: 'heal', amount: 20 }) },
});

const near: InstanceOf<typeof Gem>[] = [];

function dropGem(game: Lamplight, x: number, y: number, worth: number): void {
  const isHeaped = game.queryCircleInto(near, x, y, HEAP_RADIUS, Gem) > 0;
  const gem = isHeaped ? near[0] : game.spawn(Gem, { x, y, vars: { worth: 0 } });
  const oldest = game.count(Gem) > MOST_GEMS ? game.first(Gem) : undefined;
  gem.vars.worth += worth + (oldest?.vars.worth ?? 0);
  gem.imageIndex = gem.vars.worth < 4 ? 0 : gem.vars.worth < 20 ? 1 : 2;
  oldest?.destroy();
}

/** Turns the slain into what they leave behind. */
export const Spoils = defineObject({
  name: 'spoils',
  vars: { lastSound: 0, hearts: 0 },
  on: {
    'tag.onMonsterSlain'({ game, vars }, { source, args }) {
      if (!source) return;
      const { x, y } = source;
      game.globals.slain++;
      dropGem(game, x, y, args.worth);
      if (game.globals.steps >= (vars.hearts + 1) * STEPS_PER_HEART) {
        vars.hearts = Math.floor(game.globals.steps / STEPS_PER_HEART);
        game.spawn(Heart, { x, y: y - 6 });
      }
      if (game.stepCount - vars.lastSound < 5) return;
      vars.lastSound = game.stepCount;
      game.audio.play('slain', { at: { x, y }, pitch: 0.8 + (source.id % 5) / 10 });
    },
  },
});
