// The playground, as a person uses it.

import assert from "node:assert/strict";
import {
  choose,
  click,
  figures,
  paste,
  says,
  slideToEnd,
  stopUntil,
  texts,
  toNumber,
  type,
} from "./actions.js";
import { PHONE, testsOf } from "./browser.js";

const test = await testsOf("page");
const MARKUP = '<img src="x" onerror="console.error(1)">';

const tileBoard = (page) => page.locator(".board-2048").getAttribute("aria-label");

test("2048: a bot plays to the end, and the best score is kept", "?seed=1#2048", async (page) => {
  await choose(page, "Bot", "A");
  await slideToEnd(page, "Speed");
  await click(page, "Play");
  await says(page, "Game over");
  const [score, best] = await figures(page);
  assert.ok(toNumber(score) > 0 && best === score);
  assert.equal(await page.locator(".tile").count(), 16);
  await click(page, "Restart");
  assert.deepEqual(await figures(page), ["0", best, "0:00"]);
  await page.reload();
  await says(page, "Swipe");
  assert.deepEqual(await figures(page), ["0", best, "0:00"]);
});

test(
  "2048: every bot moves, and all but the random one value the directions",
  "?seed=1#2048",
  async (page) => {
    await says(page, "Swipe");
    const bots = await page
      .locator("option")
      .evaluateAll((options) => options.map(({ value }) => value));
    assert.deepEqual(bots.slice(-7), [..."ABCDEFG"]);
    for (const bot of bots) {
      const before = await tileBoard(page);
      await choose(page, "Bot", bot);
      await click(page, "One move");
      await page.waitForFunction(
        (before) => document.querySelector(".board-2048").ariaLabel !== before,
        before,
      );
      await page
        .locator(".direction.best .amount", { hasText: bot === "A" ? "–" : /\d/ })
        .waitFor();
      const values = (await texts(page, ".amount")).map(toNumber).filter(Number.isFinite);
      assert.equal(values.length >= 2, bot !== "A", bot);
    }
  },
);

test("2048: Stop holds the board and the timer", "?seed=1#2048", async (page) => {
  await click(page, "Play");
  await page.locator('[data-figure="Time"]', { hasNotText: "0:00" }).waitFor();
  await click(page, "Stop");
  await page.waitForTimeout(300);
  const before = [await tileBoard(page), await figures(page)];
  await page.waitForTimeout(1100);
  assert.deepEqual([await tileBoard(page), await figures(page)], before);
});

test(
  "2048: a swipe does what its key does",
  "?seed=2#2048",
  async (page) => {
    await says(page, "Swipe");
    const byKeys = [await tileBoard(page)];
    for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]) {
      await page.keyboard.press(key);
      byKeys.push(await tileBoard(page));
    }
    assert.equal(new Set(byKeys).size, 5);

    await page.reload();
    await says(page, "Swipe");
    const bySwipes = [await tileBoard(page)];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [x, y] of [
      [-90, 10],
      [10, -90],
      [90, 10],
      [10, 90],
    ]) {
      await touch("touchStart", { x: 180, y: 380 });
      await touch("touchMove", { x: 180 + x, y: 380 + y });
      await touch("touchEnd");
      bySwipes.push(await tileBoard(page));
    }
    assert.deepEqual(bySwipes, byKeys);
  },
  PHONE,
);

test(
  "tic-tac-toe: two people play by keyboard, and the score runs",
  "#tic-tac-toe",
  async (page) => {
    await choose(page, "Opponent", "people");
    await type(page, "114253");
    await says(page, "X wins");
    assert.equal(await page.locator(".cell.lit").count(), 3);
    await click(page, "New game");
    await type(page, "123546879");
    await says(page, "A draw");
    assert.deepEqual(await figures(page), ["1", "1", "0"]);
    await click(page, "Undo");
    assert.deepEqual(await figures(page), ["1", "0", "0"]);
  },
);

/** Takes the first open place at each turn, and returns the last status. */
async function playFirstOpen(page, side, places) {
  for (;;) {
    await says(page, new RegExp(`${side} to move|wins|draw`));
    const status = await page.getByRole("status").textContent();
    if (!status.includes("to move")) return status;
    await page.locator(`${places}[aria-disabled="false"]`).first().dispatchEvent("click");
  }
}

test(
  "tic-tac-toe: every level finishes a game, and the strong ones win",
  "?seed=1#tic-tac-toe",
  async (page) => {
    for (const level of [
      "simple",
      "medium",
      "histogram-1",
      "histogram-2",
      "impossible",
      "precomputed",
    ]) {
      await choose(page, "Opponent", level);
      const end = await playFirstOpen(page, "X", ".cell");
      if (/2|impossible|precomputed/.test(level)) assert.notEqual(end, "X wins.", level);
      assert.deepEqual((await figures(page)).sort(), ["0", "0", "1"]);
    }
  },
);

test("tic-tac-toe: the moves' scores and the histogram's terms", "#tic-tac-toe", async (page) => {
  await choose(page, "Opponent", "people");
  // After a corner, only the centre holds the draw.
  await paste(page, "X../.../...");
  await page.locator(".score.lost").first().waitFor();
  const lost = "loss in 6";
  assert.deepEqual(await texts(page, ".score"), [
    "",
    lost,
    lost,
    lost,
    "draw",
    lost,
    lost,
    lost,
    lost,
  ]);
  // There O has 3 lines to itself and X has 2: 7 × 3 − 15 × 2.
  await choose(page, "Move scores", "histogram-1");
  await page.locator(".cell").nth(4).getByText("−9").waitFor();
  await page.locator(".cell").nth(4).hover();
  assert.deepEqual(await texts(page, "tr:not(.idle) td"), [
    "2",
    "−15",
    "−30",
    "3",
    "7",
    "21",
    "−9",
  ]);
});

test(
  "Connect Four: people, then a level, play to the end",
  "?seed=1#connect-four",
  async (page) => {
    await choose(page, "Opponent", "people");
    await type(page, "121212");
    await page.locator(".column").first().getByText("win in 1").waitFor();
    await type(page, "13");
    await says(page, "Red wins");
    assert.equal(await page.locator(".board-four .disc").count(), 7);
    assert.equal(await page.locator(".disc.lit").count(), 4);
    assert.deepEqual(await figures(page), ["1", "0", "0"]);

    await choose(page, "Opponent", "medium");
    await choose(page, "You play", "1");
    assert.equal(await playFirstOpen(page, "Yellow", ".column"), "Red wins.");
    for (const level of ["random", "easy", "hard", "mcts"]) {
      await choose(page, "Opponent", level);
      await says(page, "Yellow to move");
    }
  },
);

test("Connect Four: Stop makes an endless search move", "#connect-four", async (page) => {
  await choose(page, "Opponent", "tireless");
  await type(page, "4");
  await page.getByText(/^depth 1\d/).waitFor();
  await says(page, "Yellow is thinking");
  await stopUntil(page, /Red to move/);
  assert.equal(await page.locator(".board-four .disc").count(), 2);
});

test("8-puzzle: deltas, keys and the shortest solution", "?seed=1#8-puzzle", async (page) => {
  await paste(page, "1 2 3\n4 _ 5\n7 8 6");
  assert.deepEqual(await texts(page, ".face:has(.delta)"), ["2 +1", "4 +1", "5 −1", "8 +1"]);
  await type(page, ["ArrowLeft", "ArrowUp"]);
  await says(page, "Solved in 2 moves");

  await slideToEnd(page, "Speed");
  for (const solver of ["ida-star", "a-star", "bfs", "beam", "greedy"]) {
    await choose(page, "Search", solver);
    // One of the two hardest boards (Reinefeld, 1993).
    await paste(page, "867/254/3_1");
    await click(page, "Solve");
    await says(page, /beam|greedy/.test(solver) ? "Solved in" : "Solved in 31 moves");
  }
  await click(page, "Scramble");
  await click(page, "One move");
  await page.locator('[data-figure="Moves"]', { hasText: /^1$/ }).waitFor();
  await paste(page, "123/456/87_");
  await says(page, "No moves lead");
});

test(
  "8-puzzle: Stop ends a hopeless search, and the next one works",
  "?seed=1#8-puzzle",
  async (page) => {
    await choose(page, "Size", "5");
    await click(page, "Solve");
    await page.waitForTimeout(300);
    await says(page, "Searching");
    await stopUntil(page, /Stopped/);
    await paste(page, "123/456/7_8");
    await click(page, "Solve");
    await says(page, "Solved in 1 move.");
  },
);

test("Hanoi: three discs by keyboard, and twenty watched", "#hanoi", async (page) => {
  await page.getByLabel("Discs").fill("2");
  await page.getByLabel("Discs").blur();
  await type(page, "acac");
  await says(page, "cannot rest on a smaller");
  await type(page, "abcbacbabcac");
  await says(page, "Solved in 7 moves");

  await slideToEnd(page, "Discs");
  await slideToEnd(page, "Speed");
  await click(page, "Watch");
  await says(page, "Playing");
  await stopUntil(page, /Move the tower/);
  await click(page, "Watch");
  await says(page, "Solved in 1,048,575 moves");
  const tower = Array.from({ length: 20 }, (_, level) => 20 - level).join(" ");
  assert.equal(
    await page.locator(".pegs button").last().getAttribute("aria-label"),
    `peg C: ${tower}`,
  );
});

async function loadTree(page, text) {
  await page.getByLabel("Tree", { exact: true }).fill(text);
  await click(page, "Load");
}

test("the tree: windows and cuts on a textbook's example", "#tree", async (page) => {
  await says(page, "Press Play");
  // Russell and Norvig's two-ply tree: it is worth 3, and the leaves 4 and 6 are cut.
  await loadTree(page, "((3,12,8),(2,4,6),(14,5,2))");
  await page.getByText("0 of 9 leaves").first().waitFor();
  await type(page, Array(9).fill("ArrowRight"));
  await says(page, "MIN can hold this to 2, and MAX already has α = 3");
  await click(page, "End");
  assert.deepEqual(await texts(page, ".count"), ["9 of 9 leaves read", "7 of 9 leaves read"]);
  assert.deepEqual(await texts(page, ".status"), Array(2).fill("The tree is worth 3."));
  const inAlphaBeta = (selector) =>
    page.locator(".canvas").last().locator(selector).allTextContents();
  assert.deepEqual(await inAlphaBeta(".value"), [
    "3",
    "3",
    "≤2",
    "2",
    "3",
    "12",
    "8",
    "2",
    "",
    "",
    "14",
    "5",
    "2",
  ]);
  assert.deepEqual(await inAlphaBeta(".MIN .window text"), [
    "α −∞",
    "β 3",
    "α 3",
    "β ∞",
    "α 3",
    "β 5",
  ]);

  await loadTree(page, "min ((1,5),(7,2))");
  await says(page, "Press Play");
  await click(page, "End");
  await says(page, "The tree is worth 5.");

  await loadTree(page, `${"(".repeat(199)}8${")".repeat(199)}`);
  await says(page, "Press Play");
  await click(page, "End");
  await says(page, "The tree is worth 8.");
});

test(
  "the tree: both searches agree on every example, and on boards",
  "?seed=1#tree",
  async (page) => {
    const endsAlike = async () => {
      await says(page, "Press Play");
      await click(page, "End");
      const [minimax, alphaBeta] = await texts(page, ".status");
      assert.match(minimax, /The tree is worth/);
      assert.equal(alphaBeta, minimax);
    };
    await endsAlike();
    for (
      let index = 1;
      index < (await page.getByLabel("Example").locator("option").count());
      index++
    ) {
      await choose(page, "Example", { index });
      await endsAlike();
    }
    await loadTree(page, ".........");
    await endsAlike();
    await page.getByText("72 of 72 leaves read").first().waitFor();
  },
);

test("bad input is a message, and stays text", "#tic-tac-toe", async (page) => {
  const complains = (text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
  for (const [tab, bad] of [
    ["Tic-tac-toe", "XXX/XXX/..."],
    ["Connect Four", "4444444"],
    ["8-puzzle", "1 2 3\n4 0\n7 8 6"],
  ]) {
    await page.getByRole("link", { name: tab }).click();
    await page.locator('[aria-current="page"]', { hasText: tab }).waitFor();
    const before = await page.locator(".stage button").count();
    for (const text of [bad, "", MARKUP]) {
      await paste(page, text);
      await complains(/\w/);
    }
    assert.equal(await page.locator(".stage button").count(), before);
    assert.equal(await page.locator("main img").count(), 0);
  }
  await page.getByRole("link", { name: "The tree" }).click();
  await says(page, "Press Play");
  const cases = [
    ["((1,2),(3", "line 1"],
    ["7", "one leaf"],
    [`(${"1,".repeat(300)}1)`, "200 nodes"],
    ["(1,<b>)", "<b>"],
  ];
  for (const [text, message] of cases) {
    await loadTree(page, text);
    await complains(message);
  }
  assert.equal(await page.locator("main b").count(), 0);
});

test(
  "every tab fits a phone, and is reached by keyboard",
  "",
  async (page) => {
    await says(page, "Swipe");
    for (const link of await page.getByRole("link").all()) {
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await link.and(page.locator('[aria-current="page"]')).waitFor();
      await says(page, /\w/);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
      );
      await link.focus();
    }
  },
  PHONE,
);
