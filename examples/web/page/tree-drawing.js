// One trace as a picture, at any of its steps.

import { mark } from "./tic-tac-toe.js";
import { NODE_HEIGHT } from "./tree-layout.js";
import { narrate, narrowing, replay } from "./tree-story.js";
import * as ui from "./ui.js";
import { div, html, svg } from "./ui.js";

const HALF = NODE_HEIGHT / 2;
/** A tree that would have to shrink below this scrolls instead, unless it is asked to fit. */
const SMALLEST_SCALE = 0.62;
const SCROLLING_SCALE = 0.85;
const LARGEST_SCALE = 1.4;

export function drawing(title) {
  let shape, trace, parts, layout;
  const count = html("span", { class: "count" });
  const name = `${title}'s tree`;
  const canvas = html("div", { class: "canvas", tabindex: 0, role: "img", "aria-label": name });
  const caption = ui.statusLine();
  const fitButton = ui.button(
    "Fit all",
    () => setFitted(!canvas.classList.contains("fitted")),
    "small",
  );
  fitButton.hidden = true;
  new ResizeObserver(() => requestAnimationFrame(offerFitting)).observe(canvas);

  function setFitted(isFitted) {
    canvas.classList.toggle("fitted", isFitted);
    fitButton.textContent = isFitted ? "Zoom in" : "Fit all";
    offerFitting();
  }

  function offerFitting() {
    canvas.classList.toggle("wide", canvas.clientWidth < layout?.width * SMALLEST_SCALE);
    const scrolls =
      canvas.scrollWidth > canvas.clientWidth || canvas.scrollHeight > canvas.clientHeight;
    fitButton.hidden = !scrolls && !canvas.classList.contains("fitted");
  }

  function load(newShape, newTrace, newLayout) {
    [shape, trace, layout] = [newShape, newTrace, newLayout];
    const { places, width, height } = layout;
    parts = shape.map((node, i) => drawNode(node, places[i], places[node.parent]));
    const levels = new Map(
      shape.flatMap(({ kind }, i) => (kind === "leaf" ? [] : [[places[i].y, kind]])),
    );
    const label = ([y, kind]) => svg("text", { class: `level ${kind}`, y }, kind);
    const layers = [
      [...levels].map(label),
      parts.map(({ edge }) => edge),
      parts.map(({ body }) => body),
    ];
    canvas.replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${height}` }, layers.flat()));
    ui.setVariables(canvas, {
      "scrolling-width": `${width * SCROLLING_SCALE}px`,
      "least-height": `${height * SMALLEST_SCALE}px`,
      "most-width": `${width * LARGEST_SCALE}px`,
    });
    setFitted(false);
  }

  /** Shows the tree after so many steps. */
  function show(taken, isWaiting) {
    const { states, windows } = replay(shape, trace, taken);
    const last = trace.steps[taken - 1];
    const isOver = taken === trace.steps.length;
    const moved = isWaiting ? null : narrowing(shape, trace, taken);
    parts.forEach(({ edge, body, value, window }, node) => {
      const result = trace.results[node];
      const flags = [
        states[node],
        node === last?.node && !isOver && "now",
        isOver && result.onLine && "chosen",
      ];
      for (const element of [edge, body])
        element?.setAttribute("data-state", flags.filter(Boolean).join(" "));
      edge?.classList.toggle(
        "severed",
        states[node] === "cut" && states[shape[node].parent] !== "cut",
      );
      value.textContent = states[node] === "done" ? result.bound + result.value : "";
      const shown = shape[node].kind === "leaf" ? null : windows[node];
      const movedEnd = moved?.node === node ? moved.end : null;
      window.replaceChildren(...drawWindow(shown, layout.places[node].windowWidth, movedEnd));
      window.classList.toggle("shut", shown?.isShut === true);
    });
    const leaves = shape.flatMap(({ kind }, node) => (kind === "leaf" ? states[node] : []));
    count.textContent = `${leaves.filter((state) => state === "done").length} of ${leaves.length} leaves read`;
    caption.textContent = isWaiting
      ? "Nothing to do: it has cut this branch."
      : narrate(shape, trace, taken);
    offerFitting();
    reveal(parts[last?.node ?? 0].body);
  }

  function reveal(element) {
    const [box, frame] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
    if (box.left - box.width < frame.left || box.right + box.width > frame.right)
      canvas.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top || box.bottom > frame.bottom)
      canvas.scrollTop += box.top - frame.top - frame.height / 2;
  }

  const heading = div("tree-title", html("h2", {}, title), fitButton, count);
  return { element: ui.card(null, heading, canvas, caption), load, show };
}

function drawNode({ kind, cells }, { x, y, width }, parent) {
  const rx = kind === "MIN" && !cells ? HALF : 7;
  const box = svg("rect", { x: -width / 2, y: -HALF, width, height: NODE_HEIGHT, rx });
  const marks = (cells ?? []).map((player, cell) => {
    const transform = `translate(${(cell % 3) * 10 - 15} ${Math.floor(cell / 3) * 10 - 15}) scale(0.1)`;
    return svg(
      "g",
      { transform },
      player === null ? svg("circle", { class: "dot", cx: 50, cy: 50, r: 7 }) : mark(player),
    );
  });
  const value = svg("text", { class: cells ? "value below" : "value", y: cells ? HALF + 10 : 0 });
  const window = svg("g", { class: "window" });
  const placing = { class: `node ${kind}`, transform: `translate(${x} ${y})` };
  const body = svg("g", placing, box, marks, value, window);
  if (!parent) return { body, value, window };
  // An edge bends to pass straight down behind the window.
  const [start, bend] = [parent.y + HALF + (cells ? 18 : 0), y - HALF - 33];
  const line = svg("path", {
    class: "branch",
    d: `M${parent.x} ${start}L${x} ${bend}V${y - HALF}`,
  });
  const cross = svg("path", { class: "cross", d: `M${x - 5} ${y - HALF - 22}l10 10m0 -10l-10 10` });
  return { edge: svg("g", { class: "edge" }, line, cross), body, value, window };
}

function drawWindow(window, width, movedEnd) {
  if (!window) return [];
  const line = (end, letter, y) =>
    svg("text", { y, class: end === movedEnd ? "moved" : "" }, `${letter} ${window[end]}`);
  return [
    svg("path", { d: `M${-width / 2} ${-HALF - 32}h${width}v30h${-width}z` }),
    line("alpha", "α", -HALF - 25),
    line("beta", "β", -HALF - 10),
  ];
}
