// wasm_exec.js is written at build time from the Go toolchain's own copy.
export function createGo(scope: object): {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
};
