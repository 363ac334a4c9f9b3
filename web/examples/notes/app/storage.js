/**
 * @typedef {object} Note
 * @property {string} id In decimal. A JavaScript number would round it.
 * @property {string} text
 * @property {"waiting" | "synced" | "refused"} state
 * @property {string} [refusal] The server's reason.
 */

/**
 * @typedef {object} Device
 * @property {string} secret Proves to the server which node is ours.
 * @property {string} idStore Names Flakelab's store, which keeps that node. A new secret needs a new store.
 */

const VERSION = 1;

/** Tells every tab, this one included, that something was stored. */
const changes = new BroadcastChannel("notes");

/** @param {() => void} listener */
export function onChange(listener) {
  new BroadcastChannel(changes.name).onmessage = listener;
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("notes", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("notes", { keyPath: "id" });
      request.result.createObjectStore("device");
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => {
      const isNewer = request.error?.name === "VersionError";
      reject(
        isNewer
          ? new Error("A newer version of this app stored these notes. Close its tabs and open it again.")
          : request.error,
      );
    };
  });
}

/**
 * Runs one transaction, and resolves once it is on disk.
 * @param {"notes" | "device"} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => unknown} work A request that it returns gives the result.
 * @returns {Promise<any>}
 */
async function transact(name, mode, work) {
  database ??= openDatabase();
  const transaction = (await database).transaction(name, mode, { durability: "strict" });
  const request = work(transaction.objectStore(name));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  if (mode === "readwrite") changes.postMessage(name);
  return request instanceof IDBRequest ? request.result : undefined;
}

/**
 * Adds a record unless its key is taken.
 * @param {IDBObjectStore} store
 * @param {unknown} record
 * @param {string} [key]
 */
function addIfAbsent(store, record, key) {
  const request = store.add(record, key);
  request.onerror = (event) => request.error?.name === "ConstraintError" && event.preventDefault();
}

/**
 * This device's identity. It is stored before the server hears of it, so a registration whose answer is lost
 * can be repeated, and tabs that start together agree on it.
 * @returns {Promise<Device>}
 */
export function thisDevice() {
  return transact("device", "readwrite", (store) => {
    addIfAbsent(store, { secret: randomHex(32), idStore: `notes-${randomHex(4)}` }, "this");
    return store.get("this");
  });
}

export const forgetDevice = () => transact("device", "readwrite", (store) => store.clear());

/** @returns {Promise<Note[]>} Newest first: IDs sort by time. */
export async function allNotes() {
  /** @type {Note[]} */
  const notes = await transact("notes", "readonly", (store) => store.getAll());
  return notes.sort((a, b) => Number(BigInt(b.id) - BigInt(a.id)));
}

/**
 * @param {Note} note
 * @param {string} [replacedId]
 */
export function addNote(note, replacedId) {
  return transact("notes", "readwrite", (store) => {
    store.add(note);
    if (replacedId) store.delete(replacedId);
  });
}

/** @param {Note} note */
export const updateNote = (note) => transact("notes", "readwrite", (store) => store.put(note));

/** @param {Note[]} notes */
export function addMissingNotes(notes) {
  return transact("notes", "readwrite", (store) => {
    for (const note of notes) addIfAbsent(store, note);
  });
}

/** @param {number} bytes */
function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, "0")).join("");
}
