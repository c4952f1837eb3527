// Decides whether a key is for the game or for the control that has the focus.

const CONTROL_KEYS = /^(arrow|home$|end$)/;
const WAYS = { a: "left", w: "up", d: "right", s: "down" };

/** The direction of an arrow key, or of W, A, S or D. */
export const wayOf = (key) => (key.startsWith("arrow") ? key.slice(5) : WAYS[key]);

/**
 * Gives keys, in lower case, to `press`, which says whether it used them. A menu or a slider keeps
 * the focus after a click, so it gets the arrows first only if it was reached with Tab, and only
 * until Escape.
 */
export function onGameKey(press) {
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "tab" || key === "escape") isTabbing = key === "tab";
    if (key !== "escape" && event.target.matches("textarea, :is(select:open)")) return;
    if (isTabbing && CONTROL_KEYS.test(key) && event.target.matches("input, select")) return;
    if (press(key)) event.preventDefault();
  });
}
