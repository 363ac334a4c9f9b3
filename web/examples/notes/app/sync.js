import { addMissingNotes, allNotes, updateNote } from "./storage.js";

/** @import { Device, Note } from "./storage.js" */

const TIMEOUT_MS = 10_000;

/** Answers that are about one note, and that sending it again would not change. */
const REFUSALS = ["bad-id", "bad-text", "too-long", "not-your-node", "conflict"];

/** Has the server's code, or "offline" if there was no answer. */
export class SyncError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {Device} device
 * @returns {Promise<number>} The device's node, the same however often it asks.
 */
export async function register(device) {
  return (await call(device, "PUT", "device")).node;
}

/**
 * Sends what is waiting and fetches what others wrote. Each step is safe to repeat, so a lost answer, or two tabs
 * syncing at once, needs no care.
 * @param {Device} device
 */
export async function sync(device) {
  let failure;
  for (const note of (await allNotes()).filter(({ state }) => state === "waiting").reverse()) {
    try {
      await call(device, "PUT", `notes/${note.id}`, note.text);
      await updateNote({ ...note, state: "synced" });
    } catch (error) {
      if (!(error instanceof SyncError) || ["offline", "unknown-device"].includes(error.code)) throw error;
      // Whatever is wrong with this note, the others go on.
      if (REFUSALS.includes(error.code)) await updateNote({ ...note, state: "refused", refusal: error.message });
      else failure = error;
    }
  }
  /** @type {Pick<Note, "id" | "text">[]} */
  const newest = await call(device, "GET", "notes");
  await addMissingNotes(newest.map((note) => ({ ...note, state: "synced" })));
  if (failure) throw failure;
}

/**
 * @param {Device} device
 * @param {string} method
 * @param {string} path
 * @param {string} [body]
 */
async function call({ secret }, method, path, body) {
  const headers = { Authorization: `Bearer ${secret}` };
  const response = await fetch(`api/${path}`, { method, headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => Promise.reject(new SyncError("offline", "The server did not answer.")),
  );
  // A proxy or a captive portal may answer in place of the server, even with 200.
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new SyncError(answer?.code ?? "bad-answer", answer?.message ?? `Unexpected answer (${response.status}).`);
}
