const ORDERS = 60;

/**
 * An export of orders from four workers, with one order repeated and one ID ruined by a spreadsheet.
 * @param {import("../../client/engine.js").Engine} engine
 */
export function exampleList(engine) {
  /** @type {string[]} */
  const ids = engine.call("decode.exampleIDs", ORDERS);
  const rows = ids.map((id, i) => `${i + 1},${id},${(i * 7) % 90}.99`);
  rows[4] = `5,${ids[2]},14.99`;
  rows[7] = "8,1.24829E+18,49.99";
  return ["row,order_id,price", ...rows].join("\n");
}
