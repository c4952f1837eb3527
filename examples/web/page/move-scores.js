// The score of a move in a duel, and the choice of a move to look into without playing it.

import { signed } from "./format.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

/** No win takes fewer than one move and no loss fewer than two, so such counts are exact. */
const SHORTEST_LOSS = 2;

export const scoreOf = (answer, place) => answer?.moves.find(({ move }) => move === place);

/** Writes in `element` the score that `answer` gives to the move at `place`, for the mover. */
export function showScore(element, answer, place) {
  const { value, winIn, lossIn, proven, mayEndSooner, best } = scoreOf(answer, place) ?? {};
  const forced = (words, moves) => [
    html("small", {}, words),
    mayEndSooner && moves > SHORTEST_LOSS ? `≤${moves}` : moves,
  ];
  let text = [];
  if (winIn != null) text = forced("win in ", winIn);
  else if (lossIn != null) text = forced("loss in ", lossIn);
  else if (value != null)
    text = [proven && value === 0 ? "draw" : signed(value, 2).replace(",", "")];
  element.replaceChildren(...text);
  element.className = `score ${best ? "best" : ""} ${lossIn != null ? "lost" : ""}`;
}

/** The legend of the scores. `meaning` is that of a plain number, if the scorer gives any. */
export function scoreLegend(meaning) {
  return ui.legend(
    ["Each score", "is for the side to move, if it plays there. The best is green."],
    [
      "Win in 5",
      "is a forced win in 5 moves, counting both sides' and this one. With ≤, it may come sooner.",
    ],
    meaning ? ["A number", meaning] : ["Draw", "means that neither side can then force a win."],
    ui.EFFORT_ENTRY,
  );
}

/**
 * A row of buttons, one for each place, since a finger cannot point without playing. `pointing`
 * gives the events that let a mouse or the focus pick a place on the board too.
 */
export function movePicker(label, places, onPick) {
  let [legal, pinned, pointed] = [[], null, null];
  const place = () => [pointed, pinned].find((place) => legal.includes(place)) ?? null;
  const buttons = Array.from({ length: places }, (_, index) => {
    const onclick = () => {
      if (legal.includes(index)) pinned = pinned === index ? null : index;
      point(null);
    };
    const name = `${label} ${index + 1}`;
    return html(
      "button",
      { type: "button", class: "button", "aria-label": name, onclick },
      index + 1,
    );
  });

  function point(index) {
    pointed = index;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === place()));
    onPick();
  }

  /** Starts afresh, on a board with these moves. */
  function offer(moves) {
    [legal, pinned] = [moves.map(({ place }) => place), null];
    buttons.forEach((button, index) => ui.setEnabled(button, legal.includes(index)));
    point(null);
  }

  function pointing(index) {
    const [enter, leave] = [() => point(index), () => point(null)];
    return { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave };
  }
  return { element: div("picker", buttons), place, offer, pointing };
}
