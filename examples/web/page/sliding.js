import { sliding_scramble, sliding_solvers, sliding_view } from "./playground.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const MOST_STEPS_SHOWN = 60;

export function sliding(thinker) {
  const seeds = ui.seeds();
  let view, moves, tiles, pause;
  // The ways in which tiles slide from here to the goal, once a search has found them.
  let plan = null;
  let isBusy = false;

  const figures = ui.figures("Moves", "Manhattan distance", "Moves to go");
  const board = div("board-sliding");
  const [status, effort] = [ui.statusLine(), ui.hint()];
  const steps = html("ol", { class: "steps" });
  const solveButton = ui.button(
    "Solve",
    () => (isBusy ? interrupt() : follow(Infinity)),
    "primary",
  );
  const sides = [3, 4, 5].map((side) => ({ id: side, name: `${side} × ${side}` }));
  const size = ui.menu("Size", sides, 3, scramble);
  const solver = ui.menu("Search", JSON.parse(sliding_solvers()), "ida-star", forgetPlan);
  const speed = ui.speedSlider([1, 2, 4, 8, 16, 32, 128], 4);

  function setBusy(busy) {
    isBusy = busy;
    solveButton.textContent = busy ? "Stop" : "Solve";
  }

  function stop() {
    thinker.cancel();
    clearTimeout(pause);
    setBusy(false);
  }

  function interrupt() {
    if (!isBusy) return;
    stop();
    show();
    status.textContent = "Stopped.";
  }

  function forgetPlan() {
    stop();
    plan = null;
    effort.textContent =
      "A tile's badge is its delta: how its move changes the Manhattan distance.";
    show();
  }

  function scramble() {
    load(sliding_scramble(Number(size.value()), seeds()));
  }

  function load(position) {
    view = JSON.parse(sliding_view(position));
    moves = 0;
    tiles = new Map();
    for (let tile = 1; tile < view.tiles.length; tile++) {
      const onclick = () => playByHand(view.moves.find((move) => move.tile === tile));
      tiles.set(tile, html("button", { type: "button", class: "slider", onclick }));
    }
    board.replaceChildren(...tiles.values());
    const { rows, columns } = view;
    ui.setVariables(board, { rows, columns, side: Math.max(rows, columns) });
    forgetPlan();
  }

  function play(move) {
    view = JSON.parse(sliding_view(move.next));
    moves += 1;
    if (plan?.shift() !== move.way) forgetPlan();
    else show();
  }

  function playByHand(move) {
    if (!move) return;
    stop();
    play(move);
  }

  /** Plays `count` moves of the plan, which it first asks for if there is none. */
  async function follow(count) {
    stop();
    if (view.solved || !view.reachable.includes(view.goal)) return;
    setBusy(true);
    if (!plan) {
      status.textContent = "Searching…";
      const args = [view.position, solver.value()];
      const answer = await thinker.think("sliding_job", args, { isDeaf: true });
      if (!answer) return;
      if (answer.error) {
        status.textContent = `No solution: ${answer.error}.`;
        return setBusy(false);
      }
      plan = answer.ways;
      effort.textContent = `${ui.plural(plan.length, "move")} · ${ui.effort(answer)}`;
    }
    play(view.moves.find(({ way }) => way === plan[0]));
    if (count > 1 && !view.solved) pause = setTimeout(follow, 1000 / speed.value(), count - 1);
    else setBusy(false);
  }

  function show() {
    view.tiles.forEach((tile, cell) => {
      if (tile === 0) return;
      const move = view.moves.find((move) => move.tile === tile);
      const kind = `delta ${move?.delta < 0 ? "nearer" : "farther"}`;
      const delta = move ? [" ", html("span", { class: kind }, ui.signed(move.delta))] : [];
      const element = tiles.get(tile);
      element.replaceChildren(html("span", { class: "face" }, tile, delta));
      element.classList.toggle("home", view.homes[cell] === tile);
      ui.setVariables(element, { x: cell % view.columns, y: Math.floor(cell / view.columns) });
      ui.setEnabled(element, move !== undefined);
      element.tabIndex = move ? 0 : -1;
    });
    figures.show(ui.number(moves), view.distance, view.solved ? 0 : (plan?.length ?? "?"));
    const shown = (plan ?? []).slice(0, MOST_STEPS_SHOWN).map((way) => ui.ARROWS[way]);
    if (plan?.length > shown.length) shown.push("…");
    steps.replaceChildren(...shown.map((arrow) => html("li", {}, arrow)));
    status.textContent = news();
  }

  function news() {
    if (view.solved) return moves ? `Solved in ${ui.plural(moves, "move")}.` : "Already solved.";
    if (view.reachable.includes(view.goal)) return "Tap a tile, or use the arrow keys.";
    const others = view.reachable.map((goal) => `“goal: ${goal}”`).join(" or ");
    const advice = others ? `Add the line ${others}, or swap two tiles.` : "Swap two tiles.";
    return `No moves lead from this board to its goal. ${advice}`;
  }

  function press(key) {
    if (key === "escape") interrupt();
    else if (ui.wayOf(key)) playByHand(view.moves.find(({ way }) => way === ui.wayOf(key)));
    else return false;
    return true;
  }

  scramble();
  const buttons = [
    solveButton,
    ui.button("One move", () => follow(1)),
    ui.button("Scramble", scramble),
  ];
  const element = ui.layout(
    [figures.element, board, status],
    [
      ui.card(
        null,
        div("buttons", buttons),
        solver.element,
        div("pair", size.element, speed.element),
      ),
      ui.card("The solution", steps, effort),
      ui.pasteBox("8 6 7\n2 5 4\n3 _ 1", load),
    ],
  );
  return { element, press, leave: interrupt };
}
