import { connect_four_levels, connect_four_view } from "./playground.js";
import { duel } from "./duel.js";
import { movePicker, scoreOf, showScore } from "./move-scores.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const SIDES = ["Red", "Yellow"];
const [COLUMNS, ROWS] = [7, 6];
const ESTIMATE = "is an estimate from the threats that each side would have. Higher is better.";
const MEAN_RESULT = "is the mean result of random games, from −1 for a loss to +1 for a win.";

export function connectFour(...thinkers) {
  return duel(thinkers, {
    name: "connect-four",
    view: connect_four_view,
    job: "connect_four_job",
    sides: SIDES,
    levels: JSON.parse(connect_four_levels()),
    firstLevel: "medium",
    scorers: [
      { id: "hard", name: "One second", meaning: ESTIMATE },
      { id: "mcts", name: "Monte Carlo", meaning: MEAN_RESULT },
      { id: "tireless", name: "Until proven", meaning: ESTIMATE },
    ],
    example: "The columns played, such as 4453, or six rows of X O .",
    board,
  });
}

function board(play) {
  let mover, answer;
  const picker = movePicker("Line after column", COLUMNS, showLine);
  const holes = Array.from({ length: COLUMNS * ROWS }, () => html("span", { class: "hole" }));
  const scores = Array.from({ length: COLUMNS }, () => html("span"));
  const names = scores.map(() => html("span", { class: "unseen" }));
  const inColumn = (cells, column) => cells.filter((_, cell) => cell % COLUMNS === column);
  const columns = scores.map((score, column) => {
    const shaft = html("span", { class: "shaft" }, inColumn(holes, column));
    const key = html("kbd", { "aria-hidden": true }, column + 1);
    const attributes = { type: "button", class: "column", onclick: () => play(column) };
    const events = picker.pointing(column);
    return html("button", { ...attributes, ...events }, names[column], score, shaft, key);
  });
  const [line, caption] = [html("ol", { class: "line" }), ui.hint()];

  function show(view, before) {
    [mover, answer] = [view.mover, null];
    picker.offer(view.moves);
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

  function showScores(latest) {
    answer = latest;
    scores.forEach((score, column) => showScore(score, answer, column));
    showLine();
  }

  function showLine() {
    const move = picker.place() === null ? answer?.moves[0] : scoreOf(answer, picker.place());
    const step = (column, ply) =>
      html("li", { class: `disc side-${(mover + ply) % 2}` }, column + 1);
    line.replaceChildren(...(move?.line ?? []).map(step));
    caption.textContent = move
      ? `The best play that the search sees if ${SIDES[mover]} takes column ${move.move + 1}. Pick another to compare.`
      : "There is a line here whenever the columns have scores.";
  }

  return {
    element: div("board-four", columns),
    card: ui.card("The expected line", picker.element, caption, line),
    show,
    showScores,
  };
}
