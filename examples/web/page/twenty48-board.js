// The board of 2048, and the values of its directions.

import { ARROWS, effort, number } from "./format.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const SHORTEST_SWIPE = 24;

export function tileBoard(play) {
  const tiles = div("tiles");
  const wells = Array.from({ length: 16 }, () => div("well"));
  const element = html("div", { class: "board-2048", role: "img" }, wells, tiles);
  onSwipe(element, play);

  function show(view, before, millis) {
    tiles.replaceChildren(...drawTiles(before?.tiles, view, millis));
    element.setAttribute("aria-label", view.position);
    element.classList.toggle("over", view.over);
  }
  return { element, show };
}

/** The tiles of `view`, each arriving in `millis` from where it was. */
function drawTiles(before, view, millis) {
  const offset = (cell) => `${(cell % 4) * 100}% ${Math.floor(cell / 4) * 100}%`;
  const tile = (value, cell) => {
    const kind = `tile rank-${Math.min(Math.log2(value), 12)} digits-${String(value).length}`;
    const element = div(kind, html("span", {}, value));
    element.style.translate = offset(cell);
    return element;
  };
  const placed = view.tiles.map((value, cell) => (value ? tile(value, cell) : null));
  if (millis < 15) return placed.filter(Boolean);

  const merging = [];
  const appearing = new Set(placed.filter(Boolean));
  for (const [from, to] of view.paths) {
    const moving = before[from] === view.tiles[to] ? placed[to] : tile(before[from], to);
    const motion = { duration: millis, easing: "ease-out" };
    const glide = ui.animate(moving, { translate: [offset(from), offset(to)] }, motion);
    if (appearing.delete(moving)) continue;
    merging.push(moving);
    glide.onfinish = () => moving.remove();
  }
  for (const element of appearing) {
    const timing = { delay: millis * 0.6, duration: millis * 0.8, fill: "backwards" };
    ui.animate(element, { scale: [0, 1.08, 1] }, timing);
  }
  return [...merging, ...placed.filter(Boolean)];
}

function onSwipe(element, swiped) {
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.hypot(x, y) < SHORTEST_SWIPE) return;
    swiped(Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up");
  });
}

export function directionValues(play) {
  const rows = Object.entries(ARROWS).map(([way, arrow]) => {
    const text = html("span", { class: "amount" });
    const attributes = {
      type: "button",
      class: "direction",
      "data-way": way,
      onclick: () => play(way),
    };
    const label = html("span", {}, html("b", { "aria-hidden": true }, arrow), way);
    return { way, text, row: html("button", attributes, label, div("bar"), text) };
  });
  const note = ui.hint();

  /** With no answer, it shows no values, and says `why`. */
  function show(answer, why) {
    const moves = answer?.moves ?? [];
    const known = moves.map(({ value }) => value).filter((value) => value !== null);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    for (const { way, text, row } of rows) {
      const move = moves.find(({ move }) => move === way);
      const value = move?.value ?? null;
      const share =
        value === null ? 0 : high > low ? 0.2 + (0.8 * (value - low)) / (high - low) : 1;
      ui.setVariables(row, { share }).classList.toggle(
        "best",
        move !== undefined && move === moves[0],
      );
      text.textContent = value === null ? "–" : number(value, Math.abs(high) < 100 ? 2 : 0);
    }
    note.textContent = answer ? effort(answer) : why;
  }
  return {
    elements: [
      div(
        "directions",
        rows.map(({ row }) => row),
      ),
      note,
    ],
    show,
  };
}
