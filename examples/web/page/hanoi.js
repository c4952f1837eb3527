import { Towers } from "./playground.js";
import { number, plural } from "./format.js";
import * as ui from "./ui.js";
import { div, html, svg } from "./ui.js";

const PEGS = ["A", "B", "C"];
const [WIDTH, HEIGHT, FLOOR, PEG_TOP, CRUISE] = [600, 380, 340, 76, 24];
/** Above this many moves a second, a disc's flight is shorter than a frame or two. */
const FASTEST_FLIGHT = 30;

const pegX = (peg) => ((peg + 0.5) * WIDTH) / PEGS.length;

export function hanoi() {
  let towers, view, discs, thickness;
  let held = null;
  // While watching: the request for the next frame, and how far the next move has come, 0 to 1.
  let frame = null;
  let flight = 0;

  const figures = ui.figures("Moves", "Fewest");
  const status = ui.statusLine();
  const pile = svg("g");
  const progress = html("progress", { "aria-label": "Progress" });
  const watchButton = ui.button("Watch", () => (frame ? stop() : watch()), "primary");
  const counts = Array.from({ length: 20 }, (_, i) => i + 1);
  const count = ui.slider("Discs", counts, 6, String, restart);
  const speed = ui.speedSlider([1, 2, 4, 10, 30, 100, 1000, 10_000, 100_000], 4);
  const pegs = PEGS.map((name, peg) =>
    html("button", { type: "button", onclick: () => touch(peg) }, name),
  );

  function restart() {
    cancelAnimationFrame(frame);
    towers?.free();
    towers = new Towers(count.value());
    thickness = Math.min(32, (FLOOR - PEG_TOP - 14) / count.value());
    discs = counts.slice(0, count.value()).map((size) => {
      const width = 40 + (146 * size) / count.value();
      const shape = { x: -width / 2, width, height: thickness - 1.5, rx: thickness / 2.4 };
      const hue = 15 + (215 * (size - 1)) / Math.max(1, count.value() - 1);
      return svg("rect", { ...shape, fill: `hsl(${hue} 72% 56%)` });
    });
    pile.replaceChildren(...discs);
    stop();
  }

  function stop() {
    cancelAnimationFrame(frame);
    [frame, flight, held] = [null, 0, null];
    watchButton.textContent = "Watch";
    show();
  }

  function watch() {
    if (!view.next) restart();
    held = null;
    watchButton.textContent = "Stop";
    let last;
    frame = requestAnimationFrame(function tick(now) {
      // A hidden tab gets no frames, and should not leap ahead when it is back.
      flight += (Math.min(now - (last ?? now), 100) / 1000) * speed.value();
      last = now;
      towers.advance(Math.floor(flight));
      flight %= 1;
      frame = requestAnimationFrame(tick);
      show();
      if (view.solved) stop();
    });
  }

  function oneMove() {
    if (!view.next) return;
    stop();
    transfer(view.next.from, view.next.to, 0);
  }

  function touch(peg) {
    if (frame) stop();
    if (view.solved) return;
    const from = held;
    held = from === null && view.stacks[peg].length > 0 ? peg : null;
    if (from === null || from === peg) show();
    else transfer(from, peg, 1);
  }

  /** Plays a move, and flies its disc from the corner `first` of its route. */
  function transfer(from, to, first) {
    const [disc, keyframes] = [discs[view.stacks[from].at(-1) - 1], route(from, to).slice(first)];
    const isLegal = towers.transfer(from, to);
    show();
    if (isLegal) ui.animate(disc, { translate: keyframes.map(pixels) }, 260);
    else status.textContent = "A disc cannot rest on a smaller one.";
  }

  const spot = (peg, level) => [pegX(peg), FLOOR - (level + 1) * thickness];
  const pixels = ([x, y]) => `${x}px ${y}px`;

  /** Up, across and down. */
  function route(from, to) {
    const [start, end] = [
      spot(from, view.stacks[from].length - 1),
      spot(to, view.stacks[to].length),
    ];
    return [start, [start[0], CRUISE], [end[0], CRUISE], end];
  }

  function along(corners, share) {
    const leg = Math.floor(share * 3);
    const part = share * 3 - leg;
    return corners[leg].map((start, axis) => start + (corners[leg + 1][axis] - start) * part);
  }

  function show() {
    view = JSON.parse(towers.view());
    const put = (disc, point) => (discs[disc - 1].style.translate = pixels(point));
    view.stacks.forEach((stack, peg) => {
      stack.forEach((disc, level) => put(disc, spot(peg, level)));
      pegs[peg].setAttribute("aria-label", `peg ${PEGS[peg]}: ${stack.join(" ") || "empty"}`);
      pegs[peg].setAttribute("aria-pressed", held === peg);
    });
    if (held !== null) put(view.stacks[held].at(-1), [pegX(held), CRUISE]);
    if (frame && view.next && speed.value() <= FASTEST_FLIGHT) {
      const { from, to } = view.next;
      put(view.stacks[from].at(-1), along(route(from, to), flight));
    }
    figures.show(number(view.moves), number(view.fewest));
    progress.value = view.next || view.solved ? view.moves / view.fewest : 0;
    ui.setEnabled(stepButton, view.next !== null);
    ui.setText(status, news());
  }

  function news() {
    if (view.solved) return `Solved in ${plural(view.moves, "move")}.`;
    if (frame) return "Playing the shortest solution.";
    if (held !== null) return "Now choose where the disc goes.";
    if (!view.next) return "Off the shortest solution, so Watch will start over.";
    return "Tap two pegs, or press A, B or C.";
  }

  function press(key) {
    if (key === "escape") stop();
    else if (/^[abc123]$/.test(key)) touch("abc123".indexOf(key) % 3);
    else return false;
    return true;
  }

  function save() {
    return {
      position: view.position,
      moves: view.moves,
      settings: ui.settingsOf({ count, speed }),
    };
  }

  function restore({ position, moves, settings }) {
    ui.restoreSettings({ count, speed }, settings);
    restart();
    towers.restore(position, moves);
    show();
  }

  const stepButton = ui.button("One move", oneMove);
  restart();
  const rod = (_, peg) =>
    svg("rect", { x: pegX(peg) - 5, y: PEG_TOP, width: 10, height: FLOOR - PEG_TOP + 6, rx: 5 });
  const floor = svg("rect", { x: 4, y: FLOOR, width: WIDTH - 8, height: 12, rx: 6 });
  const frameWork = svg("g", { class: "stand" }, PEGS.map(rod), floor);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT - 20}`, "aria-hidden": true },
    frameWork,
    pile,
  );
  const buttons = [watchButton, stepButton, ui.button("Restart", restart)];
  const about =
    "Every other move takes the smallest disc one peg round, and between them only one other move is legal. Each disc more doubles the work: twenty take 1,048,575 moves.";
  const element = ui.layout("hanoi", {
    stage: [figures.element, div("board-hanoi", picture, div("pegs", pegs)), status],
    buttons,
    insight: ui.card("The shortest solution", progress, ui.hint(about)),
    settings: ui.card(null, count.element, speed.element),
    help: ui.legend(
      ["The goal", "is the whole tower on C. A disc may never rest on a smaller one."],
      ["Fewest", "is the length of the shortest solution from the start: 2ⁿ − 1 for n discs."],
    ),
  });
  return { element, press, save, restore, leave: stop };
}
