// What tic-tac-toe and Connect Four share: the players, the running score, and the searches.

import { effort } from "./format.js";
import { scoreLegend } from "./move-scores.js";
import { Seeds } from "./seeds.js";
import * as ui from "./ui.js";
import { div } from "./ui.js";

/** The least that the computer takes, so that its move can be seen to follow yours. */
const COURTESY_MILLIS = 350;
const PEOPLE = { id: "people", name: "Two people", about: "Take turns on this screen." };

/**
 * One thinker plays for the computer, and the other scores the moves.
 *
 * `game` has its `name`, the module's `view` and `job` for it, its `sides`, its `levels` with the
 * `firstLevel`, its `scorers`, an `example` position, and `board(play, scorer)`, which makes
 * `{ element, card, show(view, before), showScores(answer) }`.
 */
export function duel([player, judge], game) {
  const seeds = new Seeds();
  const opponents = [PEOPLE, ...game.levels];
  const newTally = ({ id }) => [id, { first: 0, draws: 0, second: 0 }];
  // Against each opponent. The first is you, or between two people the side that starts.
  let tallies = Object.fromEntries(opponents.map(newTally));
  let history = [viewOf()];
  let pause;

  const opponent = ui.menu("Opponent", opponents, game.firstLevel, changeOpponent);
  const seats = game.sides.map((side, id) => ({ id, name: `${side}, ${["first", "second"][id]}` }));
  const seat = ui.menu("You play", seats, 0, () => begin());
  const scorers = [...game.scorers, { id: "off", name: "Hidden" }];
  const scorer = ui.menu("Move scores", scorers, scorers[0].id, () => show());
  const controls = { opponent, seat, scorer };
  const figures = ui.figures("You", "Draws", "Computer");
  const board = game.board(playByHand, scorer.value);
  const paste = ui.boardBox("Board", "Load", game.example, begin);
  const [status, progress, help] = [ui.statusLine(), ui.hint(), div("")];
  const stopButton = ui.button("Stop", stop);
  const undoButton = ui.button("Undo", undo);

  const view = () => history.at(-1);
  const hasComputer = () => opponent.value() !== PEOPLE.id;
  const isComputers = ({ mover }) => hasComputer() && mover === 1 - Number(seat.value());
  const isHumans = (past) => past.mover !== null && !isComputers(past);

  function viewOf(position) {
    return JSON.parse(game.view(position));
  }

  function begin(position) {
    history = [viewOf(position)];
    paste.clearError();
    show();
  }

  /** A game that is under way goes on against the new opponent. */
  function changeOpponent() {
    if (view().mover === null) begin();
    else show();
  }

  function count(change) {
    const { mover, winner } = view();
    if (mover !== null) return;
    const isFirsts = winner === (hasComputer() ? Number(seat.value()) : 0);
    tallies[opponent.value()][winner === null ? "draws" : isFirsts ? "first" : "second"] += change;
  }

  function play(place) {
    const before = view();
    const move = before.moves.find((move) => move.place === place);
    if (!move) return;
    history.push(viewOf(move.next));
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
    show();
  }

  function stop() {
    player.hurry();
    judge.hurry();
  }

  function leave() {
    clearTimeout(pause);
    player.cancel();
    judge.cancel();
  }

  function show(before = view()) {
    leave();
    showControls();
    board.show(view(), before);
    board.showScores(null);
    progress.textContent = "";
    const { mover, winner } = view();
    if (mover === null) {
      status.textContent = winner === null ? "A draw." : `${game.sides[winner]} wins.`;
    } else if (isComputers(view())) {
      status.textContent = `${game.sides[mover]} is thinking…`;
      playComputer();
    } else {
      status.textContent = `${game.sides[mover]} to move.`;
      if (scorer.value() !== "off") think(judge, scorer, true);
    }
  }

  function showControls() {
    const { first, draws, second } = tallies[opponent.value()];
    const names = hasComputer() ? ["You", opponent.name()] : game.sides;
    figures.rename(names[0], "Draws", names[1]);
    figures.show(first, draws, second);
    seat.element.hidden = !hasComputer();
    ui.setEnabled(undoButton, history.slice(0, -1).some(isHumans));
    ui.setEnabled(stopButton, false);
    help.replaceChildren(scoreLegend(scorers.find(({ id }) => id === scorer.value()).meaning));
  }

  /**
   * Searches at the level that a menu names. Only the scorer's level puts scores on the board, and
   * only the main search of a turn shows its progress.
   */
  async function think(thinker, level, isMain) {
    const showThought = (answer) => {
      if (level.value() === scorer.value()) board.showScores(answer);
      if (isMain) progress.textContent = `${level.name()}: ${effort(answer)}`;
    };
    if (isMain) ui.setEnabled(stopButton, true);
    const args = [view().position, level.value(), seeds.next()];
    const answer = await thinker.think(game.job, args, showThought);
    if (answer && isMain) ui.setEnabled(stopButton, false);
    if (answer && !answer.error) showThought(answer);
    return answer;
  }

  async function playComputer() {
    const due = performance.now() + COURTESY_MILLIS;
    if (!["off", opponent.value()].includes(scorer.value())) think(judge, scorer, false);
    const answer = await think(player, opponent, true);
    if (!answer) return;
    if (answer.error)
      return void (status.textContent = `The computer cannot move: ${answer.error}.`);
    const wait = answer.done ? due - performance.now() : 0;
    if (wait > 0) pause = setTimeout(play, wait, answer.moves[0].move);
    else play(answer.moves[0].move);
  }

  function press(key) {
    if (key === "escape") stop();
    else if (/^[1-9]$/.test(key)) playByHand(Number(key) - 1);
    else return false;
    return true;
  }

  function save() {
    const positions = history.map(({ position }) => position);
    return { positions, tallies, settings: ui.settingsOf(controls) };
  }

  function restore(state) {
    if (state.positions.length === 0) throw new RangeError("there is no position");
    ui.restoreSettings(controls, state.settings);
    [history, tallies] = [state.positions.map(viewOf), state.tallies];
  }

  const element = ui.layout(game.name, {
    stage: [figures.element, div("board", board.element), status, progress],
    buttons: [ui.button("New game", () => begin(), "primary"), undoButton, stopButton],
    insight: board.card,
    settings: [
      ui.card(null, opponent.element, div("pair", seat.element, scorer.element)),
      ui.folded("Paste a board", paste.element),
    ],
    help,
  });
  return { element, press, save, restore, leave, enter: () => show() };
}
