import { createGame, defineObject, type Game } from 'tickstage';
import type { View } from 'tickstage/browser';
import { createMachine } from 'xstate';
import { sprites } from './assets/sprites.js';
import { meadow } from './shared/scenery.js';
import type { Story } from './story.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const [AT_FIRST, AT_MOST] = [500, 100_000];
/** So that the page answers while the crowd grows. */
const BIRTHS_PER_STEP = 2000;

const Slime = defineObject({
  name: 'slime',
  machine: createMachine({
    initial: 'hopping',
    states: {
      hopping: { entry: 'setOff', after: { awhile: 'resting' } },
      resting: { entry: 'halt', after: { awhile: 'hopping' } },
    },
  }),
  delays: { awhile: (me) => me.game.random.int(500, 2500) },
  actions: {
    setOff(me) {
      me.moveTowards(me.game.random.float(WIDTH), me.game.random.float(HEIGHT), 1);
      me.sprite = 'slime-gold';
    },
    halt(me) {
      me.speed = 0;
      me.sprite = 'slime-blue';
    },
  },
});

const Keeper = defineObject({
  name: 'keeper',
  vars: { wanted: AT_FIRST },
  on: {
    want: (me, { count }) => (me.vars.wanted = count),
    step({ game, vars }) {
      const missing = vars.wanted - game.count(Slime);
      if (missing < 0) for (const slime of game.all(Slime).slice(vars.wanted)) slime.destroy();
      for (let i = 0; i < Math.min(missing, BIRTHS_PER_STEP); i++)
        game.spawn(Slime, { x: game.random.float(WIDTH), y: game.random.float(HEIGHT) });
    },
  },
});

function attach(game: Game, view: View): () => void {
  const bar = view.overlay.appendChild(document.createElement('div'));
  bar.style.cssText =
    'position:absolute;inset:auto 0 0;display:flex;gap:1em;padding:.5em 1em;font:600 44px system-ui;color:#fff;background:#000c';
  const slider = Object.assign(document.createElement('input'), { type: 'range', min: 0, max: AT_MOST, step: 500 });
  const readout = document.createElement('span');
  Object.assign(slider, { ariaLabel: 'Number of slimes', value: AT_FIRST });
  slider.style.cssText = 'flex:1;zoom:4;min-width:0';
  readout.style.cssText = 'width:20em;font-variant-numeric:tabular-nums';
  slider.oninput = () => game.first(Keeper)?.send({ type: 'want', count: slider.valueAsNumber });
  bar.append(slider, readout);

  let [began, milliseconds] = [0, 0];
  const timing = game.phase$('prepare').subscribe(() => (began = performance.now()));
  timing.add(
    game.phase$('drawGuiEnd').subscribe(() => {
      milliseconds += (performance.now() - began - milliseconds) / 10;
      readout.textContent = `${game.count(Slime).toLocaleString('en')} statecharts, ${milliseconds.toFixed(1)} ms a step`;
    }),
  );
  return () => timing.unsubscribe();
}

const room = { ...meadow, name: 'field', width: WIDTH, height: HEIGHT, instances: [{ object: Keeper }] };

export default {
  title: 'A crowd',
  about: 'Every slime is an XState actor on “after” timers: gold while it hops, blue while it rests. Drag the slider.',
  create: () => createGame({ sprites, objects: [Keeper, Slime], rooms: [room] }),
  attach,
} satisfies Story;
