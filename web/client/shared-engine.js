import { startEngine } from "./engine.js";

/** @type {Promise<import("./engine.js").Engine> | undefined} */
let starting;

/**
 * The one instance behind the public API. A failed start is forgotten, so the
 * next call tries again.
 * @param {import("./engine.js").WasmSource} [source] Heeded by the call that starts it.
 */
export function sharedEngine(source) {
  starting ??= startEngine(source ?? new URL("./flakelab.wasm", import.meta.url)).catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}
