// Replays the traces of minimax and of alpha-beta together.

import { drawing } from "./tree-drawing.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const EXAMPLES = [
  ["Three levels", "leaves", "(((3,5),(6,9)),((1,2),(0,-1)),((7,4),(8,2)))"],
  ["Two levels", "leaves", "((3,12,8),(2,4,6),(14,5,2))"],
  ["Best moves first", "leaves", "((7,8,9),(4,5,6),(1,2,3))"],
  ["Worst moves first", "leaves", "((3,2,1),(6,5,4),(9,8,7))"],
  ["Random leaves", "leaves", "(((?,?),(?,?)),((?,?),(?,?)),((?,?),(?,?)))"],
  ["Tic-tac-toe, 3 left", "board", "XOX/XOO/..."],
  ["Tic-tac-toe, 4 left", "board", "XOX/.O./X.."],
];
const KINDS = [
  { id: "leaves", name: "Leaves" },
  { id: "board", name: "A board" },
];
const STEP_MILLIS = 700;

export function tree(thinker) {
  const seeds = ui.seeds();
  let moments = [];
  let ticker = null;

  const examples = EXAMPLES.map(([name], id) => ({ id, name }));
  const example = ui.menu("Example", examples, 0, useExample);
  const kind = ui.menu("Read as", KINDS, "leaves", () => {});
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    load();
  };
  const text = html("textarea", { rows: 1, "aria-label": "Tree", spellcheck: false, onkeydown });
  const [error, note] = [ui.errorLine(), ui.hint()];
  const oninput = () => goTo(Number(position.value));
  const position = html("input", { type: "range", min: 0, max: 0, "aria-label": "Step", oninput });
  const playButton = ui.button("Play", () => (ticker ? stop() : play()), "primary");
  const sides = [drawing("Minimax"), drawing("Alpha-beta")];

  function useExample() {
    const [, itsKind, itsText] = EXAMPLES[example.value()];
    kind.set(itsKind);
    text.value = itsText;
    load();
  }

  async function load() {
    stop();
    const answer = await thinker.think("tree_job", [text.value, kind.value(), seeds()]);
    if (!answer) return;
    error.textContent = answer.error ?? "";
    if (answer.error) return;
    note.textContent = answer.note;
    sides[0].load(answer.shape, answer.minimax);
    sides[1].load(answer.shape, answer.alphaBeta);
    moments = inStep(answer);
    position.max = moments.length - 1;
    show(0);
  }

  function show(moment) {
    position.value = moment;
    const [now, before] = [moments[position.value], moments[position.value - 1]];
    sides.forEach((side, i) => now && side.show(now[i], now[i] === before?.[i]));
  }

  function goTo(moment) {
    stop();
    show(moment);
  }

  const step = (by) => goTo(Number(position.value) + by);

  function play() {
    if (position.value === position.max) show(0);
    playButton.textContent = "Stop";
    const tick = () => {
      show(Number(position.value) + 1);
      if (position.value === position.max) stop();
    };
    ticker = setInterval(tick, STEP_MILLIS);
    tick();
  }

  function stop() {
    clearInterval(ticker);
    ticker = null;
    playButton.textContent = "Play";
  }

  function press(key) {
    if (key === "escape") stop();
    else if (key === "arrowright") step(1);
    else if (key === "arrowleft") step(-1);
    else return false;
    return true;
  }

  const buttons = [
    playButton,
    ui.button("Back", () => step(-1)),
    ui.button("Next", () => step(1)),
    ui.button("End", () => goTo(moments.length - 1)),
  ];
  const typed = html("label", { class: "field" }, html("span", {}, "Tree"), text);
  const source = div("tree-source", example.element, kind.element, typed, ui.button("Load", load));
  const element = div(
    "trees",
    ui.card(null, source, error, note),
    div("transport", div("buttons", buttons), position),
    sides.map((side) => side.element),
  );
  return { element, press, leave: stop, enter: () => moments.length || useExample() };
}

/**
 * For each moment, how many steps each trace has taken. Alpha-beta waits while minimax is in a
 * branch that it has cut, and a leaf is entered and left in one moment.
 */
function inStep({ shape, minimax, alphaBeta }) {
  const moments = [[0, 0]];
  let taken = 0;
  minimax.steps.forEach(({ action, node }, index) => {
    if (alphaBeta.steps[taken]?.node === node) taken += 1;
    if (action === "leave" || shape[node].kind !== "leaf") moments.push([index + 1, taken]);
  });
  return moments;
}
