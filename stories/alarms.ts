import { filter, tap } from 'rxjs';
import { createGame, defineObject, defineRoom, type Instance } from 'tickstage';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label, meter } from './shared/drawing.js';
import { meadow, Puff } from './shared/scenery.js';
import type { Story } from './story.js';

function hop(me: Instance): void {
  me.game.spawn(Puff, { x: me.x, y: me.y - 26, speed: 0.6, direction: 90 });
  me.yScale = 3;
  me.tween({ yScale: 2 }, 30, 'steps', { ease: 'elasticOut' });
}

/** An alarm has a name, counts steps, and can be read or set again at any time. */
const WithAlarm = defineObject({
  name: 'withAlarm',
  sprite: 'slime',
  on: {
    create: (me) => me.setAlarm('hop', 90),
    'alarm.hop'(me) {
      hop(me);
      me.setAlarm('hop', 90);
    },
    'pressed.snooze': (me) => me.setAlarm('hop', 90),
    draw: drawWithShadow,
    drawGui(me, gfx) {
      label(gfx, 'setAlarm\n90 steps', me.x, 130);
      meter(gfx, me.x, 146, 50, me.getAlarm('hop') / 90);
    },
  },
});

/** `sendLater` delivers any event, in steps or seconds. */
const WithEvent = defineObject({
  name: 'withEvent',
  sprite: 'slime-blue',
  on: {
    create: (me) => me.sendLater({ type: 'hop' }, 1, 'seconds', { loop: true }),
    hop,
    draw: drawWithShadow,
    drawGui: (me, gfx) => label(gfx, 'sendLater\n1 second', me.x, 130),
  },
});

/** `callLater` is an Observable. A load starts it afresh, so this one keeps its count in `vars`. */
const WithStream = defineObject({
  name: 'withStream',
  sprite: 'slime-gold',
  vars: { waited: 0 },
  streams: (me) => [
    me.callLater(1, 'steps', { loop: true }).pipe(
      tap(() => me.vars.waited++),
      filter(() => me.vars.waited % 120 === 0),
      tap(() => hop(me)),
    ),
  ],
  on: { draw: drawWithShadow, drawGui: (me, gfx) => label(gfx, 'callLater\n120 steps', me.x, 130) },
});

const slimes = [WithAlarm, WithEvent, WithStream];
const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: slimes.map((object, i) => ({ object, x: 70 + i * 90, y: 105, xScale: 2, yScale: 2 })),
});

export default {
  title: 'Alarms and callLater',
  about: 'Three ways to do something later. All count game steps, never the wall clock.',
  controls: { Space: 'snooze the alarm' },
  create: () => createGame({ sprites, objects: [...slimes, Puff], rooms: [room], input: { snooze: 'Space' } }),
} satisfies Story;
