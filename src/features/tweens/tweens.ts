import { TWEENABLE, type TweenOptions, type TweenTargets } from '../../api/instance.js';
import { colour, finite, label, oneOf } from '../../base/checks.js';
import { clamp, lerp } from '../../base/maths.js';
import { stepsCovering, type TimeUnits } from '../../clock/duration.js';
import { FastPath } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import { EASES, EASINGS, type Ease } from '../../space/easing.js';

interface Change {
  readonly key: string;
  readonly inVars: boolean;
  readonly from: number;
  readonly to: number;
}

export interface Tween {
  readonly id: string | undefined;
  readonly ease: Ease;
  readonly steps: number;
  stepsDone: number;
  changes: Change[];
}

export interface Tweened extends Transform {
  tweens: Tween[] | null;
}

function holderOf(me: Tweened, inVars: boolean): Record<string, number> {
  return inVars ? me.vars : (me as unknown as Record<string, number>);
}

export function startTween(
  me: Tweened,
  { vars = {}, ...own }: TweenTargets,
  period: number,
  units: TimeUnits,
  { ease = 'linear', id: given }: TweenOptions,
): void {
  const { clock } = me.runtime;
  clock.forbidInDraw('tween');
  const id = label(given, 'The id of a tween');
  const changesOf = (targets: object, inVars: boolean): Change[] =>
    Object.entries(targets).map(([key, to]) => {
      if (!inVars) oneOf(key, TWEENABLE, 'What a tween changes');
      if (!inVars && key === 'tint') colour(to, 'The tint to tween to');
      const from = finite(holderOf(me, inVars)[key], `"${key}" at the start of a tween`);
      return { key, inVars, from, to: finite(to, `"${key}" at the end of a tween`) };
    });
  const changes = [...changesOf(own, false), ...changesOf(vars, true)];
  const steps = stepsCovering(clock.microticks(period, units));
  const tween = { id, ease: oneOf(ease, EASES, 'The ease of a tween'), steps, stepsDone: 0, changes };
  const isTakenOver = (old: Change): boolean =>
    changes.some(({ key, inVars }) => key === old.key && inVars === old.inVars);
  const kept = (me.tweens ?? []).filter((old) => {
    const before = old.changes.length;
    old.changes = old.changes.filter((change) => !isTakenOver(change));
    return (id === undefined || old.id !== id) && (old.changes.length > 0 || before === 0);
  });
  me.tweens = [...kept, tween];
  me.invalidate(FastPath.linearMotion);
}

export function cancelTween(me: Tweened, id: string): void {
  keepTweens(me, (tween) => tween.id !== id);
}

export function advanceTweens(me: Tweened): void {
  const tweens = me.tweens ?? [];
  for (const tween of tweens) {
    const amount = ++tween.stepsDone >= tween.steps ? 1 : EASINGS[tween.ease](tween.stepsDone / tween.steps);
    for (const { key, inVars, from, to } of tween.changes) {
      holderOf(me, inVars)[key] = key === 'tint' && !inVars ? mix(from, to, amount) : lerp(from, to, amount);
    }
  }
  if (!tweens.some(isOver)) return;
  const over = tweens.filter(isOver);
  // With nothing left to change, they cannot be taken over. A handler can still cancel or restart one by its id.
  for (const tween of over) tween.changes = [];
  keepTweens(me, (tween) => !isOver(tween) || tween.id !== undefined);
  for (const tween of over) {
    if (!me.tweens?.includes(tween) || (me.exists && !me.receivesEvents)) continue;
    keepTweens(me, (each) => each !== tween);
    me.runtime.dispatcher.deliver(me, { type: `tweenEnd.${tween.id}` });
  }
}

function isOver(tween: Tween): boolean {
  return tween.stepsDone >= tween.steps;
}

function keepTweens(me: Tweened, keeps: (tween: Tween) => boolean): void {
  const kept = me.tweens?.filter(keeps);
  me.tweens = kept?.length ? kept : null;
}

function mix(from: number, to: number, amount: number): number {
  const channel = (shift: number): number =>
    Math.round(clamp(lerp((from >> shift) & 255, (to >> shift) & 255, amount), 0, 255)) << shift;
  return channel(16) | channel(8) | channel(0);
}
