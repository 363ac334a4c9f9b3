/**
 * @typedef {object} Warning
 * @property {string} code
 * @property {string} message
 */

/**
 * @typedef {object} Decoded
 * @property {string} id In decimal.
 * @property {string} layout A preset's name, or a definition.
 * @property {number} unixMs
 * @property {Record<string, number | string>} fields High to low. Only a value above 2^53 is a string.
 * @property {Warning[]} warnings
 */

/**
 * @typedef {object} Decoder
 * @property {(text: string | bigint, options?: { layout?: string, encoding?: string }) => Decoded} decode
 */

/**
 * @param {import("./engine.js").Engine} engine
 * @returns {Decoder}
 */
export function createDecoder(engine) {
  return {
    decode: (text, options) => engine.call("decode", { text, options, now: Date.now() }),
  };
}
