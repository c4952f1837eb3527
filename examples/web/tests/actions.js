// What a person does on the page, and reads there.

import assert from "node:assert/strict";

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, label, id) => page.getByLabel(label, { exact: true }).selectOption(id);
export const slideToEnd = (page, label) => page.getByLabel(label, { exact: true }).press("End");
export const says = (page, text) =>
  page.getByRole("status").filter({ hasText: text }).first().waitFor();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const figures = (page) => texts(page, "dd");
export const toNumber = (text) => Number(text.replaceAll(",", "").replace("−", "-"));

export const tileBoard = (page) => page.locator(".board-2048").getAttribute("aria-label");
export const complains = (page, text) =>
  page.getByRole("alert").filter({ hasText: text }).waitFor();

export async function visit(page, tab) {
  await page.getByRole("link", { name: tab }).dispatchEvent("click");
  await page.locator('[aria-current="page"]', { hasText: tab }).waitFor();
  await says(page, /\w/);
}

export async function reload(page) {
  await page.reload();
  await says(page, /\w/);
}

/** Leaves the focus on a menu or a slider, by a click on its label. */
export async function use(page, label) {
  const control = page.getByLabel(label, { exact: true });
  await page.locator("label", { has: control }).locator("span").click();
  assert.ok(await control.evaluate((control) => control === document.activeElement));
}

export async function loadTree(page, text) {
  await page.getByLabel("Tree", { exact: true }).fill(text);
  await click(page, "Load");
}

export async function type(page, keys) {
  await page.locator("main button").first().waitFor();
  for (const key of keys) await page.keyboard.press(key);
}

export async function paste(page, text) {
  if (!(await page.getByLabel("Board", { exact: true }).isVisible()))
    await page.getByText("Paste a board").click();
  await page.getByLabel("Board", { exact: true }).fill(text);
  await click(page, "Load");
}

/** Presses Stop, and waits in the page for the status to match. It reports how long that took. */
export async function stopUntil(page, pattern) {
  const millis = await page.evaluate(async (pattern) => {
    const status = document.querySelector(".status");
    const answered = new Promise((resolve) => {
      new MutationObserver(() => pattern.test(status.textContent) && resolve()).observe(status, {
        childList: true,
      });
    });
    const started = performance.now();
    [...document.querySelectorAll("button")]
      .find((button) => button.textContent === "Stop")
      .click();
    // An answer that comes before any timer or message waits for no search, on any machine.
    const late = new Promise((resolve) => setTimeout(resolve, 0, null));
    return Promise.race([answered.then(() => performance.now() - started), late]);
  }, pattern);
  assert.notEqual(millis, null, "Stop waited for something");
  console.log(`Stop answered in ${millis.toFixed(1)} ms`);
}
