import * as v from 'valibot';
import { GameInstance } from '../instance/instance.js';
import { savedPart } from '../saving/part.js';
import { keyOf } from './pairs.js';

export const savedContacts = savedPart({
  schema: v.array(v.tuple([v.instance(GameInstance), v.instance(GameInstance)])),
  capture: ({ pairs }) => [...pairs.contacts.values()].map(([a, b]): [GameInstance, GameInstance] => [a, b]),
  prepare: (world, contacts) => () => {
    world.pairs.contacts = new Map(contacts.map((pair) => [keyOf(pair), pair]));
  },
});
