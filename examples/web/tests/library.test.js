// The library on WebAssembly, through the crate in ../checks.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { TARGET, testsOf } from "./browser.js";

const test = await testsOf("checks");

/** Calls the module in a worker, whose stack is smaller than the page's. */
function call(page, name, ...args) {
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage(request);
    });
  return page.evaluate(ask, { name, args });
}

test(
  "a seed and a node limit give the native results, whatever threads are asked for",
  "",
  async (page) => {
    const [{ stdout }, ...runs] = await Promise.all([
      promisify(execFile)(join(TARGET, "debug/native")),
      call(page, "transcript", 1),
      call(page, "transcript", 4),
    ]);
    const native = stdout.split("\n");
    for (const topic of [
      "tic-tac-toe",
      "connect-four Engine",
      "connect-four Puct",
      "connect-four Gumbel",
      "morra InformationSetMcts",
      "morra SimultaneousMcts",
      "morra Cfr",
      "heap Tablebase",
      "2048",
      "sliding Bidirectional Ok",
      "hanoi",
      "arena",
      "td",
    ]) {
      assert.ok(
        native.some((line) => line.startsWith(topic)),
        topic,
      );
    }
    for (const { value, error } of runs) {
      assert.equal(error, undefined);
      assert.deepEqual(value.split("\n"), native);
    }
  },
);

test("time limits end searches, matches and training, and not early", "", async (page) => {
  const timed = async (...request) => {
    const { value, error, millis } = await call(page, ...request, 40);
    assert.equal(error, undefined);
    assert.ok(millis >= 39, `${request} took ${millis} ms`);
    return { value, millis };
  };
  for (const name of ["Minimax", "AlphaBeta", "MaxN", "Engine", "Expectimax", "Solver", "Mcts"]) {
    assert.equal((await timed("timed_search", name)).value, "Time", name);
  }
  assert.equal((await timed("timed_puzzle")).value, true);
  await timed("timed_training");
  const match = await timed("timed_arena");
  assert.ok(match.value >= 39 && match.value <= match.millis + 1, JSON.stringify(match));
});

test("the cap on recursion fits a worker's stack", "", async (page) => {
  for (const name of ["Minimax", "AlphaBeta", "MaxN", "Engine", "Expectimax", "Solver"]) {
    const { value, error } = await call(page, "deepest", name);
    assert.equal(error ?? value, 250, name);
  }
});

test("slices add up to a deep search", "", async (page) => {
  assert.ok((await call(page, "slices_to_depth", 12)).value > 1);
});

test("what needs a thread or a file is an error that says so", "", async (page) => {
  assert.match((await call(page, "start_background")).error, /no thread.*slices/);
  assert.match((await call(page, "save_weights")).error, /small\.weights/);
});
