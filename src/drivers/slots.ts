import * as v from 'valibot';
import type { Game } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import { text } from '../base/checks.js';
import { formatPath } from '../base/data.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { coreOf } from '../core/core.js';
import { decode } from '../state/decode.js';
import { encode, Unsavable } from '../state/encode.js';
import { reading, seal, unseal } from '../state/envelope.js';
import { Count, checked } from '../state/schema.js';
import { Progress } from './progress.js';
import { guardSaving } from './save-guard.js';
import { memoryStorage, type SaveStorage } from './storage.js';

/** What `slots.list` tells of a slot. */
export interface SlotInfo<Meta = Untyped> {
  readonly name: string;
  /** Undefined for a damaged slot. */
  readonly step: number | undefined;
  readonly meta: Meta | undefined;
  /** Why a damaged slot cannot be read. */
  readonly error?: Error;
}

/** Named saves. Calls act between steps and in order. A write that a replayed step asks for does nothing and gives false. */
export interface SaveSlots<Meta = Untyped> {
  /** `meta` is plain data for a menu, such as a chapter's name and the date. */
  save(name: string, meta?: Meta): Promise<boolean>;
  load(name: string): Promise<void>;
  /** Sorted by name. */
  list(): Promise<SlotInfo<Meta>[]>;
  delete(name: string): Promise<boolean>;
  /** Plain data that outlives saves, such as settings and the lines already read. */
  readonly profile: {
    get<Value = Untyped>(key: string): Promise<Value | undefined>;
    set(key: string, value: unknown): Promise<boolean>;
  };
}

const SLOT = 'slot:';
const PROFILE = 'profile:';
const Header = v.object({ step: Count, value: v.unknown() });

/** Save slots for a game, in memory unless `storage` says otherwise. */
export function createSaveSlots<Meta = Untyped>(game: Game, storage: SaveStorage = memoryStorage()): SaveSlots<Meta> {
  const core = coreOf(game);
  const progress = new Progress(core);
  guardSaving(core);
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => Promise<T>): Promise<T> => {
    const result = last.then(work);
    last = Promise.allSettled([result]);
    return result;
  };

  /** A record is one line that `list` can read by itself, then for a slot the save. */
  const header = (value: unknown): string => {
    try {
      return seal('slot', { gameVersion: core.version, ...encode({ step: game.stepCount, value }, () => undefined) });
    } catch (error) {
      if (!(error instanceof Unsavable)) throw error;
      throw new TickstageError(`Cannot store ${formatPath(error.path)}: it is ${error.message}, not plain data.`);
    }
  };
  const readHeader = (record: string): v.InferOutput<typeof Header> =>
    reading('slot', () => checked(Header, decode(unseal('slot', record.split('\n', 1)[0])).data, ''));

  let loadsWaiting = 0;

  /** `make` runs as soon as the step, and any load that was asked for earlier, is over. */
  const write = async (key: string, what: string, make: () => string | null): Promise<boolean> => {
    // What answers a replayed step was written when that step was first played.
    if (core.replaying && (!core.runtime.inputGate.outside || core.stepper.notifying)) return false;
    const made = loadsWaiting > 0 ? undefined : progress.soon(make);
    // Its failure is reported when its turn comes, and must not count as unhandled until then.
    made?.catch(() => {});
    return inTurn(async () => {
      const record = made ? await made : make();
      // A trial, so that a slot never holds what cannot be loaded.
      if (record !== null && key.startsWith(SLOT)) core.saves.check(saveIn(record));
      return store(storage, key, record, what);
    });
  };

  const keyOf = (name: string): string => SLOT + text(name, 'The name of a slot');
  return {
    save: async (name, meta) => write(keyOf(name), `slot "${name}"`, () => `${header(meta)}\n${progress.save()}`),
    delete: async (name) => write(keyOf(name), `slot "${name}"`, () => null),
    load(name) {
      loadsWaiting++;
      return inTurn(async () => {
        const record = await storage.get(keyOf(name));
        if (record === undefined) throw new TickstageError(`There is no save in slot "${name}".`);
        game.load(saveIn(record));
      }).finally(() => loadsWaiting--);
    },
    list: () =>
      inTurn(async () => {
        const names = (await storage.keys()).flatMap((key) => (key.startsWith(SLOT) ? key.slice(SLOT.length) : []));
        const describe = async (name: string): Promise<SlotInfo<Meta>> => {
          const record = (await storage.get(SLOT + name)) ?? '';
          try {
            const { step, value } = readHeader(record);
            return { name, step, meta: value as Meta };
          } catch (error) {
            return { name, step: undefined, meta: undefined, error: error as Error };
          }
        };
        return Promise.all(names.sort().map(describe));
      }),
    profile: {
      get: (key) =>
        inTurn(async () => {
          const record = await storage.get(PROFILE + key);
          return record === undefined ? undefined : (readHeader(record).value as Untyped);
        }),
      set: (key, value) => write(PROFILE + key, `"${key}" of the profile`, () => header(value)),
    },
  };
}

function saveIn(record: string): string {
  return record.slice(record.indexOf('\n') + 1);
}

async function store(storage: SaveStorage, key: string, record: string | null, what: string): Promise<true> {
  try {
    await (record === null ? storage.delete(key) : storage.set(key, record));
    return true;
  } catch (cause) {
    const why = (cause as Error)?.name === 'QuotaExceededError' ? 'the storage quota is full' : messageOf(cause);
    throw new TickstageError(`Could not write ${what}: ${why}. What it held before is unchanged.`, { cause });
  }
}
