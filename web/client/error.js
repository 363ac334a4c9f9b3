/** A failure with a stable `code`, and a message that names the cause and the remedy. */
export class FlakeError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "FlakeError";
    /** @readonly */
    this.code = code;
  }
}
