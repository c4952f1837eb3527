import { connect_four_levels, connect_four_view } from "./playground.js";
import { duel, showScore } from "./duel.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const SIDES = ["Red", "Yellow"];
const [COLUMNS, ROWS] = [7, 6];

export function connectFour(thinker) {
  return duel(thinker, {
    view: connect_four_view,
    job: "connect_four_job",
    sides: SIDES,
    levels: JSON.parse(connect_four_levels()),
    firstLevel: "medium",
    scorers: [
      { id: "hard", name: "One second" },
      { id: "mcts", name: "Monte Carlo" },
      { id: "tireless", name: "Until proven" },
    ],
    example: "The columns played, such as 4453, or six rows of X O .",
    board,
  });
}

function board(play) {
  let mover;
  const holes = Array.from({ length: COLUMNS * ROWS }, () => html("span", { class: "hole" }));
  const scores = Array.from({ length: COLUMNS }, () => html("span"));
  const names = scores.map(() => html("span", { class: "unseen" }));
  const inColumn = (cells, column) => cells.filter((_, cell) => cell % COLUMNS === column);
  const columns = scores.map((score, column) => {
    const shaft = html("span", { class: "shaft" }, inColumn(holes, column));
    const key = html("kbd", { "aria-hidden": true }, column + 1);
    const attributes = { type: "button", class: "column", onclick: () => play(column) };
    return html("button", attributes, names[column], score, shaft, key);
  });
  const line = html("ol", { class: "line" });

  function show(view, before) {
    mover = view.mover;
    view.cells.forEach((player, cell) => {
      holes[cell].replaceChildren();
      if (player === null) return;
      const disc = html("span", {
        class: `disc side-${player} ${view.lit.includes(cell) ? "lit" : ""}`,
      });
      holes[cell].append(disc);
      if (player === before.cells[cell]) return;
      const fall = Math.floor(cell / COLUMNS) + 1;
      const timing = { duration: 110 * Math.sqrt(fall), easing: "ease-in" };
      ui.animate(disc, { translate: [`0 ${-115 * fall}%`, "0 0"] }, timing);
    });
    columns.forEach((element, column) => {
      const discs = inColumn(view.cells, column).flatMap((player) => SIDES[player] ?? []);
      names[column].textContent = `column ${column + 1}, ${discs.reverse().join(" ") || "empty"} `;
      ui.setEnabled(
        element,
        view.moves.some(({ place }) => place === column),
      );
    });
  }

  function showScores(answer) {
    scores.forEach((score, column) => showScore(score, answer, column));
    const step = (column, ply) =>
      html("li", { class: `disc side-${(mover + ply) % 2}` }, column + 1);
    line.replaceChildren(...(answer?.line ?? []).map(step));
  }

  const about =
    "The best play that the search sees for both sides. The score above each column is for the side to move.";
  return {
    element: div("board-four", columns),
    card: ui.card("The expected line", line, ui.hint(about)),
    show,
    showScores,
  };
}
