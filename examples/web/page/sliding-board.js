// The tiles of a sliding puzzle, and a small picture of its goal.

import { signed } from "./format.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

/** `tap` gets the number of a tile. */
export function slidingBoard(tap) {
  const element = div("board-sliding");
  const goal = html("div", { class: "goal", role: "img" });
  let tiles;

  /** Makes the tiles for a board of this size and goal. */
  function build({ rows, columns, homes }) {
    const tile = (_, index) =>
      html("button", { type: "button", class: "slider", onclick: () => tap(index + 1) });
    tiles = homes.slice(1).map(tile);
    element.replaceChildren(...tiles);
    goal.replaceChildren(...homes.map((tile) => html("span", {}, tile || null)));
    goal.setAttribute("aria-label", `the goal: ${homes.map((tile) => tile || "blank").join(" ")}`);
    for (const grid of [element, goal])
      ui.setVariables(grid, { rows, columns, side: Math.max(rows, columns) });
  }

  function show(view) {
    view.tiles.forEach((number, cell) => {
      if (number === 0) return;
      const move = view.moves.find(({ tile }) => tile === number);
      const kind = `delta ${move?.delta < 0 ? "nearer" : "farther"}`;
      const delta = move ? [" ", html("span", { class: kind }, signed(move.delta))] : [];
      const tile = tiles[number - 1];
      tile.replaceChildren(html("span", { class: "face" }, number, delta));
      tile.classList.toggle("home", view.homes[cell] === number);
      ui.setVariables(tile, { x: cell % view.columns, y: Math.floor(cell / view.columns) });
      ui.setEnabled(tile, move !== undefined);
      tile.tabIndex = move ? 0 : -1;
    });
  }
  return { element, goal, build, show };
}
