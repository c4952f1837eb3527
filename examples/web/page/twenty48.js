import { twenty48_bots, twenty48_slide, twenty48_start } from "./playground.js";
import * as ui from "./ui.js";
import { div, html } from "./ui.js";

const BEST_SCORE_KEY = "plywise.2048.best.v1";
const SHORTEST_SWIPE = 24;

export function twenty48(thinker) {
  const [dice, botSeeds] = [ui.seeds(), ui.seeds()];
  let view, answer, pause, lastMoveAt;
  // How many more moves the bot is to play: 0, 1 or Infinity.
  let owed = 0;
  let best = Number(stored((storage) => storage.getItem(BEST_SCORE_KEY))) || 0;

  const figures = ui.figures("Score", "Best", "Time");
  const timer = stopwatch(showFigures);
  const tiles = div("tiles");
  const wells = Array.from({ length: 16 }, () => div("well"));
  const board = html("div", { class: "board-2048", role: "img" }, wells, tiles);
  const status = ui.statusLine();
  const values = directionValues(playByHand);
  const playButton = ui.button("Play", () => (owed > 1 ? stop() : order(Infinity)), "primary");
  const bot = ui.menu("Bot", JSON.parse(twenty48_bots()), "depth-3", think);
  const speed = ui.speedSlider([1, 2, 4, 8, 16, 32, Infinity], 8, playWhenDue);
  onSwipe(board, playByHand);

  function showFigures() {
    figures.show(ui.number(view.score), ui.number(best), timer.text());
  }

  function setOwed(moves) {
    owed = moves;
    playButton.textContent = owed > 1 ? "Stop" : "Play";
    clearTimeout(pause);
  }

  function order(moves) {
    if (view.over && moves === 1) return;
    if (view.over) restart();
    setOwed(moves);
    lastMoveAt = -Infinity;
    if (answer) playWhenDue();
    else think();
  }

  function stop() {
    setOwed(0);
    thinker.cancel();
    timer.pause();
  }

  async function think() {
    answer = null;
    clearTimeout(pause);
    if (view.over) return values.show(null);
    const args = [view.position, bot.value(), botSeeds()];
    const result = await thinker.think("twenty48_job", args, { onProgress: values.show });
    if (result?.error) status.textContent = result.error;
    if (!result || result.error) return;
    values.show((answer = result));
    playWhenDue();
  }

  function playWhenDue() {
    clearTimeout(pause);
    if (!owed || !answer) return;
    const period = 1000 / speed.value();
    const wait = lastMoveAt + period - performance.now();
    if (wait > 1) return void (pause = setTimeout(playWhenDue, wait));
    lastMoveAt = performance.now();
    owed -= 1;
    slide(answer.moves[0].move, owed ? Math.min(110, period * 0.6) : 110);
  }

  function playByHand(way) {
    setOwed(0);
    slide(way, 110);
  }

  function slide(way, millis) {
    const next = twenty48_slide(view.position, way, dice());
    if (!next) return;
    timer.run();
    show(JSON.parse(next), millis);
  }

  function restart() {
    stop();
    timer.reset();
    show(JSON.parse(twenty48_start(dice())), 0);
  }

  function show(next, millis) {
    tiles.replaceChildren(...drawTiles(view?.tiles, next, millis));
    view = next;
    board.setAttribute("aria-label", view.position);
    board.classList.toggle("over", view.over);
    if (view.score > best)
      stored((storage) => storage.setItem(BEST_SCORE_KEY, (best = view.score)));
    if (view.over) stop();
    const news = view.over
      ? `Game over: ${ui.number(view.score)} points, and the tile ${view.largest}.`
      : view.largest >= 2048
        ? `${view.largest}! The game goes on.`
        : "Swipe, press an arrow, or let it play.";
    if (status.textContent !== news) status.textContent = news;
    showFigures();
    think();
  }

  function press(key) {
    if (key === "escape") stop();
    else if (ui.wayOf(key)) playByHand(ui.wayOf(key));
    else return false;
    return true;
  }

  restart();
  const buttons = [
    playButton,
    ui.button("One move", () => order(1)),
    ui.button("Restart", restart),
  ];
  const element = ui.layout(
    [figures.element, board, status],
    [
      ui.card(null, div("buttons", buttons), bot.element, speed.element),
      ui.card("The value of each direction", values.elements),
    ],
  );
  return { element, press, enter: think, leave: stop };
}

/** The tiles of `view`, each arriving in `millis` from where it was. */
function drawTiles(before, view, millis) {
  const offset = (cell) => `${(cell % 4) * 100}% ${Math.floor(cell / 4) * 100}%`;
  const tile = (value, cell) => {
    const kind = `tile rank-${Math.min(Math.log2(value), 12)} digits-${String(value).length}`;
    const element = div(kind, html("span", {}, value));
    element.style.translate = offset(cell);
    return element;
  };
  const placed = view.tiles.map((value, cell) => (value ? tile(value, cell) : null));
  if (millis < 15) return placed.filter(Boolean);

  const merging = [];
  const appearing = new Set(placed.filter(Boolean));
  for (const [from, to] of view.paths) {
    const moving = before[from] === view.tiles[to] ? placed[to] : tile(before[from], to);
    const motion = { duration: millis, easing: "ease-out" };
    const glide = ui.animate(moving, { translate: [offset(from), offset(to)] }, motion);
    if (appearing.delete(moving)) continue;
    merging.push(moving);
    glide.onfinish = () => moving.remove();
  }
  for (const element of appearing) {
    const timing = { delay: millis * 0.6, duration: millis * 0.8, fill: "backwards" };
    ui.animate(element, { scale: [0, 1.08, 1] }, timing);
  }
  return [...merging, ...placed.filter(Boolean)];
}

function directionValues(play) {
  const rows = Object.entries(ui.ARROWS).map(([way, arrow]) => {
    const text = html("span", { class: "amount" });
    const attributes = {
      type: "button",
      class: "direction",
      "data-way": way,
      onclick: () => play(way),
    };
    const label = html("span", {}, html("b", { "aria-hidden": true }, arrow), way);
    return { way, text, row: html("button", attributes, label, div("bar"), text) };
  });
  const effort = ui.hint();

  function show(answer) {
    const moves = answer?.moves ?? [];
    const known = moves.map(({ value }) => value).filter((value) => value !== null);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    for (const { way, text, row } of rows) {
      const move = moves.find(({ move }) => move === way);
      const value = move?.value ?? null;
      const share =
        value === null ? 0 : high > low ? 0.2 + (0.8 * (value - low)) / (high - low) : 1;
      ui.setVariables(row, { share }).classList.toggle(
        "best",
        move !== undefined && move === moves[0],
      );
      text.textContent = value === null ? "–" : ui.number(value, Math.abs(high) < 100 ? 2 : 0);
    }
    effort.textContent = answer ? ui.effort(answer) : "No move is left.";
  }
  return { elements: [...rows.map(({ row }) => row), effort], show };
}

function onSwipe(element, swiped) {
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointerup", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.hypot(x, y) < SHORTEST_SWIPE) return;
    swiped(Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up");
  });
}

function stopwatch(onTick) {
  let [banked, since, ticker] = [0, null, undefined];
  const elapsed = () => banked + (since === null ? 0 : performance.now() - since);
  return {
    run() {
      if (since === null) [since, ticker] = [performance.now(), setInterval(onTick, 250)];
    },
    pause() {
      [banked, since] = [elapsed(), null];
      clearInterval(ticker);
    },
    reset: () => (banked = 0),
    text() {
      const seconds = Math.floor(elapsed() / 1000);
      return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    },
  };
}

/** A browser may refuse storage. The best score then lasts for the visit. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
