import { startEngine } from "../client/engine.js";
import { startRouter } from "./router.js";
import { find } from "./shared/dom.js";
import { startThemeToggle } from "./theme.js";

const progress = find(document, ".splash progress", HTMLProgressElement);

startThemeToggle(find(document, "button.theme", HTMLButtonElement));
startRouter(
  startEngine(new URL("playground.wasm", import.meta.url), (bytes) => {
    progress.value = bytes;
  }),
);
