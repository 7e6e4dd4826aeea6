import type { Untyped } from '../api/game-types.js';
import type { InputState } from '../features/input/index.js';
import { storyParts } from '../ink/story-parts.js';
import { DataHash } from '../state/hash.js';
import type { Harness } from './harness.js';
import { inkStateOf } from './stories.js';

/** Replaces a member of one object until the returned code is called. */
function shadow(target: object, name: string, descriptor: PropertyDescriptor): () => void {
  Object.defineProperty(target, name, { ...descriptor, configurable: true });
  return () => Reflect.deleteProperty(target, name);
}

/**
 * Tells worlds apart by all that rules can read, except for the time. It watches the rules while it lives, and
 * gives up `isSound` as soon as they read what it leaves out.
 */
export class Fingerprinter {
  isSound = true;
  /** Presses older than this many steps are all alike. */
  private readonly memory: number;
  private readonly pointerReads: number;
  private readonly ends: (() => void)[];

  constructor(private readonly harness: Harness) {
    const { game, world, controls } = harness;
    const { clock, runtime } = world;
    const { deliver } = runtime.dispatcher;
    const read = <T>(value: T): T => {
      this.isSound &&= clock.drawing;
      return value;
    };
    this.memory = controls.pressMemory;
    this.pointerReads = controls.pointerReads;
    // Only the middle of each target is clicked, which is not every place if a handler asks where.
    const watched = ({ type, x, y }: Untyped): Untyped => ({
      type,
      get x() {
        return read(x);
      },
      get y() {
        return read(y);
      },
    });
    this.ends = [
      shadow(game, 'stepCount', { get: () => read(clock.stepCount) }),
      shadow(runtime.dispatcher, 'deliver', {
        value: (me: Untyped, event: Untyped, ...rest: boolean[]) =>
          deliver.call(runtime.dispatcher, me, event.type.startsWith('pointer.') ? watched(event) : event, ...rest),
      }),
    ];
  }

  take(): string {
    const { world, controls, effects } = this.harness;
    const { data, refer } = world.saves.capture('hash');
    const { byId } = world.runtime.population;
    const instances = data.instances.map((saved) => {
      const me: Untyped = byId.get(saved.id);
      if (storyParts.has(me.object)) return { ...saved, vars: [inkStateOf(me), me.vars.status, me.vars.wait] };
      // Operators keep state that no capture shows.
      if (me.streams) this.isSound = false;
      return saved;
    });
    if (effects.length > 0 || controls.pointerReads > this.pointerReads || controls.pressMemory > this.memory)
      this.isSound = false;
    const rooms: Untyped = data.rooms;
    const timeless = {
      ...data,
      instances,
      nextId: 0,
      // A room's ticks move only its backgrounds and the frames of its tiles.
      rooms: {
        ...rooms,
        current: { ...rooms.current, ticks: 0 },
        waiting: rooms.waiting.map((room: object) => ({ ...room, ticks: 0 })),
      },
      clock: { ...(data.clock as object), step: 0 },
      time: { ...(data.time as object), schedulerTicks: 0 },
    } as Untyped;
    for (const input of world.inputs) {
      const key = `input${input.player || ''}`;
      timeless[key] = [timeless[key].hovered, this.timeless(input)];
    }
    // What instances have yet to hear. The world's own hash leaves it out.
    for (const [key, part] of world.parts) if (key.startsWith('missed')) timeless[key] = part.capture();
    return new DataHash(refer).of(timeless).hex;
  }

  stop(): void {
    for (const end of this.ends) end();
  }

  private timeless({ actions, queue, latchedPointer, joined }: InputState): unknown {
    const states = [...actions.values()].map(({ value, age }) => (age + 1 < this.memory ? [value, age] : value));
    return [states, joined, queue, latchedPointer.over && latchedPointer];
  }
}
