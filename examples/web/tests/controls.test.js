// What the controls and the messages of every tab have in common.

import assert from "node:assert/strict";
import {
  choose,
  click,
  complains,
  figures,
  loadTree,
  paste,
  says,
  texts,
  tileBoard,
  type,
  use,
  visit,
} from "./actions.js";
import { testsOf } from "./browser.js";

const test = await testsOf("page");

const MARKUP = '<img src="x" onerror="console.error(1)">';

test("bad input is a message, and stays text", "#tic-tac-toe", async (page) => {
  for (const [tab, bad] of [
    ["Tic-tac-toe", "XXX/XXX/..."],
    ["Connect Four", "4444444"],
    ["8-puzzle", "1 2 3\n4 0\n7 8 6"],
  ]) {
    await visit(page, tab);
    const before = await page.locator(".stage button").count();
    for (const text of [bad, "", MARKUP]) {
      await paste(page, text);
      await complains(page, /\w/);
    }
    assert.equal(await page.locator(".stage button").count(), before);
    assert.equal(await page.locator("main img").count(), 0);
  }
  await visit(page, "The tree");
  await says(page, "Press Play");
  const cases = [
    ["((1,2),(3", "line 1"],
    ["7", "one leaf"],
    [`(${"1,".repeat(300)}1)`, "200 nodes"],
    ["(1,<b>)", "<b>"],
  ];
  for (const [text, message] of cases) {
    await loadTree(page, text);
    await complains(page, message);
  }
  assert.equal(await page.locator("main b").count(), 0);
});

const valueOf = (page, label) => page.getByLabel(label, { exact: true }).inputValue();

test("the keys play after a menu or a slider has been used", "?seed=2#2048", async (page) => {
  for (const [label, key] of [
    ["Bot", "ArrowDown"],
    ["Speed", "ArrowLeft"],
  ]) {
    await use(page, label);
    const [board, value] = [await tileBoard(page), await valueOf(page, label)];
    await type(page, [key]);
    assert.notEqual(await tileBoard(page), board);
    assert.equal(await valueOf(page, label), value);
  }
  for (const [tab, first, second] of [
    ["Tic-tac-toe", "X", "O"],
    ["Connect Four", "Red", "Yellow"],
  ]) {
    await visit(page, tab);
    await choose(page, "Opponent", "people");
    await says(page, `${first} to move`);
    await use(page, "Opponent");
    await type(page, "4");
    await says(page, `${second} to move`);
  }
  await visit(page, "8-puzzle");
  await paste(page, "123/45_/786");
  await use(page, "Size");
  await type(page, ["ArrowUp"]);
  await says(page, "Solved in 1 move.");

  await visit(page, "Hanoi");
  await use(page, "Discs");
  await type(page, "ab");
  assert.equal((await figures(page))[0], "1");

  await visit(page, "The tree");
  await page.getByLabel("Tree", { exact: true }).fill("(4,5)");
  await page.keyboard.press("Enter");
  await page.getByText("0 of 2 leaves").first().waitFor();
  await type(page, ["ArrowRight"]);
  await use(page, "Example");
  await type(page, ["ArrowRight"]);
  await says(page, "It reads the leaf 4");
  await choose(page, "Example", { index: 1 });
  await choose(page, "Example", "own");
  assert.equal(await valueOf(page, "Tree"), "(4,5)");
});

test(
  "a slider that is reached with Tab keeps the arrows until Escape",
  "?seed=2#2048",
  async (page) => {
    await use(page, "Bot");
    const [board, speed] = [await tileBoard(page), Number(await valueOf(page, "Speed"))];
    await type(page, ["Tab", "ArrowLeft"]);
    assert.deepEqual(
      [await tileBoard(page), await valueOf(page, "Speed")],
      [board, `${speed - 1}`],
    );
    await type(page, ["Escape", "ArrowLeft"]);
    assert.notEqual(await tileBoard(page), board);
  },
);

test("controls and messages follow the game", "?seed=1#8-puzzle", async (page) => {
  for (const [board, size] of [
    ["1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15", "4 × 4"],
    ["123/4_5", "2 × 3"],
  ]) {
    await paste(page, board);
    assert.deepEqual(await texts(page, '[aria-label="Size"] :checked'), [size]);
    await click(page, "Scramble");
    assert.deepEqual(await texts(page, '[aria-label="Size"] :checked'), [size]);
  }
  await paste(page, "867/254/3_1");
  await click(page, "Solve");
  await says(page, "Playing the solution");

  for (const [tab, anew] of [
    ["8-puzzle", "Scramble"],
    ["Tic-tac-toe", "New game"],
    ["Connect Four", "New game"],
  ]) {
    await visit(page, tab);
    await paste(page, "nonsense");
    await complains(page, /\w/);
    await click(page, anew);
    assert.equal(await page.locator(".error:visible").count(), 0, tab);
  }

  await visit(page, "2048");
  await click(page, "Play");
  await says(page, "The bot is playing");
  await click(page, "Stop");
  await says(page, "Swipe");

  await visit(page, "The tree");
  await loadTree(page, "((1,");
  await complains(page, /\w/);
  assert.deepEqual(await texts(page, '[aria-label="Example"] :checked'), ["Your own"]);
  await page.getByLabel("Tree", { exact: true }).fill("(1,2)");
  assert.equal(await page.locator(".error:visible").count(), 0);
});

test("every tab says what its numbers mean", "", async (page) => {
  const explains = async (pattern) => assert.match((await texts(page, ".legend")).join(), pattern);
  for (const [tab, pattern] of [
    ["2048", /A value is/],
    ["Tic-tac-toe", /Win in 5 is .* counting both sides/],
    ["8-puzzle", /Manhattan distance adds up/],
    ["Hanoi", /Fewest is/],
    ["The tree", /α and β are/],
    ["Connect Four", /Win in 5 is .*A number is an estimate/],
  ]) {
    await visit(page, tab);
    await explains(pattern);
  }
  await choose(page, "Move scores", "mcts");
  await explains(/A number is the mean result/);
});
