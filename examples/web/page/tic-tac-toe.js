import { histogram_terms, tic_tac_toe_levels, tic_tac_toe_view } from "./playground.js";
import { duel, showScore } from "./duel.js";
import * as ui from "./ui.js";
import { div, html, svg } from "./ui.js";

const SIDES = ["X", "O"];

export function ticTacToe(thinker) {
  return duel(thinker, {
    view: tic_tac_toe_view,
    job: "tic_tac_toe_job",
    sides: SIDES,
    levels: JSON.parse(tic_tac_toe_levels()),
    firstLevel: "medium",
    scorers: [
      { id: "impossible", name: "Exact" },
      { id: "histogram-1", name: "Histogram 1" },
      { id: "histogram-2", name: "Histogram 2" },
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
  const cells = scores.map((_, cell) => {
    const [point, unpoint] = [() => explain(cell), () => explain(null)];
    const events = {
      onpointerenter: point,
      onfocus: point,
      onpointerleave: unpoint,
      onblur: unpoint,
    };
    return html("button", { type: "button", class: "cell", onclick: () => play(cell), ...events });
  });
  const [caption, rows, total] = [ui.hint(), html("tbody"), html("td")];

  /** Lists the terms for the board after a move at `cell`, or else for the board as it is. */
  function explain(cell) {
    const move = view.moves.find(({ place }) => place === cell);
    const player = view.mover ?? view.winner ?? 0;
    const plies = scorer() === "histogram-2" ? 2 : 1;
    const sum = JSON.parse(histogram_terms(move?.next ?? view.position, player, plies));
    caption.textContent = move
      ? `For ${SIDES[player]}, after playing cell ${cell + 1}.`
      : `For ${SIDES[player]}, as the board is. Point at a cell to try it.`;
    const row = ({ name, weight, lines }) => {
      const numbers = [lines, weight, lines * weight].map((value) =>
        html("td", {}, ui.number(value)),
      );
      return html(
        "tr",
        { class: lines ? "" : "idle" },
        html("th", { scope: "row" }, name),
        numbers,
      );
    };
    rows.replaceChildren(...sum.terms.map(row));
    total.textContent = ui.number(sum.total);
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
      cells[cell].replaceChildren(name, picture, scores[cell]);
      cells[cell].classList.toggle("lit", view.lit.includes(cell));
      ui.setEnabled(
        cells[cell],
        view.moves.some(({ place }) => place === cell),
      );
      if (player !== before.cells[cell]) ui.animate(picture, { scale: [0.4, 1.1, 1] }, 180);
    });
    explain(null);
  }

  const heads = ["term", "lines", "weight", "product"].map((text) => html("th", {}, text));
  const foot = html("tfoot", {}, html("tr", {}, html("th", { colspan: 3 }, "estimate"), total));
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), rows, foot);
  return {
    element: div("board-noughts", cells),
    card: ui.card("The histogram's terms", table, caption),
    show,
    showScores: (answer) => scores.forEach((score, cell) => showScore(score, answer, cell)),
  };
}
