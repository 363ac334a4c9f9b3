import assert from "node:assert/strict";
import { test } from "node:test";
import { siteFile } from "../support/site.js";

const globalsBefore = Object.getOwnPropertyNames(globalThis);
const { load, FlakeError } = await import(siteFile("client/index.js"));

const thrower = () => {
  throw new Error("from a trap");
};
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const transferred = new ArrayBuffer(8);
structuredClone(transferred, { transfer: [transferred] });
const awkward = [
  ...[undefined, null, true, 0, -0, 1.9, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 64],
  ...[0n, -1n, 2n ** 64n, 10n ** 500n, "", "\ud800", "\0", "9".repeat(2 ** 20), Symbol("s"), thrower, class {}],
  ...[[], new Array(2 ** 32 - 1), {}, Object.create(null), Object(1n), new Date(Number.NaN), /x/, new Map()],
  ...[new Uint8Array(3), new BigInt64Array(1), new ArrayBuffer(1), Promise.resolve(), revoked.proxy],
  { toString: thrower, valueOf: thrower },
  ...["layout", "encoding", "column"].map((name) => Object.defineProperty({}, name, { get: thrower })),
  transferred,
  new Proxy({}, { get: thrower, ownKeys: thrower, getPrototypeOf: thrower }),
];

test("a failed load is coded, and the next one tries again", async () => {
  await assert.rejects(load({ wasm: new Uint8Array(8) }), { code: "load-failed" });
  assert.equal((await load()).decode(1248292468186988544n).unixMs, 1586451091225);
});

test("loading leaves no global behind", async () => {
  await load();
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globalsBefore);
});

test("no argument of any type ends the instance", async () => {
  const flake = await load();
  for (const [name, method] of Object.entries(flake)) {
    for (const [i, value] of awkward.entries()) {
      for (const args of [[value], ["1", value], ["1", { layout: value }], ["1", { encoding: value }]]) {
        try {
          method(...args);
        } catch (error) {
          assert.ok(error instanceof FlakeError && error.code !== "internal", `${name}, value ${i}: ${error}`);
        }
      }
    }
  }
  assert.equal(flake.decode("1248292468186988544").fields.worker, 12);
});
