// Replays the traces of minimax and of alpha-beta together.

import { Seeds } from "./seeds.js";
import { drawing } from "./tree-drawing.js";
import { layOut } from "./tree-layout.js";
import { inStep } from "./tree-story.js";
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
const OWN = { id: "own", name: "Your own" };
const KINDS = [
  { id: "leaves", name: "Leaves" },
  { id: "board", name: "A board" },
];
const VIEWS = [
  { id: "both", name: "Both searches" },
  { id: "minimax", name: "Minimax alone" },
  { id: "alphaBeta", name: "Alpha-beta alone" },
];
const STEP_MILLIS = 700;

export function tree(thinker) {
  const seeds = new Seeds();
  // What was typed last, which a look at an example does not discard.
  let own = { kind: "leaves", text: "" };
  // What is drawn, or is to be, and the moment at which it stands.
  let drawn = { kind: EXAMPLES[0][1], text: EXAMPLES[0][2], seed: seeds.next(), moment: 0 };
  let moments = [];
  let ticker = null;

  const examples = EXAMPLES.map(([name], id) => ({ id, name }));
  const example = ui.menu("Example", [...examples, OWN], 0, useExample);
  const kind = ui.menu("Read as", KINDS, "leaves", keepTyped);
  const viewing = ui.menu("Show", VIEWS, "both", showSides);
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    // The arrows should step from now on, unless there is a mistake to mend.
    load().then((isDrawn) => isDrawn && playButton.focus());
  };
  const typing = {
    rows: 1,
    "aria-label": "Tree",
    spellcheck: false,
    onkeydown,
    oninput: keepTyped,
  };
  const text = html("textarea", typing);
  const [error, note] = [ui.errorLine(), ui.hint()];
  const oninput = () => goTo(Number(position.value));
  const position = html("input", { type: "range", min: 0, max: 0, "aria-label": "Step", oninput });
  const playButton = ui.button("Play", () => (ticker ? stop() : play()), "primary");
  const sides = { minimax: drawing("Minimax"), alphaBeta: drawing("Alpha-beta") };
  const last = () => moments.length - 1;

  function keepTyped() {
    own = { kind: kind.value(), text: text.value };
    example.set(OWN.id);
    error.textContent = "";
  }

  function fillIn() {
    const [, itsKind, itsText] = EXAMPLES[example.value()] ?? [OWN.name, own.kind, own.text];
    kind.set(itsKind);
    text.value = itsText;
    error.textContent = "";
  }

  function useExample() {
    fillIn();
    if (text.value) load();
    else text.focus();
  }

  function load() {
    return draw({ kind: kind.value(), text: text.value, seed: seeds.next(), moment: 0 });
  }

  /** Resolves to whether `source` is now drawn. */
  async function draw(source) {
    stop();
    const answer = await thinker.think("tree_job", [source.text, source.kind, source.seed]);
    if (!answer) return false;
    error.textContent = answer.error ?? "";
    if (answer.error) return false;
    note.textContent = answer.note;
    const layout = layOut(answer);
    for (const [name, side] of Object.entries(sides)) side.load(answer.shape, answer[name], layout);
    [drawn, moments] = [source, inStep(answer)];
    position.max = last();
    show(source.moment);
    return true;
  }

  function show(moment) {
    if (moments.length === 0) return;
    position.value = drawn.moment = Math.max(0, Math.min(moment, last()));
    const [now, before] = [moments[drawn.moment], moments[drawn.moment - 1]];
    Object.values(sides).forEach((side, i) => side.show(now[i], now[i] === before?.[i]));
  }

  function showSides() {
    for (const [name, side] of Object.entries(sides))
      side.element.hidden = !["both", name].includes(viewing.value());
    show(drawn.moment);
  }

  function goTo(moment) {
    stop();
    show(moment);
  }

  /** The next moment in a direction. With alpha-beta alone, those in which it waits are skipped. */
  function neighbour(by) {
    const waits = (moment) =>
      moment > 0 && moment < last() && moments[moment][1] === moments[moment - 1][1];
    let moment = drawn.moment + by;
    while (viewing.value() === "alphaBeta" && waits(moment)) moment += by;
    return moment;
  }

  const step = (by) => goTo(neighbour(by));

  function play() {
    if (drawn.moment === last()) show(0);
    playButton.textContent = "Stop";
    const tick = () => {
      show(neighbour(1));
      if (drawn.moment >= last()) stop();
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
    else if (key === "home") goTo(0);
    else if (key === "end") goTo(last());
    else return false;
    return true;
  }

  function save() {
    return { own, drawn, loads: seeds.used, settings: ui.settingsOf({ example, viewing }) };
  }

  function restore(state) {
    ui.restoreSettings({ example, viewing }, state.settings);
    for (const source of [state.own, state.drawn]) kind.set(source.kind);
    [own, drawn, seeds.used] = [state.own, state.drawn, state.loads];
    fillIn();
    showSides();
  }

  fillIn();
  const buttons = [
    playButton,
    ui.button("Back", () => step(-1)),
    ui.button("Next", () => step(1)),
    ui.button("End", () => goTo(last())),
  ];
  const typed = html("label", { class: "field" }, html("span", {}, "Tree"), text);
  const bench = div(
    "trees",
    div("tree-source", example.element, kind.element, typed, ui.button("Load", load)),
    error,
    note,
    div("transport", div("buttons", buttons), position, viewing.element),
    div("sides", sides.minimax.element, sides.alphaBeta.element),
  );
  const help = ui.legend(
    [
      "A node's number",
      "is its value to MAX, who wants it high. MIN wants it low. With ≤ or ≥, the search was cut short there, and knows only that bound.",
    ],
    [
      "α and β",
      "are the least that MAX is sure of so far, and the most that MIN need allow. A node starts with its parent's. After each child, MAX raises its α to the child's value, or MIN lowers its β.",
    ],
    [
      "A red cross",
      "is a cut. Once α ≥ β, shown in red, the node's other children cannot matter. At the end, the best line is green.",
    ],
  );
  const enter = () => moments.length || draw(drawn);
  return { element: div("tree-tab", bench, help), press, save, restore, enter, leave: stop };
}
