// Every tab on a small laptop and on a phone.

import assert from "node:assert/strict";
import { choose, says, texts, visit } from "./actions.js";
import { IS_FIREFOX, PHONE, testsOf } from "./browser.js";

const test = await testsOf("page");

const TABS = ["2048", "Tic-tac-toe", "Connect Four", "8-puzzle", "Hanoi", "The tree"];

/** Asserts that all that each selector finds is in the window, and that it finds something. */
async function assertInView(page, ...selectors) {
  const outside = await page.evaluate((selectors) => {
    const isInside = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return (
        bottom > top && left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1
      );
    };
    return selectors.filter((selector) => {
      const found = [...document.querySelectorAll(selector)];
      return found.length === 0 || !found.every(isInside);
    });
  }, selectors);
  assert.deepEqual(outside, [], page.url());
}

const BOARD = '.stage [class^="board-"], .canvas .node';

test("a laptop's window holds the board, the status and the buttons", "", async (page) => {
  for (const tab of TABS) {
    await visit(page, tab);
    await assertInView(page, BOARD, ".status", ".buttons");
  }
  await choose(page, "Example", { label: "Tic-tac-toe, 4 left" });
  await page.getByText("MAX is O").waitFor();
  await assertInView(page, BOARD, ".status", ".buttons");
});

test(
  "a phone shows a move's worth with the board, and does not play it",
  "",
  async (page) => {
    await page.getByText(/^depth 3/).waitFor();
    await assertInView(page, BOARD, ".direction", ".buttons");

    const lookInto = async (tab, name) => {
      await visit(page, tab);
      await page.locator(".score.best").first().waitFor();
      const button = page.getByRole("button", { name });
      await (IS_FIREFOX ? button.click() : button.tap());
      // Firefox's driver has no touches, and its mouse must not end up over the board.
      await page.mouse.move(0, 0);
      await page.locator(BOARD).evaluate((board) => board.scrollIntoView());
      assert.equal(await page.locator('.stage [aria-disabled="true"]').count(), 0);
    };
    await lookInto("Tic-tac-toe", "Terms after cell 5");
    await assertInView(page, BOARD, "table");
    // Four lines run through the centre: 7 × 4.
    assert.deepEqual(await texts(page, "tfoot td"), ["28"]);
    await says(page, "X to move");

    await lookInto("Connect Four", "Line after column 7");
    await assertInView(page, BOARD, ".line");
    assert.equal((await texts(page, ".line li"))[0], "7");
    assert.equal(await page.locator(".board-four .disc").count(), 0);
  },
  PHONE,
);

/** The texts whose contrast is under 4.5:1, by WCAG 2. A control that is greyed out is exempt. */
function faintTexts(page) {
  return page.evaluate(() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const luminance = (...layers) => {
      for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
      const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
      const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const behind = (element) =>
      element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
    const isFaint = (element) => {
      const style = getComputedStyle(element);
      const ink = element instanceof SVGElement ? style.fill : style.color;
      const [a, b] = [luminance(ink) + 0.05, luminance(...behind(element)) + 0.05];
      return Math.max(a / b, b / a) < 4.5;
    };
    const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
    const shown = [
      ...document.querySelectorAll('body *:not(.unseen, .button[aria-disabled="true"])'),
    ];
    return shown
      .filter((element) => hasText(element) && element.checkVisibility() && isFaint(element))
      .map(({ textContent }) => textContent);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(
    `on a ${colorScheme} phone, controls are 44 px high and text has contrast`,
    "",
    async (page) => {
      for (const tab of TABS) {
        await visit(page, tab);
        const low = await page
          .locator("nav a, button, select, input, summary")
          .evaluateAll((controls) =>
            controls
              .filter((control) => control.checkVisibility() && control.offsetHeight < 44)
              .map(({ outerHTML }) => outerHTML),
          );
        assert.deepEqual([...low, ...(await faintTexts(page))], [], tab);
      }
    },
    { ...PHONE, colorScheme },
  );
}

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
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= PHONE.viewport.width, `${page.url()} is ${width} px wide`);
      await link.focus();
    }
  },
  PHONE,
);
