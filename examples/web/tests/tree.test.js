// The tree, as a student uses it.

import assert from "node:assert/strict";
import { choose, click, loadTree, says, texts, type } from "./actions.js";
import { testsOf } from "./browser.js";

const test = await testsOf("page");

/**
 * Alpha-beta as it is done by hand, on nested arrays. It returns what is on the paper each time
 * that changes: the α and β of every inner node so far, level by level, and the leaves read.
 */
function byHand(tree, maxStarts) {
  const [levels, papers] = [[], []];
  let read = 0;
  const text = (value) => String(value).replace("Infinity", "∞").replace("-", "−");
  const note = () => {
    const windows = levels.flat().map(({ alpha, beta }) => `α ${text(alpha)}β ${text(beta)}`);
    papers.push([read, ...windows].join(", "));
  };
  function search(node, depth, isMax, alpha, beta) {
    if (!Array.isArray(node)) return (read++, node);
    const window = { alpha, beta };
    (levels[depth] ??= []).push(window);
    note();
    let best = isMax ? -Infinity : Infinity;
    for (const child of node) {
      const value = search(child, depth + 1, !isMax, window.alpha, window.beta);
      best = isMax ? Math.max(best, value) : Math.min(best, value);
      if (isMax) window.alpha = Math.max(window.alpha, value);
      else window.beta = Math.min(window.beta, value);
      note();
      if (window.alpha >= window.beta) break;
    }
    return best;
  }
  note();
  search(tree, 0, maxStarts, -Infinity, Infinity);
  return changes(papers);
}

const changes = (papers) => papers.filter((paper, i) => paper !== papers[i - 1]);

/** The same, read off the page at every step. */
function onPage(page) {
  return page
    .evaluate(() => {
      const card = [...document.querySelectorAll(".card:has(.canvas)")].at(-1);
      const next = [...document.querySelectorAll("button")].find(
        (button) => button.textContent === "Next",
      );
      return Array.from(
        { length: Number(document.querySelector('[aria-label="Step"]').max) + 1 },
        () => {
          const windows = [...card.querySelectorAll(".window")].map((window) => window.textContent);
          const read = Number.parseInt(card.querySelector(".count").textContent);
          next.click();
          return [read, ...windows.filter(Boolean)].join(", ");
        },
      );
    })
    .then(changes);
}

/** Uneven trees of few values, so that ties and deep cuts occur. */
function randomTrees(count) {
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const branches = (depth) => Array.from({ length: 1 + below(3) }, () => grow(depth - 1));
  const grow = (depth) => (depth === 0 || below(8) === 0 ? below(7) - 3 : branches(depth));
  return Array.from({ length: count }, () => branches(4));
}

test("the tree: α and β are as by hand at every step", "#tree", async (page) => {
  await says(page, "Press Play");
  const first = JSON.parse("[[[3,5],[6,9]],[[1,2],[0,-1]],[[7,4],[8,2]]]");
  assert.deepEqual(await onPage(page), byHand(first, true));
  assert.equal(
    await page.locator(".canvas").last().locator(".window").first().textContent(),
    "α 7β ∞",
  );
  assert.deepEqual(await texts(page, ".window.shut"), ["α 5β 2", "α 6β 5", "α 8β 7"]);

  for (const [index, tree] of randomTrees(8).entries()) {
    const maxStarts = index % 3 > 0;
    await loadTree(page, `${maxStarts ? "" : "min "}${JSON.stringify(tree)}`);
    await says(page, "Press Play");
    assert.deepEqual(await onPage(page), byHand(tree, maxStarts), JSON.stringify(tree));
  }
});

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
    "β 2",
    "α 3",
    "β 2",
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
      index < (await page.getByLabel("Example").locator("option").count()) - 1;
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

/** The texts that overlap another, or stick out of their node's box. */
function crowdedTexts(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll(".canvas text")].filter((text) => text.textContent);
    const overlap = (a, b) =>
      a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < a.height / 2;
    const isCrowded = (text) => {
      const box = text.getBoundingClientRect();
      const frame = text.matches(".value") && text.parentNode.firstChild.getBoundingClientRect();
      const others = texts.filter((other) => other !== text);
      return (
        box.width > (frame.width ?? Infinity) ||
        others.some((other) => overlap(box, other.getBoundingClientRect()))
      );
    };
    return texts.filter(isCrowded).map((text) => text.textContent);
  });
}

test("the tree: long values are written out, and have room", "#tree", async (page) => {
  await says(page, "Press Play");
  await click(page, "End");
  for (const tree of [
    "((10000,14000),(12000,13000))",
    "((-100,250),(-1000,1000))",
    "((0.125,1e30),(0.126,(-1234567)))",
  ]) {
    await loadTree(page, tree);
    await says(page, "Press Play");
    await click(page, "End");
    const leaves = await page.locator(".canvas").first().locator(".leaf .value").allTextContents();
    assert.deepEqual(leaves, tree.replaceAll("-", "−").match(/[^(),]+/g));
    assert.deepEqual(await crowdedTexts(page), []);
  }
});

function leavesInView(page) {
  return page
    .locator(".canvas")
    .last()
    .evaluate((canvas) => {
      const frame = canvas.getBoundingClientRect();
      const boxes = [...canvas.querySelectorAll(".node.leaf")].map((leaf) =>
        leaf.getBoundingClientRect(),
      );
      return boxes.filter(
        ({ left, right, bottom }) =>
          left >= frame.left && right <= frame.right && bottom <= frame.bottom,
      ).length;
    });
}

test("the tree: 45 leaves can be seen at once", "#tree", async (page) => {
  await says(page, "Press Play");
  await loadTree(page, JSON.stringify(Array(3).fill(Array(3).fill([1, 2, 3, 4, 5]))));
  await page.getByText("0 of 45 leaves").first().waitFor();
  assert.ok((await leavesInView(page)) < 45);
  await page.getByRole("button", { name: "Fit all" }).last().click();
  assert.equal(await leavesInView(page), 45);
  await click(page, "Zoom in");
  await choose(page, "Show", "alphaBeta");
  assert.equal(await leavesInView(page), 45);
});
