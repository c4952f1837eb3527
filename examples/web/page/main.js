// Loads the module, and shows the tab that the address names.
//
// A tab is `{ element, enter, leave, press, save, restore }`. It starts no search before `enter`.
// `press` says whether it used the key. `restore` takes what `save` gave, and may throw.

import init from "./playground.js";
import { connectFour } from "./connect-four.js";
import { hanoi } from "./hanoi.js";
import { onGameKey } from "./keys.js";
import { sliding } from "./sliding.js";
import { recall, remember } from "./storage.js";
import { Thinker } from "./thinker.js";
import { ticTacToe } from "./tic-tac-toe.js";
import { tree } from "./tree.js";
import { twenty48 } from "./twenty48.js";
import { html } from "./ui.js";

const MAKERS = new Map([
  ["2048", twenty48],
  ["tic-tac-toe", ticTacToe],
  ["connect-four", connectFour],
  ["8-puzzle", sliding],
  ["hanoi", hanoi],
  ["tree", tree],
]);
const main = document.querySelector("main");
const trouble = document.querySelector("#trouble");

function run(thinkers) {
  const tabs = new Map();
  // Each tab's state as last stored, so that an idle browser tab overwrites no newer game.
  const stored = new Map();
  let tab;

  function open(name) {
    const make = () => MAKERS.get(name)(...thinkers);
    const opened = make();
    const state = recall(name, opened.save());
    if (!state) return opened;
    try {
      opened.restore(state);
    } catch {
      return make();
    }
    return opened;
  }

  function store() {
    for (const [name, opened] of tabs) {
      const state = opened.save();
      if (JSON.stringify(state) !== stored.get(name)) remember(name, state);
      stored.set(name, JSON.stringify(state));
    }
  }

  function show() {
    const name = MAKERS.has(location.hash.slice(1)) ? location.hash.slice(1) : "2048";
    tab?.leave();
    if (!tabs.has(name)) tabs.set(name, open(name));
    tab = tabs.get(name);
    main.replaceChildren(tab.element);
    for (const link of document.querySelectorAll("nav a")) {
      link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
    }
    tab.enter?.();
    store();
  }

  addEventListener("hashchange", show);
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", store);
  onGameKey((key) => tab.press(key));
  show();
}

try {
  const response = await fetch("playground_bg.wasm");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  const onFailure = () => {
    trouble.textContent = "The worker that runs the searches has failed. Reload the page.";
  };
  run([new Thinker(module, onFailure), new Thinker(module, onFailure)]);
} catch (error) {
  main.replaceChildren(html("p", { class: "error" }, `The page could not start: ${error.message}`));
  throw error;
}
