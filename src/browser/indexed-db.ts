import { text } from '../base/checks.js';
import { messageOf, TickstageError } from '../base/errors.js';
import type { SaveStorage } from '../drivers/storage.js';

const STORE = 'records';

function open(name: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Storage for `createSaveSlots` that outlives the page. Games on one site need different names. */
export function indexedDbStorage(name: string): SaveStorage {
  text(name, 'The name of indexedDbStorage');
  const transact = async <T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest): Promise<T> => {
    const database = await open(name).catch((cause) => {
      const isBlocked = cause?.name === 'SecurityError';
      const why = isBlocked ? 'This browser blocks storage for this page' : "The browser's storage could not be opened";
      const fix = isBlocked
        ? 'Allow site data for it, or open it in a tab of its own'
        : 'Reload the page, or free some space';
      throw new TickstageError(`${why} (${messageOf(cause)}). ${fix}`, { cause });
    });
    return new Promise<T>((resolve, reject) => {
      // A write counts only once it is on disk: a full quota fails the transaction after its request has succeeded.
      const transaction = database.transaction(STORE, mode, { durability: 'strict' });
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error('the write was interrupted'));
    }).finally(() => database.close());
  };
  return {
    get: (key) => transact('readonly', (store) => store.get(key)),
    set: (key, value) => transact('readwrite', (store) => store.put(value, key)),
    delete: (key) => transact('readwrite', (store) => store.delete(key)),
    keys: () => transact('readonly', (store) => store.getAllKeys()),
  };
}
