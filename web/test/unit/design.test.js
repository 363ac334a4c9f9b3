import assert from "node:assert/strict";
import test from "node:test";
import { addField, borderReach, moveBorder, toggleSign, widthOf } from "../../page/design/edits.js";
import { DEFAULT_NEEDS, toNeeds, toParams } from "../../page/design/needs.js";
import { readNumber } from "../../page/shared/numbers.js";

const draftOf = (signed, bitsByName) => ({
  signed,
  fields: Object.entries(bitsByName).map(([name, bits]) => ({ name, bits })),
});

test("a requirement is read as people write it", () => {
  const cases = {
    "10,000": 1e4,
    " 10 000 ": 1e4,
    "1_000": 1000,
    "10k": 1e4,
    "4.1M": 4_100_000,
    "1e6": 1e6,
    "５０": 50,
    2.5: 2.5,
  };
  for (const [text, want] of Object.entries(cases)) assert.equal(readNumber(text), want, text);
});

test("a requirement that could be misread is refused", () => {
  for (const text of ["", "1,5", "10.000", "1.000.000", "-3", "0x10", "12 years", "Infinity", "1,00,000"]) {
    assert.ok(Number.isNaN(readNumber(text)), text);
  }
});

test("requirements survive the URL", () => {
  for (const changes of [{}, { per: "all", fit: "js", every: "0.001" }, { fit: "unsigned", years: "8.7" }]) {
    const needs = toNeeds({ ...DEFAULT_NEEDS, ...changes });
    assert.deepEqual(toNeeds(Object.fromEntries(new URLSearchParams(toParams(needs)))), needs);
  }
});

test("a border, pushed to either end, leaves every field 1 to 64 bits and overfills nothing", () => {
  for (const start of [
    draftOf(true, { timestamp: 41, node: 10, sequence: 12 }),
    draftOf(false, { timestamp: 8, sequence: 1 }),
    draftOf(true, { timestamp: 60, sequence: 60 }),
  ]) {
    for (const index of start.fields.keys()) {
      for (const step of Object.values(borderReach(start, index))) {
        const draft = structuredClone(start);
        moveBorder(draft, index, step);
        assert.ok(draft.fields.every(({ bits }) => bits >= 1 && bits <= 64));
        assert.ok(widthOf(draft) <= Math.max(widthOf(start), 64));
      }
    }
  }
});

test("a new field or a sign borrows a bit only from a full ID", () => {
  const full = draftOf(false, { timestamp: 42, node: 10, sequence: 12 });
  addField(full);
  toggleSign(full);
  assert.deepEqual(full, draftOf(true, { timestamp: 41, node: 10, region: 1, sequence: 11 }));

  const roomy = draftOf(false, { node: 5 });
  addField(roomy);
  addField(roomy);
  toggleSign(roomy);
  assert.deepEqual(roomy, draftOf(true, { timestamp: 1, node: 5, sequence: 1 }));
});
