import type { Devices } from './devices.js';

/** In the order of the Gamepad API's standard mapping. */
const BUTTONS = [
  ...['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT'],
  ...['Select', 'Start', 'LeftStick', 'RightStick', 'Up', 'Down', 'Left', 'Right'],
];
const STICKS = ['LeftStick', 'RightStick'];
/** A stick at rest is never quite in the middle. */
const DEAD_ZONE = 0.2;
/** Coarse enough that a trembling stick does not fill a recording. */
const LEVELS = 64;
const FACE_BUTTONS = 4;

function valuesOf(buttons: readonly GamepadButton[], axes: readonly number[]): [name: string, value: number][] {
  const sticks = STICKS.flatMap((stick, index): [string, number][] => {
    const [x = 0, y = 0] = axes.slice(index * 2);
    const tilt = Math.hypot(x, y);
    const gain = tilt > DEAD_ZONE ? (Math.min(tilt, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt : 0;
    const ways = { Left: -x, Right: x, Up: -y, Down: y };
    return Object.entries(ways).map(([way, value]) => [stick + way, Math.max(0, value * gain)]);
  });
  const pressed = BUTTONS.map((name, i): [string, number] => [
    name,
    buttons[i]?.value || Number(buttons[i]?.pressed ?? 0),
  ]);
  return [...pressed, ...sticks];
}

function connectedPads(): Gamepad[] {
  try {
    // A hidden page gets no new values, and an insecure one may have no such method.
    const pads = document.hidden ? [] : (navigator.getGamepads?.() ?? []);
    return [...pads].filter((pad): pad is Gamepad => pad !== null && pad.connected !== false);
  } catch (error) {
    // A permissions policy forbids gamepads.
    if ((error as Error).name === 'SecurityError') return [];
    throw error;
  }
}

/** Gamepads send no events, so call the result in each frame. `PadA` is any pad's A button, `Pad2A` the second's. */
export function gamepadPoller(devices: Devices): () => void {
  /** By index, the id of each unmapped pad whose first two axes were seen centred, and so are a stick and not pedals. */
  const withStick = new Map<number, string>();

  /** Without a mapping only the order of importance is promised: the main buttons and axes come first. */
  const read = ({ mapping, buttons, axes, index, id }: Gamepad): [string, number][] => {
    if (mapping !== '') return valuesOf(buttons, axes);
    const stick = axes.slice(0, 2);
    if (Math.hypot(...stick) <= DEAD_ZONE) withStick.set(index, `${id}`);
    return valuesOf(buttons.slice(0, FACE_BUTTONS), withStick.get(index) === `${id}` ? stick : []);
  };

  return () => {
    const values = new Map<string, number>();
    const pads = connectedPads();
    for (const pad of pads) {
      for (const [name, value] of read(pad)) {
        values.set(`Pad${name}`, Math.max(value, values.get(`Pad${name}`) ?? 0));
        values.set(`Pad${pad.index + 1}${name}`, value);
      }
    }
    devices.releaseAll((code) => code.startsWith('Pad') && !values.has(code));
    if (!document.hidden) devices.seats.keepPads(pads.map(({ index }) => index + 1));
    for (const [code, value] of values) devices.set(code, Math.round(value * LEVELS) / LEVELS);
  };
}
