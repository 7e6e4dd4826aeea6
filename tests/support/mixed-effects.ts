import { defineSurface } from 'tickstage/effects';

export const stains = defineSurface({ name: 'stains', width: 64, height: 64 });

export const PICTURE_DEEDS = {
  lift: (me, n) => (n % 2 ? Object.assign(me, { z: n - 3 }) : me.tween({ z: n }, n, 'steps')),
  flash: (me, n) => me.flash(n, n),
  stain: (me, n) => me.game.plugin(stains).paint((gfx) => gfx.circle(me.x, me.y, n)),
};
