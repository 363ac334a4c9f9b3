// What the controls do to a draft. Whether the result is a layout is for Go to say.

/** @import { Draft } from "./design.js" */

export const ID_BITS = 64;

const NEW_NAMES = ["timestamp", "sequence", "region", "shard", "rack", "kind", "tenant", "version", "spare"];

/** @param {Draft} draft */
export function widthOf({ signed, fields }) {
  return fields.reduce((sum, { bits }) => sum + bits, Number(signed));
}

/**
 * How far the border above a field can move, in bits: to the left (negative) and to the right.
 * @param {Draft} draft
 * @param {number} index
 */
export function borderReach(draft, index) {
  const { bits } = draft.fields[index];
  if (index === 0) return { left: Math.min(widthOf(draft) - ID_BITS, 0), right: bits - 1 };
  const above = draft.fields[index - 1].bits;
  return { left: -Math.min(above - 1, ID_BITS - bits), right: Math.min(bits - 1, ID_BITS - above) };
}

/**
 * Trades bits across a border. The first field trades with the unused bits.
 * @param {Draft} draft
 * @param {number} index
 * @param {number} rightwards Within {@link borderReach}.
 */
export function moveBorder({ fields }, index, rightwards) {
  fields[index].bits -= rightwards;
  if (index > 0) fields[index - 1].bits += rightwards;
}

/**
 * Adds a field of one bit, which it borrows if the ID is full.
 * @param {Draft} draft
 * @returns {number} The new field's index.
 */
export function addField(draft) {
  const { fields } = draft;
  const name = NEW_NAMES.find((candidate) => fields.every((field) => field.name !== candidate)) ?? "";
  const lenders = fields.filter(({ bits }) => bits > 1).toSorted((a, b) => b.bits - a.bits);
  const lender = lenders.find((field) => field.name !== "timestamp") ?? lenders[0];
  if (lender && widthOf(draft) >= ID_BITS) lender.bits--;
  const last = fields.at(-1)?.name === "sequence" ? fields.length - 1 : fields.length;
  const index = name === "timestamp" ? 0 : last;
  fields.splice(index, 0, { name, bits: 1 });
  return index;
}

/**
 * In a full ID, the sign takes the top field's highest bit.
 * @param {Draft} draft
 */
export function toggleSign(draft) {
  if (!draft.signed && widthOf(draft) === ID_BITS && draft.fields[0].bits > 1) draft.fields[0].bits--;
  draft.signed = !draft.signed;
}
