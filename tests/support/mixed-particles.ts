import { defineParticles, particles } from 'tickstage/particles';
import { iris } from 'tickstage/transitions';

const sparks = defineParticles({ sprite: 'blink', count: [1, 4], life: [3, 12], speed: [0, 2], attached: true });

export const EFFECT_PLUGINS = [particles, iris];

export const EFFECT_DEEDS = {
  sparkle: (me, n) => me.game.plugin(particles).burst(sparks, me, { direction: n * 30 }),
  fadeOver: (me, n) =>
    n > 7 &&
    me.game.gotoRoom(n % 2 ? 'first' : 'second', { fade: n, args: { me }, transition: n % 2 ? iris : undefined }),
};
