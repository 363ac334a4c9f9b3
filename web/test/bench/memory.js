/** Watches a page from its next load, and gives a function that describes its memory after a collection. */
export async function memoryOf(page) {
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      globalThis.wasmMemory = instance.exports.mem;
      return instance;
    };
  });
  const devtools = await page.context().newCDPSession(page);
  const mebibytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  return async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes } = await devtools.send("Memory.getDOMCounters");
    const wasm = await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
    return `JavaScript ${mebibytes(usedSize)}, wasm ${mebibytes(wasm)}, ${nodes} DOM nodes`;
  };
}
