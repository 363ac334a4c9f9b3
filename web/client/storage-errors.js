import { FlakeError } from "./error.js";

const EXPLANATIONS = {
  "storage-unavailable":
    'cannot be reached: IndexedDB is missing, forbidden or failing. Allow site data; in Node or a test, pass store: "memory".',
  "storage-full": "cannot be written, because storage is full. Free some space and try again.",
  "storage-blocked": "did not answer; a frozen tab may be holding it. Try again, or close this site's other tabs.",
  "storage-cleared":
    "was cleared, so its node and its record of used IDs are gone. Call open() to start as a new device.",
  "storage-damaged":
    "holds something that Flakelab did not write, and was left as it is. Use another store, with a new node.",
  "newer-format":
    "belongs to a newer release of Flakelab, and was left as it is. Reload the page, or update the package.",
};

/**
 * @param {keyof typeof EXPLANATIONS} code
 * @param {string} store
 * @param {unknown} [cause]
 */
export function storageError(code, store, cause) {
  return new FlakeError(code, `The store "${store}" ${EXPLANATIONS[code]}`, cause ? { cause } : undefined);
}
