// The 8-puzzle and Hanoi, as a person uses them.

import assert from "node:assert/strict";
import {
  choose,
  click,
  complains,
  figures,
  paste,
  says,
  slideToEnd,
  stopUntil,
  texts,
  toNumber,
  type,
} from "./actions.js";
import { LAPTOP, testsOf } from "./browser.js";

const test = await testsOf("page");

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
});

test(
  "8-puzzle: a search shows its progress, stops, and goes on",
  "?seed=1#8-puzzle",
  async (page) => {
    const progress = page.getByText(/^At least \d+ moves · [\d,]+ nodes/);
    const nodes = async () => toNumber((await progress.textContent()).match(/([\d,]+) nodes/)[1]);
    await choose(page, "Size", { label: "5 × 5" });
    await click(page, "Solve");
    await progress.filter({ hasText: /,\d+,\d+ nodes/ }).waitFor();
    await stopUntil(page, /Stopped/);
    const [, distance, toGo] = await figures(page);
    assert.ok(Number(toGo.replace("≥ ", "")) >= Number(distance), toGo);

    const before = await nodes();
    const firstReport = await progress.evaluate(
      (line) =>
        new Promise((resolve) => {
          new MutationObserver(() => resolve(line.textContent)).observe(line, { childList: true });
          document.querySelector(".primary").click();
        }),
    );
    assert.ok(toNumber(firstReport.match(/([\d,]+) nodes/)[1]) > before, firstReport);

    await paste(page, "123/456/7_8");
    await click(page, "Solve");
    await says(page, "Solved in 1 move.");
  },
);

test("8-puzzle: a full memory is not called no solution", "?seed=1#8-puzzle", async (page) => {
  await choose(page, "Size", { label: "4 × 4" });
  await choose(page, "Search", "bfs");
  await click(page, "Solve");
  await says(page, /memory|solution/);
  assert.match(await page.getByRole("status").textContent(), /^Breadth first ran out of memory/);
});

const goalOf = (page) =>
  texts(page, ".goal span").then((tiles) => tiles.map((tile) => tile || "_").join(""));

test("8-puzzle: an unsolvable board is refused beside Load", "?seed=1#8-puzzle", async (page) => {
  await paste(page, "123/456/7_8");
  const before = [await texts(page, ".face"), await figures(page)];
  await paste(page, "1 2 3 / 4 5 6 / 8 7 _");
  assert.deepEqual([await texts(page, ".face"), await figures(page)], before);
  await complains(page, /unsolvable.*odd number of swaps/);
  const [message, load] = [
    page.locator("main .error:visible"),
    page.getByText("Load", { exact: true }),
  ];
  const [box, button] = [await message.boundingBox(), await load.boundingBox()];
  assert.ok(
    box.y - button.y < 2 * button.height && box.y + box.height <= LAPTOP.viewport.height + 1,
  );
});

test(
  "8-puzzle: it takes a goal by name, typed, or with the board",
  "?seed=1#8-puzzle",
  async (page) => {
    const solves = async (board, ending) => {
      await paste(page, board);
      await click(page, "Solve");
      await says(page, ending);
    };
    await slideToEnd(page, "Speed");
    assert.equal(await goalOf(page), "12345678_");
    await choose(page, "Goal", "spiral");
    await says(page, "cannot reach this goal");
    // Nilsson's example.
    await solves("283/164/7_5", "Solved in 5 moves");
    assert.equal(await goalOf(page), "1238_4765");

    await choose(page, "Goal", "custom");
    const setGoal = async (text) => {
      await page.getByLabel("Your goal").fill(text);
      await click(page, "Set the goal");
    };
    await setGoal("1 2 3 / 4 4 6 / 7 8 _");
    await complains(page, "4");
    // The solved spiral is one move from this, so the board stays.
    await setGoal("1 2 3 / _ 8 4 / 7 6 5");
    await click(page, "Solve");
    await says(page, "Solved in 1 move.");
    await solves("123/84_/765", "Solved in 2 moves");
    await click(page, "Scramble");
    assert.equal(await goalOf(page), "123_84765");

    await solves("123/456/_78\ngoal: blank last", "Solved in 2 moves");
    assert.equal(await page.getByLabel("Goal", { exact: true }).inputValue(), "blank last");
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
  await stopUntil(page, /Tap two pegs/);
  await click(page, "Watch");
  await says(page, "Solved in 1,048,575 moves");
  const tower = Array.from({ length: 20 }, (_, level) => 20 - level).join(" ");
  assert.equal(
    await page.locator(".pegs button").last().getAttribute("aria-label"),
    `peg C: ${tower}`,
  );
});
