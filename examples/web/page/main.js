// Loads the module, and shows the tab that the address names.
//
// A tab is `{ element, enter, leave, press }`. `press` says whether it used the key.

import init from "./playground.js";
import { connectFour } from "./connect-four.js";
import { hanoi } from "./hanoi.js";
import { sliding } from "./sliding.js";
import { Thinker } from "./thinker.js";
import { ticTacToe } from "./tic-tac-toe.js";
import { tree } from "./tree.js";
import { twenty48 } from "./twenty48.js";
import { html } from "./ui.js";

const MAKERS = new Map([
  ["#2048", twenty48],
  ["#tic-tac-toe", ticTacToe],
  ["#connect-four", connectFour],
  ["#8-puzzle", sliding],
  ["#hanoi", hanoi],
  ["#tree", tree],
]);
const main = document.querySelector("main");

function run(thinker) {
  const tabs = new Map();
  let tab;

  function show() {
    const name = MAKERS.has(location.hash) ? location.hash : "#2048";
    tab?.leave();
    if (!tabs.has(name)) tabs.set(name, MAKERS.get(name)(thinker));
    tab = tabs.get(name);
    main.replaceChildren(tab.element);
    for (const link of document.querySelectorAll("nav a")) {
      link.setAttribute("aria-current", link.hash === name ? "page" : "false");
    }
    tab.enter?.();
  }

  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Escape" && event.target.closest("input, select, textarea")) return;
    if (tab.press(event.key.toLowerCase())) event.preventDefault();
  });
  show();
}

try {
  const response = await fetch("playground_bg.wasm");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  run(new Thinker(module));
} catch (error) {
  main.replaceChildren(html("p", { class: "error" }, `The page could not start: ${error.message}`));
  throw error;
}
