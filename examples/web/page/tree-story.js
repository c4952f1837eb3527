// What a trace has done after so many steps, as the state of each node and in words.

/** Each node's state, which is ahead, open, done or cut, and its window. */
export function replay(shape, { steps, results }, taken) {
  const states = shape.map(() => "ahead");
  const windows = [];
  const cut = (node) => {
    states[node] = "cut";
    shape[node].children.forEach(cut);
  };
  for (const { action, node } of steps.slice(0, taken)) {
    const { parent } = shape[node];
    if (action === "prune") cut(node);
    else states[node] = action === "enter" ? "open" : "done";
    if (action === "enter") windows[node] = results[node].window;
    if (action === "leave" && parent !== null) windows[parent] = results[node].parentWindow;
  }
  return { states, windows };
}

/** The end of a window that the last step moved, as `{ node, end }`, if it moved one. */
export function narrowing(shape, { steps, results }, taken) {
  const step = steps[taken - 1];
  if (step?.action !== "leave") return null;
  // A node is entered with the window that its parent has by then.
  const { window, parentWindow } = results[step.node];
  const end = parentWindow && ["alpha", "beta"].find((end) => window[end] !== parentWindow[end]);
  return end ? { node: shape[step.node].parent, end } : null;
}

export function narrate(shape, trace, taken) {
  const step = trace.steps[taken - 1];
  if (!step) return "Press Play, or step with the arrow keys.";
  const { kind, parent } = shape[step.node];
  const { value, bound, window, parentWindow } = trace.results[step.node];
  if (step.action === "prune") {
    const { alpha, beta } = replay(shape, trace, taken).windows[parent];
    const why =
      shape[parent].kind === "MIN"
        ? `MIN can hold this to ${beta}, and MAX already has α = ${alpha} elsewhere.`
        : `MAX can get ${alpha} here, and MIN already has β = ${beta} elsewhere.`;
    return `Cut, since α ≥ β: ${why}`;
  }
  if (step.action === "enter") {
    const aim = `${kind} looks for its ${kind === "MAX" ? "highest" : "lowest"} child.`;
    return window ? `${aim} Only values between ${window.alpha} and ${window.beta} matter.` : aim;
  }
  if (parent === null) return `The tree is worth ${value}.`;
  const worth = { "≤": "at most ", "≥": "at least " }[bound] ?? "";
  const found =
    kind === "leaf"
      ? `It reads the leaf ${value}.`
      : `This ${kind} node is worth ${worth}${value}.`;
  const end = narrowing(shape, trace, taken)?.end;
  if (!end) return found;
  const change = end === "alpha" ? "MAX raises α" : "MIN lowers β";
  return `${found} Above it, ${change} to ${parentWindow[end]}.${parentWindow.isShut ? " Now α ≥ β." : ""}`;
}

/**
 * For each moment, how many steps each trace has taken. Alpha-beta waits while minimax is in a
 * branch that it has cut, and a leaf is entered and left in one moment.
 */
export function inStep({ shape, minimax, alphaBeta }) {
  const moments = [[0, 0]];
  let taken = 0;
  minimax.steps.forEach(({ action, node }, index) => {
    if (alphaBeta.steps[taken]?.node === node) taken += 1;
    if (action === "leave" || shape[node].kind !== "leaf") moments.push([index + 1, taken]);
  });
  return moments;
}
