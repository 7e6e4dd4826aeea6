import { type Instance, maths, type Point } from 'tickstage';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { caption } from './drawing.js';
import { languages } from './languages.js';
import { PLATFORM } from './marks.js';
import { face, Person, Subject, setOff, WALKING_SPEED } from './people.js';
import { defineObject } from './types.js';

const REACH = 32;
const TALKING_DISTANCE = 22;

const subjectsOf = (me: Instance) => me.game.all(Subject).filter((other) => other !== me && other.visible);

function withinReach(me: Instance): Instance | undefined {
  const gap = (other: Instance): number => Math.abs(other.x - me.x);
  return subjectsOf(me)
    .filter((other) => gap(other) < REACH)
    .sort((a, b) => gap(a) - gap(b))[0];
}

function onPlatform(x: number, y: number): Point {
  return { x: maths.clamp(x, PLATFORM.left, PLATFORM.right), y: maths.clamp(y, PLATFORM.top, PLATFORM.bottom) };
}

/** The player. She is the story's to move, until it tells her to `roam`. */
export const Nell = defineObject({
  name: 'nell',
  parent: Person,
  vars: { goal: null as Instance | null },
  machine: createMachine({
    initial: 'directed',
    states: {
      directed: { on: { roam: 'released' } },
      // The press that ended a conversation must not begin it again.
      released: { after: { '10 steps': 'roaming' } },
      roaming: {
        entry: 'forgetGoal',
        on: { arrived: { guard: 'hasGoal', target: 'directed', actions: 'greet' } },
      },
    },
  }),
  guards: { hasGoal: (me) => me.vars.goal !== null },
  actions: {
    forgetGoal: (me) => (me.vars.goal = null),
    greet(me) {
      const { goal } = me.vars;
      if (goal) face(me, goal.x);
      if (goal?.is(Person)) face(goal, me.x);
      me.game.broadcast('approached', me);
    },
  },
  during: {
    roaming: {
      step(me) {
        const { input } = me.game;
        const [dx, dy] = [input.axis('left', 'right'), input.axis('up', 'down')];
        if (dx === 0 && dy === 0) return;
        // A step at a time, so that she stops with the key. This also calls off a walk to a tap.
        const pace = WALKING_SPEED / Math.max(1, maths.length(dx, dy));
        me.vars.goal = null;
        setOff(me, onPlatform(me.x + dx * pace, me.y + dy * pace));
      },
      'pressed.talk'(me) {
        me.vars.goal = withinReach(me) ?? null;
        if (me.vars.goal) goUpTo(me, me.vars.goal);
      },
      'pressed.point'(me) {
        const { x, y } = me.game.input.pointer;
        me.vars.goal = me.game.queryPoint(x, y, subjectsOf(me))[0] ?? null;
        if (me.vars.goal) goUpTo(me, me.vars.goal);
        else setOff(me, onPlatform(x, y));
      },
      drawEnd(me, gfx) {
        const near = me.vars.goal ?? withinReach(me);
        for (const subject of subjectsOf(me)) {
          const top = subject.y - subject.vars.height;
          gfx.sprite('pointer', subject.x, top - 2 + maths.sin(me.game.stepCount * 5 + subject.x));
          if (subject === near)
            caption(gfx, languages.term(subject.vars.label), subject.x, top - 17, 8, { outline: palette.ink });
        }
      },
    },
  },
});

function goUpTo(me: Instance, subject: Instance): void {
  setOff(me, onPlatform(subject.x + (me.x < subject.x ? -1 : 1) * TALKING_DISTANCE, subject.y + 2));
}
