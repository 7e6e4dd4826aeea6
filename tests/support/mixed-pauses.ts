import { defineObject } from 'tickstage';

/** A menu of the game's own: it is on the screen, and pauses by its own name until its alarm closes it. */
export const Popup = defineObject({
  name: 'popup',
  sprite: 'blink',
  screenSpace: true,
  runsWhilePaused: true,
  on: {
    create(me) {
      me.game.pause(`popup${me.id}`);
      me.setAlarm('close', 1 + (me.id % 3));
    },
    'alarm.close': (me) => me.destroy(),
    cleanUp: (me) => me.game.resume(`popup${me.id}`),
  },
});

export const PAUSE_DEEDS = {
  popUp: (me, n) => n > 7 && me.game.all(Popup).length < 2 && me.game.spawn(Popup, { x: n }),
};
