import type { AnyInstance } from '../api/instance.js';
import { worldOf } from '../game/game.js';
import type { GameInstance } from '../game/instance/instance.js';

/**
 * Whether an instance is doing what ends with this event: `arrived`, `pathEnd`, `animationEnd`, `tweenEnd.ID`,
 * `alarm.NAME` or `sequenceEnd.ID`. A move that is blocked is not. Undefined for any other event.
 */
export function isUnderWay(instance: AnyInstance, end: string): boolean | undefined {
  const me = instance as unknown as GameInstance;
  const [, sort, name] = /^(tweenEnd|alarm|sequenceEnd)\.(.+)$/.exec(end) ?? [end, end];
  switch (sort) {
    case 'arrived':
      return me.destination?.blocked === false;
    case 'pathEnd':
      return me.journey !== null && 'name' in me.journey;
    case 'animationEnd': {
      const { shown } = me;
      return (
        shown !== null && shown.steps !== Infinity && me.imageSpeed !== 0 && !(me.loops ? shown.still : me.finished)
      );
    }
  }
  if (name === undefined) return undefined;
  if (sort === 'alarm') return me.getAlarm(name) > 0;
  if (sort === 'tweenEnd') return me.tweens?.some(({ id }) => id === name) ?? false;
  // By its state, so that asking does not bring the plugin into a game's bundle.
  const runs = worldOf(me.game).plugins.own.get('sequences')?.state.runs as
    | Record<number, { id: string }[]>
    | undefined;
  return runs?.[me.id]?.some(({ id }) => id === name) ?? false;
}
