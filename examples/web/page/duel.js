// What tic-tac-toe and Connect Four share: the players, the running score, and the moves' scores.

import * as ui from "./ui.js";
import { div, html } from "./ui.js";

/** The least that the computer takes, so that its move can be seen to follow yours. */
const COURTESY_MILLIS = 350;

/**
 * `game` has the module's `view` and `job` for it, its `sides`, its `levels` and `scorers` with the
 * first of each, an `example` position, and `board(play, scorer)`, which makes
 * `{ element, card, show(view, before), showScores(answer) }`.
 */
export function duel(thinker, game) {
  const seeds = ui.seeds();
  let history, tally, pause;

  const people = { id: "people", name: "Two people", about: "Take turns on this screen." };
  const opponent = ui.menu("Opponent", [people, ...game.levels], game.firstLevel, newMatch);
  const seats = game.sides.map((side, id) => ({ id, name: `${side}, ${["first", "second"][id]}` }));
  const seat = ui.menu("You play", seats, 0, newMatch);
  const scorers = [...game.scorers, { id: "off", name: "Hidden" }];
  const scorer = ui.menu("Move scores", scorers, scorers[0].id, () => show(view()));
  const figures = ui.figures(game.sides[0], "Draws", game.sides[1]);
  const board = game.board(playByHand, scorer.value);
  const [status, effort] = [ui.statusLine(), ui.hint()];
  const stopButton = ui.button("Stop", stop);
  const undoButton = ui.button("Undo", undo);

  const view = () => history.at(-1);
  const isComputers = ({ mover }) =>
    opponent.value() !== "people" && mover === 1 - Number(seat.value());
  const isHumans = (past) => past.mover !== null && !isComputers(past);

  function begin(position) {
    history = [JSON.parse(game.view(position))];
    show(view());
  }

  function newMatch() {
    tally = [0, 0, 0];
    seat.element.hidden = opponent.value() === "people";
    begin();
  }

  function count(change) {
    if (view().mover === null) tally[view().winner === null ? 1 : 2 * view().winner] += change;
  }

  function play(place) {
    const before = view();
    const move = before.moves.find((move) => move.place === place);
    if (!move) return;
    history.push(JSON.parse(game.view(move.next)));
    count(1);
    show(before);
  }

  function playByHand(place) {
    if (isHumans(view())) play(place);
  }

  function undo() {
    const turn = history.slice(0, -1).findLastIndex(isHumans);
    if (turn < 0) return;
    count(-1);
    history.length = turn + 1;
    show(view());
  }

  function stop() {
    thinker.hurry();
  }

  function leave() {
    clearTimeout(pause);
    thinker.cancel();
  }

  function show(before) {
    leave();
    const { mover, winner } = view();
    figures.show(...tally);
    board.show(view(), before);
    showThought(null);
    ui.setEnabled(undoButton, history.slice(0, -1).some(isHumans));
    ui.setEnabled(stopButton, false);
    if (mover === null) {
      status.textContent = winner === null ? "A draw." : `${game.sides[winner]} wins.`;
    } else {
      status.textContent = `${game.sides[mover]} ${isComputers(view()) ? "is thinking…" : "to move."}`;
      think();
    }
  }

  function showThought(answer) {
    board.showScores(scorer.value() === "off" ? null : answer);
    effort.textContent = answer ? ui.effort(answer) : "";
  }

  async function think() {
    const willPlay = isComputers(view());
    const level = willPlay ? opponent.value() : scorer.value();
    if (level === "off") return;
    ui.setEnabled(stopButton, true);
    const args = [view().position, level, seeds()];
    const answer = await thinker.think(game.job, args, { onProgress: showThought });
    if (!answer) return;
    ui.setEnabled(stopButton, false);
    if (answer.error) return void (status.textContent = answer.error);
    showThought(answer);
    if (!willPlay) return;
    const wait = answer.done ? COURTESY_MILLIS - answer.millis : 0;
    if (wait > 0) pause = setTimeout(play, wait, answer.moves[0].move);
    else play(answer.moves[0].move);
  }

  function press(key) {
    if (key === "escape") stop();
    else if (/^[1-9]$/.test(key)) playByHand(Number(key) - 1);
    else return false;
    return true;
  }

  newMatch();
  const buttons = [ui.button("New game", () => begin(), "primary"), undoButton, stopButton];
  const element = ui.layout(
    [figures.element, board.element, status, effort],
    [
      ui.card(
        null,
        div("buttons", buttons),
        opponent.element,
        div("pair", seat.element, scorer.element),
      ),
      board.card,
      ui.pasteBox(game.example, begin),
    ],
  );
  return { element, press, leave, enter: () => show(view()) };
}

/** Writes in `element` the score that `answer` gives to the move at `place`, for the mover. */
export function showScore(element, answer, place) {
  const { value, winIn, lossIn, proven, best } =
    answer?.moves.find(({ move }) => move === place) ?? {};
  const forced = (words, moves) => [html("small", {}, words), moves];
  let text = [];
  if (winIn != null) text = forced("win in ", winIn);
  else if (lossIn != null) text = forced("loss in ", lossIn);
  else if (value != null)
    text = [proven && value === 0 ? "draw" : ui.signed(value, 2).replace(",", "")];
  element.replaceChildren(...text);
  element.className = `score ${best ? "best" : ""} ${lossIn != null ? "lost" : ""}`;
}
