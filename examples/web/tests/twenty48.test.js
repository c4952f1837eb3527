// 2048, as a person uses it.

import assert from "node:assert/strict";
import {
  choose,
  click,
  figures,
  reload,
  says,
  slideToEnd,
  texts,
  tileBoard,
  toNumber,
  type,
} from "./actions.js";
import { IS_FIREFOX, PHONE, testsOf } from "./browser.js";

const test = await testsOf("page");

async function anotherTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await says(other, "Swipe");
  return other;
}

/** Firefox's driver has no touches, so there the mouse drags. */
async function swipe(page, from, to) {
  if (IS_FIREFOX) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    return page.mouse.up();
  }
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await touch("touchMove", to);
  await touch("touchEnd");
}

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

    page = await anotherTab(page);
    const bySwipes = [await tileBoard(page)];
    for (const [x, y] of [
      [-90, 10],
      [10, -90],
      [90, 10],
      [10, 90],
    ]) {
      await swipe(page, { x: 180, y: 320 }, { x: 180 + x, y: 320 + y });
      bySwipes.push(await tileBoard(page));
    }
    assert.deepEqual(bySwipes, byKeys);
  },
  PHONE,
);

/** Whether a slide changes the board, by the rules: some tile has room or a twin on that side. */
function canSlide(board, way) {
  const rows = board.split("\n", 4).map((row) => row.trim().split(/ +/));
  const [down, across] = { left: [0, -1], up: [-1, 0], right: [0, 1], down: [1, 0] }[way];
  const moves = (tile, y, x) => tile !== "." && [".", tile].includes(rows[y + down]?.[x + across]);
  return rows.some((row, y) => row.some((tile, x) => moves(tile, y, x)));
}

/** Lets the bot play, notes what is on screen at each change, and stops it as a board appears. */
function watchBoards(page, count) {
  return page.evaluate(
    (count) =>
      new Promise((resolve) => {
        const [screens, playOrStop] = [[], document.querySelector(".primary")];
        const observer = new MutationObserver(() => {
          const amounts = [...document.querySelectorAll(".amount")].map(
            (amount) => amount.textContent,
          );
          screens.push({ board: document.querySelector(".board-2048").ariaLabel, amounts });
          if (new Set(screens.map(({ board }) => board)).size < count) return;
          observer.disconnect();
          playOrStop.click();
          resolve(screens);
        });
        observer.observe(document.querySelector("main"), { childList: true, subtree: true });
        playOrStop.click();
      }),
    count,
  );
}

test("2048: the values are always those of the board on screen", "?seed=1#2048", async (page) => {
  await slideToEnd(page, "Speed");
  for (const { board, amounts } of await watchBoards(page, 60)) {
    const valued = ["left", "up", "right", "down"].filter((_, i) => amounts[i] !== "–");
    assert.ok(
      valued.every((way) => canSlide(board, way)),
      `${amounts}\n${board}`,
    );
  }

  // This bot's values do not depend on the clock, so a new page must find the same.
  await choose(page, "Bot", "F");
  const stopped = (await watchBoards(page, 10)).at(-1);
  await reload(page);
  await page.locator(".direction.best").waitFor();
  assert.deepEqual(
    { board: await tileBoard(page), amounts: await texts(page, ".amount") },
    stopped,
  );
});

async function playUntilScore(page, least) {
  await page.bringToFront();
  while (toNumber((await figures(page))[0]) < least)
    await type(page, ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]);
  return (await figures(page))[0];
}

test("2048: a lower score in another browser tab leaves the best", "?seed=1#2048", async (page) => {
  await says(page, "Swipe");
  const other = await anotherTab(page);
  const best = await playUntilScore(page, 60);
  assert.ok(toNumber(await playUntilScore(other, 4)) < toNumber(best));
  assert.equal((await figures(await anotherTab(page)))[1], best);
  assert.equal((await figures(other))[1], best);
});

test("2048: the best score of the first release is read", "#2048", async (page) => {
  await says(page, "Swipe");
  await page.evaluate(() => localStorage.setItem("plywise.2048.best.v1", 20416));
  await reload(page);
  assert.equal((await figures(page))[1], "20,416");
});
