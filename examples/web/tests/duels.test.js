// Tic-tac-toe and Connect Four, as a person uses them.

import assert from "node:assert/strict";
import {
  choose,
  click,
  figures,
  paste,
  says,
  stopUntil,
  texts,
  toNumber,
  type,
  visit,
} from "./actions.js";
import { testsOf } from "./browser.js";

const test = await testsOf("page");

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
      await click(page, "New game");
      await says(page, "Yellow to move");
    }
  },
);

test("Connect Four: Stop makes an endless search move", "#connect-four", async (page) => {
  await choose(page, "Opponent", "tireless");
  await type(page, "4");
  await page.getByText(/^Tireless: depth 1\d/).waitFor();
  await says(page, "Yellow is thinking");
  await stopUntil(page, /Red to move/);
  assert.equal(await page.locator(".board-four .disc").count(), 2);
});

/** The sum of the products in the table of terms, which must also be its last line. */
async function sumOfTerms(page) {
  const products = (await texts(page, "tbody td:last-child")).map(toNumber);
  const sum = products.reduce((sum, product) => sum + product);
  assert.equal(toNumber(await page.locator("tfoot td").textContent()), sum);
  return sum;
}

test("tic-tac-toe: a move's terms sum to its score", "#tic-tac-toe", async (page) => {
  await choose(page, "Opponent", "people");
  await choose(page, "Move scores", "histogram-2");
  await page.locator(".cell").nth(4).getByText("−9").hover();
  assert.equal(await sumOfTerms(page), -9);
  await page.getByText(/after cell 5 and O's best reply, cell [1379]/).waitFor();

  // A win, a forced reply and a last move end the line early, or leave no choice.
  for (const [scorer, board] of [
    ["histogram-2", "XX./OO./..."],
    ["histogram-2", "XOX/XOO/OX."],
    ["histogram-1", "X.O/.X./..."],
  ]) {
    await choose(page, "Move scores", scorer);
    await paste(page, board);
    await page.locator(".score.best").first().waitFor();
    for (const cell of await page.locator('.cell[aria-disabled="false"]').all()) {
      await cell.hover();
      const score = await cell.locator(".score").textContent();
      assert.equal(await sumOfTerms(page), score === "draw" ? 0 : toNumber(score), board);
    }
  }
});

test(
  "Connect Four: Monte Carlo's counts are exact, or marked as bounds",
  "?seed=1#connect-four",
  async (page) => {
    await choose(page, "Opponent", "people");
    await paste(page, "7611646354335566353557");
    // A slow machine may need several tries to prove anything in a second.
    const scoresBy = async (scorer) => {
      do {
        await choose(page, "Move scores", scorer);
        await page.getByRole("button", { name: "Stop", disabled: true }).waitFor();
      } while ((await page.locator(".score.lost").count()) === 0);
      return texts(page, ".score");
    };
    const exact = await scoresBy("tireless");
    assert.ok(exact.includes("loss in 8") && !exact.join().includes("≤"), exact.join());
    for (const [column, text] of (await scoresBy("mcts")).entries()) {
      const [, words, bound, count] = text.match(/^(\w+ in )(≤?)(\d+)$/) ?? [];
      if (!words) continue;
      assert.ok(exact[column].startsWith(words));
      const truth = Number(exact[column].slice(words.length));
      assert.ok(bound ? truth <= count : truth === Number(count), `${text}, for ${exact[column]}`);
    }
  },
);

const WINS_AT_ONCE = [
  ["Tic-tac-toe", "XX./OO./...", "3", "simple"],
  ["Connect Four", "121212", "1", "random"],
];

test("duels: the running score outlasts a change of seat or opponent", "", async (page) => {
  for (const [tab, board, key, otherLevel] of WINS_AT_ONCE) {
    await visit(page, tab);
    await paste(page, board);
    await type(page, key);
    await says(page, "wins");
    await choose(page, "You play", "1");
    assert.deepEqual(await figures(page), ["1", "0", "0"]);
    // The same side wins again, but now it is the computer's.
    await paste(page, board);
    await says(page, "wins");
    assert.deepEqual(await texts(page, "dt, dd"), ["You", "1", "Draws", "0", "Medium", "1"]);
    await choose(page, "Opponent", otherLevel);
    assert.deepEqual(await figures(page), ["0", "0", "0"]);
    await choose(page, "Opponent", "medium");
    assert.deepEqual(await figures(page), ["1", "0", "1"]);
  }
});

test(
  "duels: on the computer's turn, the scores are still the scorer's",
  "#tic-tac-toe",
  async (page) => {
    // The computer then waits for ever before it plays its move.
    await page.evaluate(() => {
      [window.setTimeout, performance.now] = [() => {}, () => 0];
    });
    await type(page, "1");
    await page.locator(".score.best").first().waitFor();
    await says(page, "O is thinking");
    const lost = Array(3).fill("loss in 6");
    assert.deepEqual(await texts(page, ".score"), ["", ...lost, "draw", ...lost, "loss in 6"]);

    await visit(page, "Connect Four");
    await choose(page, "Opponent", "random");
    await paste(page, "12121");
    await page.locator(".score.lost").nth(5).waitFor();
    await says(page, "Yellow is thinking");
    assert.deepEqual((await texts(page, ".score")).slice(1), Array(6).fill("loss in 2"));
  },
);
