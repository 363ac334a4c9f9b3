// Runs in Chromium, against the client as shipped: IndexedDB store, default options.
import { open } from "/client/index.js";
import { nanoid, Snowflake, ulid, v7 } from "/peers.js";

const ROUNDS = 11;
const BURST = 200_000;
const BATCH = 100_000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Each contender gets a loop of its own, so that none shares a call site. Reading a character flattens a lazy string. */
function loopOver(expression, scope) {
  const body = `let sum = 0; for (let i = 0; i < count; i++) sum += ${expression}; return sum;`;
  return new Function(...Object.keys(scope), "count", body).bind(null, ...Object.values(scope));
}

async function race(ids, contenders) {
  const times = Object.fromEntries(contenders.map(({ name }) => [name, []]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { name, count, run } of contenders) {
      await ids.next();
      await pause(50);
      const start = performance.now();
      await run(count);
      // The first round warms up.
      if (round > 0) times[name].push((1e6 * (performance.now() - start)) / count);
    }
  }
  return times;
}

export async function perCall() {
  const ids = await open({ node: 39, store: "per-call" });
  const scope = { ids, sapphire: new Snowflake(1288834974657), nanoid, ulid, v7 };
  const text = (name, call, count) => ({ name, count, run: loopOver(`${call}.charCodeAt(17)`, scope) });
  const strings = await race(ids, [
    text("nextSync()", "ids.nextSync()", BURST),
    text("@sapphire/snowflake, string", "sapphire.generate().toString()", BURST),
    text("crypto.randomUUID", "crypto.randomUUID()", BURST / 10),
    text("uuid v7", "v7()", BURST / 10),
    text("ulid", "ulid()", BURST / 100),
    text("nanoid", "nanoid()", BURST / 10),
  ]);
  const batches = await race(ids, [
    { name: "batch(100000), per ID", count: BATCH, run: ids.batch },
    { name: "@sapphire/snowflake, bigint", count: BATCH, run: loopOver("sapphire.generate() > 0n", scope) },
    { name: "control: fill a new array", count: BATCH, run: (count) => new BigUint64Array(count).fill(1n) },
  ]);
  // Without a loop to draw ahead for: one call, then a yield.
  const alone = (name, call) => ({
    name,
    count: BURST / 10,
    async run(count) {
      for (let i = 0; i < count; i++) (await call()).charCodeAt(17);
    },
  });
  const singles = await race(ids, [
    alone("await nextSync()", ids.nextSync),
    alone("await next()", ids.next),
    alone("await @sapphire/snowflake, string", () => scope.sapphire.generate().toString()),
  ]);
  await ids.close();
  return { strings, batches, singles };
}

export async function storage() {
  const transactions = [];
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...args) {
    const start = performance.now();
    const begun = transaction.apply(this, args);
    begun.addEventListener("complete", () => transactions.push(performance.now() - start));
    return begun;
  };
  const drifts = {};
  for (const count of [100_000, 250_000, 1_000_000]) {
    const ids = await open({ node: 39, store: `drift-${count}` });
    await ids.batch(count);
    drifts[count] = ids.status().drift;
    await ids.close();
  }

  // As fast as it goes while its timestamps stay within 10 ms of the clock.
  const ids = await open({ node: 39, store: "sustained" });
  let issued = 0;
  const start = performance.now();
  while (performance.now() - start < 5000) {
    if (ids.status().drift > 10) await pause(1);
    else issued += (await ids.batch(1000)).length;
  }
  const perSecond = (1000 * issued) / (performance.now() - start);
  await ids.close();
  IDBDatabase.prototype.transaction = transaction;
  return { transactions, drifts, perSecond };
}

let long;
export async function issue(count) {
  long ??= await open({ node: 39, store: "memory-use" });
  for (let done = 0; done < count; done += BURST) {
    await long.next();
    for (let i = 0; i < BURST; i++) long.nextSync();
  }
}
