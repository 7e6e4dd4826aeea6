import { Definition } from '../actors/definition.js';
import { isPlainObject } from '../base/data.js';
import { GameInstance } from '../game/instance/instance.js';
import type { Capture } from '../game/saving/capture.js';
import type { World } from '../game/world.js';
import { type Decoded, decode } from '../save/decode.js';
import { encode } from '../save/encode.js';
import { link } from '../save/link.js';
import { builtinOf, type Refer, Reference } from '../save/values.js';

const AS_IT_IS = 'asItIs';

/** A save that never leaves the page, so what no file could hold goes along as it is: a function, an element. */
export class Luggage {
  readonly unpacked: object[] = [];
  private readonly text: string;

  constructor({ data, refer }: Capture, next: World) {
    const staying = new Set(data.instances.map(({ id }) => id));
    const isLeftBehind = (value: object): boolean =>
      value instanceof GameInstance
        ? !staying.has(value.id)
        : value instanceof Definition && !next.runtime.kinds.objects.includes(value.name);
    const lenient: Refer = (value) => {
      const reference = isLeftBehind(value) ? undefined : refer(value);
      if (reference || isPlainObject(value) || builtinOf(value)) return reference;
      return new Reference(AS_IT_IS, this.unpacked.push(value) - 1);
    };
    this.text = JSON.stringify(encode(data, Object.assign(lenient, { plain: refer.plain })));
  }

  /** A new copy each time, for a load uses it up. */
  open(): Decoded {
    const decoded = decode(JSON.parse(this.text));
    link(decoded.holders, (each) => (each.type === AS_IT_IS ? this.unpacked[each.payload as number] : each));
    return decoded;
  }
}
