import { histogram_terms, tic_tac_toe_levels, tic_tac_toe_view } from "./playground.js";
import { duel } from "./duel.js";
import { number } from "./format.js";
import { movePicker, showScore } from "./move-scores.js";
import * as ui from "./ui.js";
import { div, html, svg } from "./ui.js";

const SIDES = ["X", "O"];
const SUM = "is the sum of the histogram's terms after";

export function ticTacToe(...thinkers) {
  return duel(thinkers, {
    name: "tic-tac-toe",
    view: tic_tac_toe_view,
    job: "tic_tac_toe_job",
    sides: SIDES,
    levels: JSON.parse(tic_tac_toe_levels()),
    firstLevel: "medium",
    scorers: [
      { id: "impossible", name: "Exact" },
      { id: "histogram-1", name: "Histogram 1", meaning: `${SUM} the move. Higher is better.` },
      {
        id: "histogram-2",
        name: "Histogram 2",
        meaning: `${SUM} the best reply. Higher is better.`,
      },
    ],
    example: "X O .\n. X .\n. . O",
    board,
  });
}

/** An X or an O, in a square of side 100. */
export function mark(player) {
  return player === 0
    ? svg("path", { class: "mark side-0", d: "M27 27 73 73M73 27 27 73" })
    : svg("circle", { class: "mark side-1", cx: 50, cy: 50, r: 26 });
}

function board(play, scorer) {
  let view;
  const scores = Array.from({ length: 9 }, () => html("span"));
  const ghosts = scores.map(() => svg("svg", { class: "ghost", viewBox: "0 0 100 100" }));
  const picker = movePicker("Terms after cell", scores.length, explain);
  const cells = scores.map((_, cell) => {
    const events = picker.pointing(cell);
    return html("button", { type: "button", class: "cell", onclick: () => play(cell), ...events });
  });
  const [caption, rows, total] = [ui.hint(), html("tbody"), html("td")];

  /** Lists the terms behind the score of the move that is picked, or else of the board as it is. */
  function explain() {
    const player = view.mover ?? view.winner ?? 0;
    const plies = scorer() === "histogram-2" ? 2 : 1;
    const sum = JSON.parse(histogram_terms(view.position, player, plies, picker.place()));
    const [move, reply] = sum.line;
    let when = "as the board is. Pick a cell to try it";
    if (move !== undefined) when = `after cell ${move + 1}`;
    if (reply !== undefined) when += ` and ${SIDES[1 - player]}'s best reply, cell ${reply + 1}`;
    caption.textContent = `Histogram ${plies} for ${SIDES[player]}, ${when}.`;
    ghosts.forEach((ghost) => ghost.replaceChildren());
    sum.line.forEach((cell, ply) => ghosts[cell].append(mark((player + ply) % 2)));
    const row = ({ name, weight, lines }) => {
      const numbers = [lines, weight, lines * weight].map((value) => html("td", {}, number(value)));
      return html(
        "tr",
        { class: lines ? "" : "idle" },
        html("th", { scope: "row" }, name),
        numbers,
      );
    };
    rows.replaceChildren(...sum.terms.map(row));
    total.textContent = number(sum.total);
  }

  function show(next, before) {
    view = next;
    view.cells.forEach((player, cell) => {
      const name = html(
        "span",
        { class: "unseen" },
        `cell ${cell + 1}, ${SIDES[player] ?? "empty"} `,
      );
      const key = html("kbd", { "aria-hidden": true }, cell + 1);
      const picture = player === null ? key : svg("svg", { viewBox: "0 0 100 100" }, mark(player));
      cells[cell].replaceChildren(name, picture, ghosts[cell], scores[cell]);
      cells[cell].classList.toggle("lit", view.lit.includes(cell));
      ui.setEnabled(
        cells[cell],
        view.moves.some(({ place }) => place === cell),
      );
      if (player !== before.cells[cell]) ui.animate(picture, { scale: [0.4, 1.1, 1] }, 180);
    });
    picker.offer(view.moves);
  }

  const heads = ["term", "lines", "weight", "product"].map((text) => html("th", {}, text));
  const foot = html("tfoot", {}, html("tr", {}, html("th", { colspan: 3 }, "estimate"), total));
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), rows, foot);
  return {
    element: div("board-noughts", cells),
    card: ui.card("The histogram's terms", picker.element, caption, table),
    show,
    showScores: (answer) => scores.forEach((score, cell) => showScore(score, answer, cell)),
  };
}
