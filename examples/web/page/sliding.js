import * as rust from "./playground.js";
import { ARROWS, effort, number, plural } from "./format.js";
import { wayOf } from "./keys.js";
import { Seeds } from "./seeds.js";
import { slidingBoard } from "./sliding-board.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const MOST_STEPS_SHOWN = 36;
const SIZES = ["3x3", "4x4", "5x5"];
const OWN_GOAL = { id: "custom", name: "Your own" };

export function sliding(thinker) {
  const seeds = new Seeds();
  let view, moves, pause;
  // The ways in which tiles slide from here to the goal, once a search has found them.
  let plan = null;
  // How far a search from here has got, until it finds them.
  let progress = null;
  let isBusy = false;

  const figures = ui.figures("Moves", "Manhattan distance", "Moves to go");
  const board = slidingBoard((tile) => playByHand(view.moves.find((move) => move.tile === tile)));
  const [status, spent] = [ui.statusLine(), ui.hint()];
  const steps = html("ol", { class: "steps" });
  const solveButton = ui.button(
    "Solve",
    () => (isBusy ? interrupt() : follow(Infinity)),
    "primary",
  );
  const stepButton = ui.button("One move", () => follow(1));
  const solver = ui.menu("Search", JSON.parse(rust.sliding_solvers()), "ida-star", forgetPlan);
  const speed = ui.speedSlider([1, 2, 4, 8, 16, 32, 128], 4);
  const size = ui.menu("Size", SIZES.map(sizeChoice), SIZES[0], resize);
  const goals = JSON.parse(rust.sliding_goals()).map(goalChoice);
  const goal = ui.menu("Goal", [...goals, OWN_GOAL], goals[0].id, chooseGoal);
  const ownGoal = ui.boardBox("Your goal", "Set the goal", "1 4 7\n2 5 8\n3 6 _", aimAt);
  const paste = ui.boardBox("Board", "Load", "8 6 7\n2 5 4\n3 _ 1", load);

  function stop() {
    thinker.cancel();
    clearTimeout(pause);
    isBusy = false;
  }

  function interrupt() {
    if (!isBusy) return;
    stop();
    show(plan ? "Stopped." : "Stopped. Solve goes on with this search.");
  }

  function forgetPlan() {
    stop();
    [plan, progress] = [null, null];
    spent.textContent = "Press Solve to search for one.";
    show();
  }

  function scramble(position) {
    begin(rust.sliding_scramble(position, seeds.next()));
  }

  /** A goal of one's own fits only one size. */
  function resize() {
    const name = goal.value() === OWN_GOAL.id ? goals[0].id : goal.value();
    scramble(rust.sliding_solved(...size.value().split("x").map(Number), name));
  }

  function chooseGoal(name) {
    ownGoal.element.hidden = name !== OWN_GOAL.id;
    if (name !== OWN_GOAL.id) aimAt(rust.sliding_solved(view.rows, view.columns, name));
  }

  function aimAt(goalText) {
    const { position, isKept } = JSON.parse(rust.sliding_aim(view.position, goalText));
    if (isKept) return begin(position);
    scramble(position);
    show("A new board, since the last cannot reach this goal.");
  }

  function load(text) {
    begin(rust.sliding_paste(text, view.position));
  }

  function begin(position, movesSoFar = 0) {
    [view, moves] = [JSON.parse(rust.sliding_view(position)), movesSoFar];
    board.build(view);
    for (const box of [paste, ownGoal]) box.clearError();
    const shape = `${view.rows}x${view.columns}`;
    size.offer([...new Set([...SIZES, shape])].map(sizeChoice), shape);
    goal.set(view.goal);
    ownGoal.element.hidden = view.goal !== OWN_GOAL.id;
    forgetPlan();
  }

  function play(move) {
    view = JSON.parse(rust.sliding_view(move.next));
    moves += 1;
    if (plan?.shift() !== move.way) forgetPlan();
    else show();
  }

  function playByHand(move) {
    if (!move) return;
    stop();
    play(move);
  }

  /** Plays `count` moves of the plan, which it first searches for if there is none. */
  async function follow(count) {
    stop();
    if (view.solved) return;
    isBusy = true;
    if (!plan) await search();
    if (!plan) return;
    isBusy = count > 1 && plan.length > 1;
    play(view.moves.find(({ way }) => way === plan[0]));
    if (isBusy) pause = setTimeout(follow, 1000 / speed.value(), count - 1);
  }

  async function search() {
    show();
    const answer = await thinker.think(
      "sliding_job",
      [view.position, solver.value()],
      showProgress,
    );
    if (!answer) return;
    if (answer.ways) {
      plan = answer.ways;
      spent.textContent = `${plural(plan.length, "move")} · ${effort(answer)}`;
      return;
    }
    stop();
    if (answer.error) return show(`No moves: ${answer.error}.`);
    showProgress(answer);
    show(`${solver.name()} ${answer.failure}. Try another search.`);
  }

  function showProgress(latest) {
    progress = latest;
    const bound = latest.atLeast ? `At least ${plural(latest.atLeast, "move")} · ` : "";
    spent.textContent = bound + effort(latest);
    showFigures();
  }

  function showFigures() {
    const bound = progress?.atLeast ? `≥ ${progress.atLeast}` : "?";
    figures.show(number(moves), view.distance, view.solved ? 0 : (plan?.length ?? bound));
  }

  function show(message = news()) {
    board.show(view);
    showFigures();
    const shown = (plan ?? []).slice(0, MOST_STEPS_SHOWN).map((way) => ARROWS[way]);
    if (plan?.length > shown.length) shown.push("…");
    steps.replaceChildren(...shown.map((arrow) => html("li", {}, arrow)));
    solveButton.textContent = isBusy ? "Stop" : "Solve";
    for (const button of [solveButton, stepButton]) ui.setEnabled(button, !view.solved);
    ui.setText(status, message);
  }

  function news() {
    if (view.solved) return moves ? `Solved in ${plural(moves, "move")}.` : "Already solved.";
    if (isBusy) return plan ? "Playing the solution." : "Searching…";
    return "Tap a tile, or use the arrow keys.";
  }

  function press(key) {
    if (key === "escape") interrupt();
    else if (wayOf(key)) playByHand(view.moves.find(({ way }) => way === wayOf(key)));
    else return false;
    return true;
  }

  function save() {
    const settings = ui.settingsOf({ solver, speed });
    return { position: view.position, moves, scrambles: seeds.used, settings };
  }

  function restore(state) {
    ui.restoreSettings({ solver, speed }, state.settings);
    begin(rust.sliding_paste(state.position, view.position), state.moves);
    seeds.used = state.scrambles;
  }

  resize();
  const element = ui.layout("sliding", {
    stage: [figures.element, div("board", board.element), status],
    buttons: [solveButton, stepButton, ui.button("Scramble", () => scramble(view.position))],
    insight: [
      ui.card(null, div("goal-row", board.goal, goal.element), ownGoal.element),
      ui.card("The solution", steps, spent),
    ],
    settings: [
      ui.card(null, solver.element, div("pair", size.element, speed.element)),
      ui.folded("Paste a board", paste.element),
    ],
    help: ui.legend(
      [
        "Manhattan distance",
        "adds up the rows and columns between each tile and its place in the goal. No solution is shorter.",
      ],
      [
        "A tile's badge",
        "is its delta: how its move changes that distance. A green tile is in its place.",
      ],
      ["Nodes", "are the boards that the search has visited."],
    ),
  });
  return { element, press, save, restore, leave: interrupt };
}

const sizeChoice = (id) => ({ id, name: id.replace("x", " × ") });
const goalChoice = (id) => ({ id, name: id[0].toUpperCase() + id.slice(1) });
