// One trace as a picture, at any of its steps.

import { mark } from "./tic-tac-toe.js";
import * as ui from "./ui.js";
import { div, html, svg } from "./ui.js";

const [LEAF_GAP, MARGIN, TOP] = [42, 36, 54];
/** A tree that would have to shrink below this scrolls instead. */
const SMALLEST_SCALE = 0.55;

export function drawing(title) {
  let shape, trace, parts;
  const count = html("span", { class: "count" });
  const canvas = html("div", {
    class: "canvas",
    tabindex: 0,
    role: "img",
    "aria-label": `${title}'s tree`,
  });
  const caption = ui.statusLine();

  function load(newShape, newTrace) {
    [shape, trace] = [newShape, newTrace];
    const levelGap = shape[0].cells ? 122 : 100;
    const { xs, leaves } = spread(shape);
    const points = shape.map(({ height }, node) => [xs[node], TOP + height * levelGap]);
    parts = shape.map((node, i) => drawNode(node, points[i], points[node.parent]));
    const levels = new Map(
      shape.filter(({ kind }) => kind !== "leaf").map(({ kind, height }) => [height, kind]),
    );
    const label = ([height, kind]) =>
      svg("text", { class: `level ${kind}`, y: TOP + height * levelGap }, kind);
    const [width, height] = [MARGIN + leaves * LEAF_GAP + 8, points.at(-1)[1] + 46];
    const layers = [
      [...levels].map(label),
      parts.map(({ edge }) => edge),
      parts.map(({ body }) => body),
    ];
    const picture = svg("svg", { viewBox: `0 0 ${width} ${height}` }, layers.flat());
    Object.assign(picture.style, {
      minWidth: `${width * SMALLEST_SCALE}px`,
      maxWidth: `${width * 1.2}px`,
    });
    canvas.replaceChildren(picture);
  }

  /** Shows the tree after so many steps. */
  function show(taken, isWaiting) {
    const { states, windows } = replay(shape, trace, taken);
    const last = trace.steps[taken - 1];
    const isOver = taken === trace.steps.length;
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
      value.textContent = states[node] === "done" ? result.bound + brief(result.value) : "";
      window.replaceChildren(...(shape[node].kind === "leaf" ? [] : drawWindow(windows[node])));
    });
    const leaves = shape.flatMap(({ kind }, node) => (kind === "leaf" ? states[node] : []));
    count.textContent = `${leaves.filter((state) => state === "done").length} of ${leaves.length} leaves read`;
    caption.textContent = isWaiting
      ? "Nothing to do: it has cut this branch."
      : narrate(shape, trace, last);
    reveal(parts[last?.node ?? 0].body);
  }

  function reveal(element) {
    const [box, frame] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
    if (box.left < frame.left || box.right > frame.right)
      canvas.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top || box.bottom > frame.bottom)
      canvas.scrollTop += box.top - frame.top - frame.height / 2;
  }

  return {
    element: ui.card(null, div("tree-title", html("h2", {}, title), count), canvas, caption),
    load,
    show,
  };
}

/** Spaces the leaves evenly, and centres each other node over its children. */
function spread(shape) {
  const xs = [];
  let leaves = 0;
  const place = (node) => {
    const below = shape[node].children.map(place);
    return (xs[node] = below.length
      ? (below[0] + below.at(-1)) / 2
      : MARGIN + (leaves++ + 0.5) * LEAF_GAP);
  };
  place(0);
  return { xs, leaves };
}

function drawNode({ kind, cells }, [x, y], parent) {
  const box = svg("rect", {
    x: -18,
    y: -18,
    width: 36,
    height: 36,
    rx: kind === "MIN" && !cells ? 18 : 7,
  });
  const marks = (cells ?? []).map((player, cell) => {
    const transform = `translate(${(cell % 3) * 11 - 16.5} ${Math.floor(cell / 3) * 11 - 16.5}) scale(0.11)`;
    return svg(
      "g",
      { transform },
      player === null ? svg("circle", { class: "dot", cx: 50, cy: 50, r: 7 }) : mark(player),
    );
  });
  const value = svg("text", { class: cells ? "value below" : "value", y: cells ? 30 : 0 });
  const window = svg("g", { class: "window" });
  const body = svg(
    "g",
    { class: `node ${kind}`, transform: `translate(${x} ${y})` },
    box,
    marks,
    value,
    window,
  );
  if (!parent) return { body, value, window };
  // An edge bends to pass straight down behind the window.
  const [x1, y1, y2] = [parent[0], parent[1] + (cells ? 40 : 18), y - 50];
  const line = svg("path", { class: "branch", d: `M${x1} ${y1}L${x} ${y2}V${y - 18}` });
  const cross = svg("path", { class: "cross", d: `M${x - 5} ${y - 40}l10 10m0 -10l-10 10` });
  return { edge: svg("g", { class: "edge" }, line, cross), body, value, window };
}

function drawWindow(window) {
  if (!window) return [];
  return [
    svg("path", { d: "M-20 -49h40v29h-40z" }),
    svg("text", { y: -42 }, `α ${brief(window.alpha)}`),
    svg("text", { y: -28 }, `β ${brief(window.beta)}`),
  ];
}

function replay(shape, { steps, results }, taken) {
  const states = shape.map(() => "ahead");
  const windows = [];
  const cut = (node) => {
    states[node] = "cut";
    shape[node].children.forEach(cut);
  };
  for (const { action, node } of steps.slice(0, taken)) {
    if (action === "prune") cut(node);
    else states[node] = action === "enter" ? "open" : "done";
    // A node is entered with the window that its parent has by then.
    if (action === "enter") windows[node] = windows[shape[node].parent ?? 0] = results[node].window;
  }
  return { states, windows };
}

function narrate(shape, { results }, step) {
  if (!step) return "Press Play, or step with the arrow keys.";
  const { kind, parent } = shape[step.node];
  const { value, bound, window } = results[step.node];
  if (step.action === "prune") {
    const { value, window } = results[parent];
    return shape[parent].kind === "MIN"
      ? `Cut: MIN can hold this to ${value}, and MAX already has α = ${window.alpha} elsewhere.`
      : `Cut: MAX can get ${value} here, and MIN already has β = ${window.beta} elsewhere.`;
  }
  if (step.action === "enter") {
    const aim = `${kind} looks for its ${kind === "MAX" ? "highest" : "lowest"} child.`;
    return window ? `${aim} Only values between ${window.alpha} and ${window.beta} matter.` : aim;
  }
  if (kind === "leaf") return `It reads the leaf ${value}.`;
  const worth = { "≤": "at most ", "≥": "at least " }[bound] ?? "";
  return parent === null
    ? `The tree is worth ${value}.`
    : `This ${kind} node is worth ${worth}${value}.`;
}

/** A value in the few characters that a node has room for. */
function brief(text) {
  const value = Number(text.replace("−", "-"));
  if (text.length <= 4 || Number.isNaN(value)) return text;
  const size = Math.abs(value);
  const short =
    size >= 0.01 && size < 1e4
      ? String(Number(value.toPrecision(size < 1000 ? 3 : 4)))
      : value.toExponential(0);
  return short.replace("e+", "e").replaceAll("-", "−");
}
