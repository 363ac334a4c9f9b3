import { bitStrip } from "../shared/bit-strip.js";
import { find } from "../shared/dom.js";

/** @type {import("../router.js").Mount} */
export const mount = (root, { engine }) => {
  const draw = bitStrip(find(root, ".bits"));
  return ({ id = "1248292468186988544", layout }) => draw(engine.call("dissect", { id, layout }).fields);
};
