import { twenty48_bots, twenty48_slide, twenty48_start, twenty48_view } from "./playground.js";
import { number } from "./format.js";
import { wayOf } from "./keys.js";
import { Seeds } from "./seeds.js";
import { stopwatch } from "./stopwatch.js";
import { bestScore } from "./storage.js";
import { directionValues, tileBoard } from "./twenty48-board.js";
import * as ui from "./ui.js";

const SLIDE_MILLIS = 110;

export function twenty48(thinker) {
  const [dice, botSeeds] = [new Seeds(), new Seeds()];
  // The board on screen, and the bot's last word on it.
  let view, answer;
  // The board after the bot's move. It is held back until its first values can be shown with it.
  let coming = null;
  // How many more moves the bot is to play: 0, 1 or Infinity.
  let owed = 0;
  let best = 0;
  let pause, lastMoveAt;

  const figures = ui.figures("Score", "Best", "Time");
  const timer = stopwatch(showFigures);
  const board = tileBoard(playByHand);
  const status = ui.statusLine();
  const values = directionValues(playByHand);
  const playButton = ui.button("Play", () => (owed > 1 ? stop() : order(Infinity)), "primary");
  const stepButton = ui.button("One move", () => order(1));
  const bot = ui.menu("Bot", JSON.parse(twenty48_bots()), "depth-3", rethink);
  const speed = ui.speedSlider([1, 2, 4, 8, 16, 32, Infinity], 8, playWhenDue);
  addEventListener("storage", showFigures);

  function showFigures() {
    best = bestScore(Math.max(best, view.score));
    figures.show(number(view.score), number(best), timer.text());
  }

  function setOwed(moves) {
    owed = moves;
    playButton.textContent = owed > 1 ? "Stop" : "Play";
    clearTimeout(pause);
    ui.setText(status, news());
  }

  function news() {
    if (view.over) return `Game over: ${number(view.score)} points, and the tile ${view.largest}.`;
    if (owed > 1) return "The bot is playing.";
    if (view.largest >= 2048) return `${view.largest}! The game goes on.`;
    return "Swipe, press an arrow, or let it play.";
  }

  function order(moves) {
    if (view.over && moves === 1) return;
    if (view.over) restart();
    setOwed(moves);
    lastMoveAt = -Infinity;
    if (answer?.error) rethink();
    else playWhenDue();
  }

  /** A search of the board on screen runs on, since its values are still wanted. */
  function stop() {
    if (coming) thinker.cancel();
    coming = null;
    setOwed(0);
    timer.pause();
  }

  function leave() {
    stop();
    thinker.cancel();
  }

  function rethink() {
    [answer, coming] = [null, null];
    clearTimeout(pause);
    values.show(null, view.over ? "No move is left." : "Thinking…");
    if (view.over) stop();
    else think(view);
  }

  async function think(next, millis) {
    const showThought = (latest) => {
      if (coming === next) show(next, millis);
      values.show(latest);
    };
    const args = [next.position, bot.value(), botSeeds.next()];
    const result = await thinker.think("twenty48_job", args, showThought);
    if (!result) return;
    if (result.error) {
      stop();
      values.show(null, `No values: ${result.error}.`);
    } else showThought(result);
    answer = result;
    playWhenDue();
  }

  function playWhenDue() {
    clearTimeout(pause);
    if (!owed || !answer || coming) return;
    const period = 1000 / speed.value();
    const wait = lastMoveAt + period - performance.now();
    if (wait > 1) return void (pause = setTimeout(playWhenDue, wait));
    lastMoveAt = performance.now();
    owed -= 1;
    const next = slide(answer.moves[0].move);
    const millis = owed ? Math.min(SLIDE_MILLIS, period * 0.6) : SLIDE_MILLIS;
    if (next.over) showAndThink(next, millis);
    else think((coming = next), millis);
  }

  function playByHand(way) {
    setOwed(0);
    const next = slide(way);
    if (next) showAndThink(next, SLIDE_MILLIS);
  }

  /** The view after a slide, or null if it is not legal. */
  function slide(way) {
    const next = twenty48_slide(view.position, way, dice.next());
    if (next) timer.run();
    return next ? JSON.parse(next) : null;
  }

  function restart() {
    stop();
    timer.set(0);
    showAndThink(JSON.parse(twenty48_start(dice.next())), 0);
  }

  function show(next, millis) {
    board.show(next, view, millis);
    [view, answer, coming] = [next, null, null];
    ui.setText(status, news());
    ui.setEnabled(stepButton, !view.over);
    showFigures();
  }

  function showAndThink(next, millis) {
    thinker.cancel();
    show(next, millis);
    rethink();
  }

  function press(key) {
    if (key === "escape") stop();
    else if (wayOf(key)) playByHand(wayOf(key));
    else return false;
    return true;
  }

  function save() {
    const settings = ui.settingsOf({ bot, speed });
    return { position: view.position, millis: timer.millis(), rolls: dice.used, settings };
  }

  function restore({ position, millis, rolls, settings }) {
    ui.restoreSettings({ bot, speed }, settings);
    timer.set(millis);
    show(JSON.parse(twenty48_view(position, dice.next())), 0);
    dice.used = rolls;
  }

  show(JSON.parse(twenty48_start(dice.next())), 0);
  const element = ui.layout("twenty48", {
    stage: [figures.element, ui.div("board", board.element), status],
    buttons: [playButton, stepButton, ui.button("Restart", restart)],
    insight: ui.card("The value of each direction", values.elements),
    settings: ui.card(null, bot.element, speed.element),
    help: ui.legend(
      [
        "A value",
        "is how good the bot thinks the board will be after that slide. It takes the highest, in green. A dash marks a slide that is not legal, or has no value.",
      ],
      [
        "The scale",
        "is each bot's own. Monte Carlo gives the mean final score of its random games. The others rate how the tiles lie, and not in points.",
      ],
      ui.EFFORT_ENTRY,
    ),
  });
  return { element, press, save, restore, leave, enter: rethink };
}
