// The page, from a server that lacks its worker.

import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { click, complains, says, tileBoard, type, visit } from "./actions.js";
import { TARGET, testsOf } from "./browser.js";

const copy = join(TARGET, "page-without-worker");
cpSync(join(TARGET, "page"), copy, { recursive: true });
rmSync(join(copy, "worker.js"));
const test = await testsOf("page-without-worker", /worker|404/i);

test("a worker that fails to load is a message that stays", "?seed=2", async (page) => {
  await complains(page, "Reload the page");
  const board = await tileBoard(page);
  await type(page, "a");
  assert.notEqual(await tileBoard(page), board);
  await click(page, "Play");
  await page.getByRole("button", { name: "Play" }).waitFor();

  for (const tab of ["Tic-tac-toe", "Connect Four"]) {
    await visit(page, tab);
    await type(page, "4");
    await says(page, "The computer cannot move");
  }
  await visit(page, "8-puzzle");
  await click(page, "Solve");
  await says(page, "could not run");
  await page.getByRole("link", { name: "The tree" }).click();
  await complains(page, "could not run");
  await complains(page, "Reload the page");
});
