import { createMachine } from 'xstate';
import { Hero } from './hero.js';
import { defineObject } from './types.js';

/** Beyond so many, the oldest gem's worth goes into the newest. */
const MOST_GEMS = 160;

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

/** Turns the slain into what they leave behind. */
export const Spoils = defineObject({
  name: 'spoils',
  vars: { lastSound: 0 },
  on: {
    'tag.onMonsterSlain'({ game, vars }, { source, args }) {
      if (!source) return;
      const { x, y } = source;
      const oldest = game.count(Gem) >= MOST_GEMS ? game.first(Gem) : undefined;
      const worth = args.worth + (oldest?.vars.worth ?? 0);
      oldest?.destroy();
      game.spawn(Gem, { x, y, imageIndex: worth < 4 ? 0 : worth < 20 ? 1 : 2, vars: { worth } });
      if (++game.globals.slain % 300 === 0) game.spawn(Heart, { x, y: y - 6 });
      if (game.stepCount - vars.lastSound < 5) return;
      vars.lastSound = game.stepCount;
      game.audio.play('slain', { at: { x, y }, pitch: 0.8 + (source.id % 5) / 10 });
    },
  },
});
