import type { Devices } from './devices.js';

/** In the order of the Gamepad API's standard mapping. */
const BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'Select',
  'Start',
  'LeftStick',
  'RightStick',
  'Up',
  'Down',
  'Left',
  'Right',
];
const STICKS = ['LeftStick', 'RightStick'];
/** A stick at rest is never quite in the middle. */
const DEAD_ZONE = 0.2;
/** Coarse enough that a trembling stick does not fill a recording. */
const LEVELS = 64;

function valuesOf({ buttons, axes }: Gamepad): [name: string, value: number][] {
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

/** Gamepads send no events. `PadA` is any pad's A button, and `Pad2A` the second pad's alone. */
export function pollGamepads(devices: Devices): void {
  const values = new Map<string, number>();
  for (const pad of navigator.getGamepads?.() ?? []) {
    for (const [name, value] of pad ? valuesOf(pad) : []) {
      values.set(`Pad${name}`, Math.max(value, values.get(`Pad${name}`) ?? 0));
      values.set(`Pad${(pad?.index ?? 0) + 1}${name}`, value);
    }
  }
  devices.releaseAll((code) => code.startsWith('Pad') && !values.has(code));
  for (const [code, value] of values) devices.set(code, Math.round(value * LEVELS) / LEVELS);
}
