import type { Untyped } from '../api/game-types.js';
import { getOrMake } from '../base/collections.js';
import type { InputState } from '../features/input/index.js';
import { storyParts } from '../ink/story-parts.js';
import { DataHash, Mark } from '../state/hash.js';
import { isData, type Refer } from '../state/values.js';
import type { Harness } from './harness.js';
import { inkStateOf } from './stories.js';

/** A capture's own records lie no deeper. Below them data may be shared, or form cycles. */
const DEPTH_OF_RECORDS = 4;

/** Replaces a member of one object until the returned code is called. */
function shadow(target: object, name: string, descriptor: PropertyDescriptor): () => void {
  Object.defineProperty(target, name, { ...descriptor, configurable: true });
  return () => Reflect.deleteProperty(target, name);
}

/** A proof hashes the world after each step. Unlike the game's hash, this one is in no file, so it can take short cuts. */
class QuickHash extends DataHash {
  constructor(
    private readonly referTo: Refer,
    /** A number for each text of the records, such as their keys. */
    private readonly numbers: Map<string, number>,
  ) {
    super(referTo);
  }

  protected override add(value: Untyped, depth: number): void {
    if (typeof value === 'boolean') this.word(value ? -1 : -2);
    else if (typeof value === 'number' && Object.is(value, value | 0)) {
      this.word(-3);
      this.word(value);
    } else if (typeof value !== 'object' || value === null || depth > DEPTH_OF_RECORDS) super.add(value, depth);
    else if (Array.isArray(value)) {
      this.word(Mark.list);
      this.word(value.length);
      for (const item of value) this.add(item, depth + 1);
    } else if (value.constructor === Object && isData(value, this.referTo)) {
      this.word(Mark.fields);
      for (const key in value) {
        this.word(this.numbers.get(key) ?? getOrMake(this.numbers, key, () => this.numbers.size));
        this.add(value[key], depth + 1);
      }
      this.word(-4);
    } else super.add(value, depth);
  }
}

/** Tells worlds apart by all that rules can read, except for the time. It gives up `isSound` once they read more. */
export class Fingerprinter {
  isSound = true;
  /** Presses older than this many steps are all alike. */
  private readonly memory: number;
  private readonly pointerReads: number;
  private readonly numbers = new Map<string, number>();

  constructor(private readonly harness: Harness) {
    this.memory = harness.controls.pressMemory;
    this.pointerReads = harness.controls.pointerReads;
  }

  /** Watches what the rules read, until the returned code is called. */
  watch(): () => void {
    const { game, world } = this.harness;
    const { clock, runtime } = world;
    const { deliver } = runtime.dispatcher;
    const read = <T>(value: T): T => {
      this.isSound &&= clock.drawing;
      return value;
    };
    // Only the middle of each target is clicked, which is not every place if a handler asks where.
    const watched = ({ type, x, y, player }: Untyped): Untyped => ({
      type,
      player,
      get x() {
        return read(x);
      },
      get y() {
        return read(y);
      },
    });
    const ends = [
      shadow(game, 'stepCount', { get: () => read(clock.stepCount) }),
      shadow(runtime.dispatcher, 'deliver', {
        value: (me: Untyped, event: Untyped, ...rest: boolean[]) =>
          deliver.call(runtime.dispatcher, me, event.type.startsWith('pointer.') ? watched(event) : event, ...rest),
      }),
    ];
    return () => {
      for (const end of ends) end();
    };
  }

  take(): string {
    const { world, controls, effects } = this.harness;
    if (effects.length > 0 || controls.pointerReads > this.pointerReads || controls.pressMemory > this.memory)
      this.isSound = false;
    const { data, refer }: Untyped = world.saves.capture('hash');
    // The records that are changed here are the capture's own, and none of the game's.
    for (const saved of data.instances) {
      const me: Untyped = world.runtime.population.byId.get(saved.id);
      if (storyParts.has(me.object)) saved.vars = [inkStateOf(me), me.vars.status, me.vars.wait];
      // Operators keep state that no capture shows.
      else if (me.streams) this.isSound = false;
    }
    data.nextId = data.clock.step = data.time.schedulerTicks = 0;
    // A room's ticks move only its backgrounds and the frames of its tiles.
    for (const room of [data.rooms.current, ...data.rooms.waiting]) room.ticks = 0;
    for (const input of world.inputs) {
      const key = `input${input.player || ''}`;
      data[key] = [data[key].hovered, this.timeless(input)];
    }
    // What instances have yet to hear. The world's own hash leaves it out.
    data.missed = [];
    for (const [key, part] of world.parts) if (key.startsWith('missed')) data.missed.push(part.capture());
    const { high, low } = new QuickHash(refer, this.numbers).of(data);
    return `${high} ${low}`;
  }

  private timeless({ actions, queue, latchedPointer, joined }: InputState): unknown {
    const all: unknown[] = [joined, queue, latchedPointer.over && latchedPointer];
    for (const { value, age } of actions.values()) all.push(age + 1 < this.memory ? [value, age] : value);
    return all;
  }
}
