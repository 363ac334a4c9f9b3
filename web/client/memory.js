/** @type {Map<string, unknown>} */
const records = new Map();

/**
 * A record that lasts as long as this page, Worker or process. Those who give the same key share it.
 * @param {string} key
 * @returns {import("./store.js").Backend}
 */
export function memory(key) {
  return {
    async transact(change) {
      const changed = change(records.get(key));
      if (changed) records.set(key, changed);
    },
    close() {},
  };
}
