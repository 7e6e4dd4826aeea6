import { TWEENABLE, type TweenOptions, type TweenTargets } from '../../api/instance.js';
import { colour, finite, label, oneOf } from '../../base/checks.js';
import { clamp, lerp } from '../../base/maths.js';
import type { Clock } from '../../clock/clock.js';
import { stepsCovering, type TimeUnits } from '../../clock/duration.js';
import { FastPath } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import { EASES, EASINGS, type Ease } from '../../space/easing.js';
import { nameOfTarget, objectAt, targetsIn, type VarTarget } from './nested-vars.js';
import { noteStarted, tellStopped } from './notices.js';

interface Change extends VarTarget {
  readonly inVars: boolean;
  readonly from: number;
}

export interface Tween {
  readonly id: string | undefined;
  readonly ease: Ease;
  readonly steps: number;
  stepsDone: number;
  changes: Change[];
}

/** An instance or a camera. */
export interface TweenHolder {
  tweens: Tween[] | null;
  readonly vars?: object;
}

export interface Tweened extends Transform {
  tweens: Tween[] | null;
}

function fieldsOf(
  holder: TweenHolder,
  inVars: boolean,
  within?: readonly string[],
): Record<string, number> | undefined {
  return objectAt(inVars ? holder.vars : holder, within);
}

/** Adds a tween of some of the `tweenable` fields, or of `vars`. Returns those that it has taken over wholly. */
export function addTween(
  holder: TweenHolder,
  clock: Clock,
  tweenable: readonly string[],
  { vars = {}, ...own }: TweenTargets,
  microticks: number,
  { ease = 'linear', id: given, shortest }: TweenOptions,
): Tween[] {
  clock.forbidInDraw('tween');
  const id = label(given, 'The id of a tween');
  const changesOf = (targets: VarTarget[], inVars: boolean): Change[] =>
    targets.map((target) => {
      const { within, key, to } = target;
      const name = nameOfTarget(target);
      if (!inVars) oneOf(key, tweenable, 'What a tween changes');
      if (!inVars && key === 'tint') colour(to, 'The tint to tween to');
      let from = finite(fieldsOf(holder, inVars, within)?.[key] as number, `"${name}" at the start of a tween`);
      finite(to, `"${name}" at the end of a tween`);
      // The start moves by whole turns, so that it ends on the very number given.
      if (shortest && !inVars && (key === 'angle' || key === 'direction')) from += 360 * Math.round((to - from) / 360);
      return { key, inVars, from, to, ...(within && { within }) };
    });
  const fields = Object.entries(own).map(([key, to]) => ({ key, to }));
  const changes = [...changesOf(fields, false), ...changesOf(targetsIn(vars), true)];
  const steps = stepsCovering(microticks);
  const tween = { id, ease: oneOf(ease, EASES, 'The ease of a tween'), steps, stepsDone: 0, changes };
  const isTakenOver = (old: Change): boolean =>
    changes.some((change) => change.inVars === old.inVars && nameOfTarget(change) === nameOfTarget(old));
  const dropped = dropTweens(holder, (old) => {
    const before = old.changes.length;
    old.changes = old.changes.filter((change) => !isTakenOver(change));
    return (id !== undefined && old.id === id) || (old.changes.length === 0 && before > 0);
  });
  holder.tweens = [...(holder.tweens ?? []), tween];
  return dropped;
}

/** Returns those of the dropped that have an id. */
export function dropTweens(holder: TweenHolder, drops: (tween: Tween) => boolean): Tween[] {
  const all = holder.tweens ?? [];
  const kept = all.filter((tween) => !drops(tween));
  holder.tweens = kept.length > 0 ? kept : null;
  return all.filter((tween) => tween.id !== undefined && !kept.includes(tween));
}

/** Takes each tween one step on. */
export function applyTweens(holder: TweenHolder): void {
  for (const tween of holder.tweens ?? []) {
    const amount = ++tween.stepsDone >= tween.steps ? 1 : EASINGS[tween.ease](tween.stepsDone / tween.steps);
    for (const { within, key, inVars, from, to } of tween.changes) {
      const fields = fieldsOf(holder, inVars, within);
      if (!fields) continue;
      const value = key === 'tint' && !inVars ? mix(from, to, amount) : lerp(from, to, amount);
      // An ease that overshoots must not take a zoom down to nothing.
      fields[key] = key === 'zoom' && !inVars ? Math.max(value, Math.min(from, to) / 2) : value;
    }
  }
}

export function isOver(tween: Tween): boolean {
  return tween.stepsDone >= tween.steps;
}

export function startTween(
  me: Tweened,
  targets: TweenTargets,
  period: number,
  units: TimeUnits,
  options: TweenOptions,
): void {
  const { clock } = me.runtime;
  const dropped = addTween(me, clock, TWEENABLE, targets, clock.microticks(period, units), options);
  const id = me.tweens?.at(-1)?.id;
  me.invalidate(FastPath.steadyMotion);
  noteStarted(me, 'tween', `.${id}`);
  for (const old of dropped) tellStopped(me, `tween${old.id === id ? 'Replaced' : 'Cancelled'}.${old.id}`);
}

export function cancelTween(me: Tweened, id: string): void {
  if (me.tweens && dropTweens(me, (tween) => tween.id === id).length > 0) tellStopped(me, `tweenCancelled.${id}`);
}

export function advanceTweens(me: Tweened): void {
  applyTweens(me);
  if (!me.tweens?.some(isOver)) return;
  const over = me.tweens.filter(isOver);
  // With nothing left to change, they cannot be taken over. A handler can still cancel or restart one by its id.
  for (const tween of over) tween.changes = [];
  dropTweens(me, (tween) => isOver(tween) && tween.id === undefined);
  for (const tween of over) {
    if (!me.tweens?.includes(tween) || (me.exists && !me.receivesEvents)) continue;
    dropTweens(me, (each) => each === tween);
    me.runtime.dispatcher.deliver(me, { type: `tweenEnd.${tween.id}` });
  }
}

function mix(from: number, to: number, amount: number): number {
  const channel = (shift: number): number =>
    Math.round(clamp(lerp((from >> shift) & 255, (to >> shift) & 255, amount), 0, 255)) << shift;
  return channel(16) | channel(8) | channel(0);
}
