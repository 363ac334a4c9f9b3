import { load, open } from "./client/index.js";
import { addNote, allNotes, forgetDevice, onChange, thisDevice } from "./storage.js";
import { register, SyncError, sync } from "./sync.js";
import { find, showDevice, showNotes, showStatus } from "./view.js";

const SYNC_INTERVAL_MS = 5000;
const MAX_NOTE_BYTES = 4096;

const draft = /** @type {HTMLTextAreaElement} */ (find("textarea"));

/** @type {import("./storage.js").Device} */
let device;
/** @type {Awaited<ReturnType<typeof open>> | undefined} */
let ids;
/** @type {string | undefined} The refused note that the draft will replace, under a new ID. */
let editedId;
let syncing = Promise.resolve();
let isSyncQueued = false;

async function start() {
  const flake = await load();
  device = await thisDevice();
  const draw = async () => showNotes(await allNotes(), flake);
  onChange(draw);
  await draw();

  syncSoon();
  addEventListener("online", syncSoon);
  setInterval(syncSoon, SYNC_INTERVAL_MS);
  // Without a service worker (plain http, off this machine) all works but opening the page offline.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

async function connect() {
  if (!ids) {
    // Flakelab calls register on a device's first start only. After that, IDs need no network.
    ids = await open({ store: device.idStore, node: () => register(device) });
    showDevice(ids.node);
  }
  await sync(device);
}

/** Syncs now, or once more when the sync under way has ended. */
function syncSoon() {
  if (isSyncQueued) return;
  isSyncQueued = true;
  syncing = syncing.then(() => {
    isSyncQueued = false;
    return connect().then(() => showStatus("synced"), showFailure);
  });
}

/** @param {Error} error */
function showFailure(error) {
  // open() wraps what register throws.
  const reason = error.cause instanceof SyncError ? error.cause : error;
  if (reason instanceof SyncError && reason.code === "offline") showStatus(ids ? "offline" : "unregistered");
  else showStatus("failed", reason);
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the note is stored.
 */
async function write(text) {
  try {
    if (!ids) throw new Error("This device has no node yet.");
    const bytes = new Blob([text]).size;
    if (bytes > MAX_NOTE_BYTES) throw new Error(`A note holds at most ${MAX_NOTE_BYTES} bytes, and this has ${bytes}.`);
    await addNote({ id: await ids.next(), text, state: "waiting" }, editedId);
    editedId = undefined;
    find("#not-saved").textContent = "";
    syncSoon();
    return true;
  } catch (error) {
    find("#not-saved").textContent = `Not saved. ${error instanceof Error ? error.message : error}`;
    return false;
  }
}

find("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = draft.value;
  // Emptied at once, so that a double click adds one note.
  draft.value = "";
  draft.focus();
  if (text.trim() && !(await write(text))) draft.value = text + draft.value;
});

draft.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) draft.form?.requestSubmit();
});

find("ol").addEventListener("click", ({ target }) => {
  const item = target instanceof HTMLButtonElement && target.closest("li");
  if (!item) return;
  editedId = item.dataset.id;
  const text = find(".text", item).textContent;
  if (!draft.value.includes(text)) draft.value = [draft.value, text].filter(Boolean).join("\n");
  draft.focus();
});

// Emptying the box gives up an edit, and the refused note stays.
draft.addEventListener("input", () => {
  if (!draft.value) editedId = undefined;
});

find("#problem button").addEventListener("click", async () => {
  // Another tab may have done this already.
  if ((await thisDevice()).secret === device.secret) await forgetDevice();
  location.reload();
});

start().catch(showFailure);
