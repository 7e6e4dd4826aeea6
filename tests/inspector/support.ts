import { createGame, defineObject } from 'tickstage';
import { mountInspector } from 'tickstage/inspector';
import { expect, vi } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { createMachine } from 'xstate';
import { box, handFrames, show } from '../browser/support.js';

export const Guard = defineObject({
  name: 'guard',
  mask: { x: -10, y: -10, width: 20, height: 20 },
  vars: { health: 3, bag: { coins: [1, 2] } },
  machine: createMachine({
    initial: 'asleep',
    states: {
      asleep: { on: { 'tag.noise': 'awake' } },
      awake: {
        type: 'parallel',
        on: { hit: { actions: 'hurt' } },
        states: {
          legs: {
            initial: 'standing',
            states: { standing: { after: { '30 steps': 'walking' } }, walking: { after: { 500: 'standing' } } },
          },
          mood: { initial: 'calm', states: { calm: { always: { guard: 'isHurt', target: 'cross' } }, cross: {} } },
        },
      },
    },
  }),
  actions: { hurt: (me) => void me.vars.health-- },
  guards: { isHurt: (me) => me.vars.health < 3 },
  during: {
    'awake.legs.walking': {
      step: (me) => {
        me.x += me.game.random.float();
      },
    },
  },
  on: { draw: (me, gfx) => gfx.circle(me.x, me.y, 8, { color: 0x4488ff }) },
});

export const Walker = defineObject({
  name: 'walker',
  mask: { radius: 6 },
  on: {
    step: (me) => {
      me.x += me.game.input.axis('right');
    },
  },
});

export function yard(objects: any[] = [], options = {}) {
  const instances = [
    { object: Guard, x: 100, y: 100 },
    { object: Walker, x: 200, y: 50 },
  ];
  const game = createGame({
    objects: [Guard, Walker, ...objects],
    rooms: [{ name: 'yard', instances }],
    input: { right: 'ArrowRight' },
    width: 320,
    height: 200,
    ...options,
  });
  game.start();
  return game as any;
}

export const panelBox = (width = 560) => box(`left:660px;width:${width}px;height:700px`);

/** A game on hand-run frames, with an inspector beside it. */
export async function inspected(game = yard(), options = {}, mountOptions = {}) {
  const frame = handFrames();
  const view = await show(game, { run: true, ...mountOptions });
  const inspector = mountInspector(view, 'parent' in options ? options : { parent: panelBox(), ...options });
  let frames = 0;
  frame(0);
  /** Runs frames of a sixtieth of a second. */
  const pass = (count) => {
    for (let i = 0; i < count; i++) frame((++frames * 1000) / 60);
  };
  return { game, view, inspector, pass };
}

export const root = () => document.querySelector('.tickstage-inspector')!.shadowRoot!;
export const find = (selector) => root().querySelector(selector);
export const texts = (selector) => [...root().querySelectorAll(selector)].map((each) => each.textContent.trim());
export const rows = (name) =>
  [...root().querySelectorAll<HTMLTableRowElement>(`table[aria-label="${name}"] tbody tr`)].map(({ cells }) =>
    [...cells].map((cell) => cell.textContent.trim()),
  );
export const card = (name) => texts(`[aria-label="${name}"] li`);
export const lit = () => [...root().querySelectorAll<SVGElement>('.leaf.active')].map((each) => each.dataset.state);
export const press = (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).click();
export const turnTo = (name) => page.getByRole('tab', { name }).click();
/** The panel catches up on a timer of its own. */
export const soon = (read) => expect.poll(read, { timeout: 60_000 });

export const overlay = () => document.querySelector<HTMLCanvasElement>('.tickstage-inspector-overlay')!;
export const clickGame = (x, y) => userEvent.click(overlay(), { position: { x, y } });

export function scrub(step) {
  const slider = find('[type=range]');
  slider.dispatchEvent(new PointerEvent('pointerdown'));
  slider.value = step;
  slider.dispatchEvent(new Event('input'));
}

/** The text of the file that Export offers. */
export async function exported() {
  const made = vi.spyOn(URL, 'createObjectURL');
  const offered = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  await press(/^Export/);
  expect((offered.mock.contexts[0] as HTMLAnchorElement).download).toMatch(/^recording-\d+\.json$/);
  const blob = made.mock.calls[0][0] as Blob;
  vi.restoreAllMocks();
  return blob.text();
}

export function drop(text, target = find('.panel')) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], 'dropped.json'));
  return target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}
