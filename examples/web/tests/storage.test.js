// What outlasts a reload.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { choose, click, figures, loadTree, paste, reload, says, type, visit } from "./actions.js";
import { LAPTOP, testsOf } from "./browser.js";

const test = await testsOf("page");

/** What a person has made of a tab: the board, the figures and the controls. */
const stateOf = (page) =>
  page.evaluate(() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return [
      all(
        ".status, dd:not([data-figure=Time]), .unseen, .face, .canvas text",
        (element) => element.textContent,
      ),
      all("[role=img], .pegs button", (element) => element.ariaLabel),
      all("select, input, .trees textarea", (element) => element.value),
    ];
  });

const PLAYS = {
  2048: async (page) => {
    await choose(page, "Bot", "depth-2");
    await type(page, "awds");
  },
  "Tic-tac-toe": async (page) => {
    await choose(page, "Opponent", "people");
    await type(page, "14253");
  },
  "Connect Four": async (page) => {
    await choose(page, "Move scores", "off");
    await type(page, "4");
    await says(page, "Red to move");
  },
  "8-puzzle": async (page) => {
    await paste(page, "123/456/78_\ngoal: 123/_45/786");
    await type(page, "s");
  },
  Hanoi: (page) => type(page, "abac"),
  "The tree": async (page) => {
    await loadTree(page, "((?,?),(?,15))");
    await page.getByText("0 of 4 leaves").first().waitFor();
    await type(page, Array(7).fill("ArrowRight"));
  },
};

/** Goes through the tabs, does `act` in each, and returns their states. */
async function tour(page, act = () => {}) {
  const states = [];
  for (const tab of Object.keys(PLAYS)) {
    await visit(page, tab);
    await act(tab);
    states.push(await stateOf(page));
  }
  return states;
}

test("a reload keeps every game, and the typed tree", "", async (page) => {
  const before = await tour(page, (tab) => PLAYS[tab](page));
  await reload(page);
  assert.deepEqual(await tour(page), before);

  await visit(page, "Tic-tac-toe");
  await click(page, "Undo");
  assert.deepEqual(await figures(page), ["0", "0", "0"]);
  await visit(page, "Hanoi");
  await click(page, "One move");
  assert.equal((await figures(page))[0], "3");
});

test("a new browser tab takes up the last game, and each keeps its own", "#hanoi", async (page) => {
  await type(page, "ab");
  await reload(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await type(other, "ac");
  await reload(other);
  await page.bringToFront();
  await reload(page);
  assert.deepEqual([(await figures(page))[0], (await figures(other))[0]], ["1", "2"]);
});

// What a browser held after `PLAYS`. Every later version must open it, so the file is never renewed.
const VERSION_1 = JSON.parse(readFileSync(new URL("stored-v1.json", import.meta.url), "utf8"));

test("games that were stored in version 1 open whole", "", async (page) => {
  await says(page, "Swipe");
  // The page stores its own games as it is left, so these go in after that.
  await page.evaluate((stored) => {
    addEventListener("pagehide", () => {
      sessionStorage.clear();
      for (const [key, state] of Object.entries(stored))
        localStorage.setItem(key, JSON.stringify(state));
    });
  }, VERSION_1);
  await reload(page);
  await tour(page);
  const opened = await page.evaluate(() => Object.entries(sessionStorage));
  assert.deepEqual(
    Object.fromEntries(opened.map(([key, text]) => [key, JSON.parse(text)])),
    VERSION_1,
  );
});

test("damaged storage gives new games", "?seed=1", async (page) => {
  const fresh = await tour(page);
  const damages = [
    (text) => text.slice(0, 20),
    (text) => text.replace(/:\d+/g, ":-1.5").replace('"0"', "0"),
    (text) => text.replace(/("(positions?|kind)":\[?")/g, "$1?!"),
    (text) => text.replace(/("settings":\{"\w+":")/, "$1gone"),
  ];
  await tour(page, (tab) => PLAYS[tab](page));
  await reload(page);
  const stored = await page.evaluate(() => Object.entries(sessionStorage));
  assert.equal(stored.length, fresh.length);
  for (const damage of damages) {
    await page.evaluate(
      (entries) => {
        for (const [key, text] of entries) sessionStorage.setItem(key, text);
        localStorage.setItem("plywise.2048.best.v1", "lots");
      },
      stored.map(([key, text]) => [key, damage(text)]),
    );
    await reload(page);
    assert.deepEqual(await tour(page), fresh, String(damage));
  }
});

test(
  "the page works where storage is refused",
  "?seed=2",
  async (page) => {
    await says(page, "Swipe");
    await page.addInitScript(() => {
      for (const store of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, store, {
          get() {
            throw new DOMException("refused", "SecurityError");
          },
        });
    });
    await reload(page);
    await type(page, "awdsawds");
    const [score, best] = await figures(page);
    assert.ok(score !== "0" && best === score);
  },
  // A window of its own, since the script stays in it.
  { ...LAPTOP },
);
