import { Solid } from './solid.js';
import { defineObject } from './types.js';

/** A tree, a column or the like. Its `look` is a property in the map. */
export const Prop = defineObject({
  name: 'prop',
  parent: Solid,
  vars: { look: 'bush' },
  on: {
    create(me) {
      me.sprite = `props/${me.vars.look}`;
      if (['tree', 'blossom'].includes(me.vars.look)) me.vars.girth = 56;
    },
  },
});
