// Reads and writes the storage of the origin that it runs at. The page around it is empty, and ours.
import { decode, encode, isJson } from "./stored_values.js";

/**
 * @typedef {{keyPath?: string, keyPathArray?: string[]}} Keyed
 * @typedef {Keyed & {name: string, unique: boolean, multiEntry: boolean}} SavedIndex
 * @typedef {Keyed & {name: string, autoIncrement: boolean, indexes: SavedIndex[], records: any[]}} SavedStore
 * @typedef {{name: string, version: number, stores: SavedStore[]}} SavedDatabase
 */

/** For the databases of one origin together. Larger ones are caches, not logins. */
const MOST_CHARACTERS = 8 * 2 ** 20;
/** The reader of the file takes no deeper JSON than twice this. */
const MOST_LEVELS = 100;

/** @type {(value: unknown, levels: number) => boolean} */
const nestsDeeper = (value, levels) =>
  value instanceof Object && (levels === 0 || Object.values(value).some((part) => nestsDeeper(part, levels - 1)));

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBObjectStore | IDBIndex} owner */
function savedKeyPath({ keyPath }) {
  return Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };
}

/** @type {(field: string, value: unknown) => object} */
const savedField = (field, value) => (isJson(value) ? { [field]: value } : { [`${field}Encoded`]: encode(value) });

/** @type {(field: string, record: any) => any} */
const restoredField = (field, record) => (field in record ? record[field] : decode(record[`${field}Encoded`]));

/**
 * @param {IDBObjectStore} store
 * @param {{room: number, gaps: Set<string>}} tally
 * @returns {Promise<SavedStore>}
 */
async function collectStore(store, tally) {
  const indexes = Array.from(store.indexNames, (name) => {
    const index = store.index(name);
    return { name, ...savedKeyPath(index), multiEntry: index.multiEntry, unique: index.unique };
  });
  const records = [];
  const request = store.openCursor();
  for (let cursor; tally.room >= 0 && (cursor = await resultOf(request)); cursor.continue()) {
    try {
      const record = {
        ...(store.keyPath === null && savedField("key", cursor.key)),
        ...savedField("value", cursor.value),
      };
      if (nestsDeeper(record, MOST_LEVELS)) throw new RangeError();
      tally.room -= JSON.stringify(record).length;
      records.push(record);
    } catch (error) {
      tally.gaps.add(`the IndexedDB records that ${error instanceof TypeError ? error.message : "nest too deep"}`);
    }
  }
  return { name: store.name, autoIncrement: store.autoIncrement, ...savedKeyPath(store), indexes, records };
}

/**
 * @param {string} name
 * @param {{room: number, gaps: Set<string>}} tally
 * @returns {Promise<SavedDatabase>}
 */
async function collectDatabase(name, tally) {
  const database = await resultOf(indexedDB.open(name));
  const stores = [];
  try {
    for (const store of database.objectStoreNames) {
      stores.push(await collectStore(database.transaction(store).objectStore(store), tally));
    }
  } finally {
    database.close();
  }
  return { name, version: database.version, stores };
}

/** @param {SavedDatabase} saved */
async function restoreDatabase({ name, version, stores }) {
  await resultOf(indexedDB.deleteDatabase(name));
  const opening = indexedDB.open(name, version);
  // All in the transaction that makes the database, so that a fault leaves none of it.
  opening.onupgradeneeded = () => {
    for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
      const store = opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
      for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
      for (const record of records) store.add(restoredField("value", record), restoredField("key", record));
    }
  };
  (await resultOf(opening)).close();
}

/** @type {(storage: Storage) => (string | null)[][]} */
const itemsOf = (storage) =>
  Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? "").map((name) => [name, storage.getItem(name)]);

export default {
  async collect() {
    const databases = [];
    const gaps = new Set();
    let room = MOST_CHARACTERS;
    for (const { name = "" } of await indexedDB.databases()) {
      const tally = { room, gaps };
      const database = await collectDatabase(name, tally);
      if (tally.room < 0) {
        gaps.add("an IndexedDB database that is too large");
      } else {
        databases.push(database);
        room = tally.room;
      }
    }
    return { local: itemsOf(localStorage), databases, gaps: [...gaps] };
  },

  /** @param {{local: [string, string][], session: [string, string][], databases: SavedDatabase[]}} content */
  async restore({ local, session, databases }) {
    for (const [name, value] of local) localStorage.setItem(name, value);
    for (const [name, value] of session) sessionStorage.setItem(name, value);
    for (const database of databases) await restoreDatabase(database);
  },
};
