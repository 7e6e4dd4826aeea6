import { eventName } from '../../dom/chart-words.js';
import type { TimerState } from '../../inspection/index.js';

export interface Countdown {
  readonly name: string;
  readonly stepsLeft: number;
  /** Of the longest wait that it was seen to have, from 0 to 1. */
  readonly partLeft: number;
  /** For one of XState's delays. */
  readonly eventType?: string;
}

const MAX_REMEMBERED = 1000;
const PREFIXES = {
  alarm: 'alarm.',
  sendLater: 'sendLater ',
  callLater: 'callLater',
  delay: 'delayed ',
  tween: 'tween ',
  timeSource: 'time source ',
};

function nameOf({ kind, name }: TimerState): string {
  const isAfter = kind === 'delay' && name.startsWith('xstate.after.');
  return isAfter ? `${name.split('.').at(-1)}: ${eventName(name)}` : PREFIXES[kind] + name;
}

/** Timers, the soonest first. Most do not remember how long they were set for, so `longestSeen` does, by name. */
export function countdownsOf(timers: readonly TimerState[], longestSeen: Map<string, number>): Countdown[] {
  if (longestSeen.size > MAX_REMEMBERED) longestSeen.clear();
  return timers
    .map((timer): Countdown => {
      const [name, { stepsLeft, partLeft, kind }] = [nameOf(timer), timer];
      const longest = Math.max(stepsLeft, longestSeen.get(name) ?? 1);
      longestSeen.set(name, longest);
      const eventType = kind === 'delay' ? timer.name : undefined;
      return { name, stepsLeft, partLeft: partLeft ?? stepsLeft / longest, eventType };
    })
    .sort((a, b) => a.stepsLeft - b.stepsLeft);
}
