import * as v from 'valibot';
import { Definition } from '../../actors/definition.js';
import { Finite } from '../../save/schema.js';
import { GameInstance } from '../instance/instance.js';
import { savedPart } from '../saving/part.js';

const Positive = v.pipe(Finite, v.gtValue(0));
const Pair = v.pipe(v.tuple([Finite, Finite]), v.readonly());
const MAX_CAMERAS = 256;

const SavedCamera = v.object({
  x: Finite,
  y: Finite,
  zoom: Positive,
  angle: Finite,
  viewport: v.object({ x: Finite, y: Finite, width: Positive, height: Positive }),
  following: v.nullable(
    v.object({
      target: v.union([v.instance(GameInstance), v.instance(Definition)]),
      lerp: Positive,
      deadZone: Pair,
      offset: Pair,
      bounded: v.boolean(),
    }),
  ),
});

export const savedCameras = savedPart({
  schema: v.pipe(v.array(SavedCamera), v.minLength(1), v.maxLength(MAX_CAMERAS)),
  capture: ({ cameras }) =>
    cameras.list.map(({ x, y, zoom, angle, viewport, following }) => ({ x, y, zoom, angle, viewport, following })),
  prepare:
    ({ cameras }, saved) =>
    () => {
      cameras.resize(saved.length);
      saved.forEach(({ following, x, y, zoom, angle, viewport }, index) => {
        cameras.list[index].reset({ x, y, zoom, angle, viewport });
        cameras.list[index].following = following;
      });
    },
});
