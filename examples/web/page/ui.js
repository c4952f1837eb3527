// The parts that the tabs share. Text enters the page through `append` and `textContent` alone.

import { plural } from "./format.js";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child != null));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, value);
  return element;
}

export const div = (kind, ...children) => html("div", { class: kind }, ...children);
export const hint = (...children) => html("p", { class: "hint" }, ...children);
export const card = (title, ...children) =>
  html("section", { class: "card" }, title && html("h2", {}, title), ...children);

/** A game's tab. `insight` is what the search sees, and stays near the board on any screen. */
export function layout(game, { stage, buttons, insight, settings, help }) {
  const areas = Object.entries({ stage, buttons, insight, settings, help });
  return div(
    `layout ${game}`,
    areas.map(([area, content]) => div(area, content)),
  );
}

export function button(label, onclick, kind = "") {
  return html("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/** Greys a button out. Unlike `disabled`, this keeps the keyboard's place. */
export function setEnabled(element, isEnabled) {
  element.setAttribute("aria-disabled", !isEnabled);
}

/** Leaves the same text alone, which a screen reader would otherwise read out again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A menu of `{ id, name, about }`, which shows what its choice is about. */
export function menu(label, choices, first, onChange) {
  const select = html("select", { "aria-label": label });
  const about = html("small");
  function set(id) {
    select.value = id;
    if (select.selectedIndex < 0) throw new RangeError(`${label} has no ${id}`);
    about.textContent = choices[select.selectedIndex].about ?? "";
  }
  function offer(newChoices, id) {
    choices = newChoices;
    select.replaceChildren(...choices.map(({ id, name }) => html("option", { value: id }, name)));
    set(id);
  }
  select.addEventListener("change", () => {
    set(select.value);
    onChange(select.value);
  });
  offer(choices, first);
  const element = html("label", { class: "field" }, html("span", {}, label), select, about);
  const name = () => choices[select.selectedIndex].name;
  return { element, set, offer, name, value: () => select.value };
}

/** A slider over a list of values. `set` takes a value or its text. */
export function slider(label, values, first, describe, onChange = () => {}) {
  const input = html("input", { type: "range", max: values.length - 1, "aria-label": label });
  const shown = html("b");
  const value = () => values[input.value];
  function set(wanted) {
    if (!values.includes(Number(wanted))) throw new RangeError(`${label} has no ${wanted}`);
    input.value = values.indexOf(Number(wanted));
    input.setAttribute("aria-valuetext", (shown.textContent = describe(value())));
  }
  input.addEventListener("input", () => {
    set(value());
    onChange(value());
  });
  set(first);
  const element = html("label", { class: "field" }, html("span", {}, label, shown), input);
  return { element, set, value };
}

export function speedSlider(speeds, first, onChange) {
  const describe = (speed) =>
    speed === Infinity ? "flat out" : `${plural(speed, "move")} a second`;
  return slider("Speed", speeds, first, describe, onChange);
}

/** The values of some menus and sliders, by name, for a tab's `save`. */
export const settingsOf = (controls) =>
  Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, String(value())]));

export function restoreSettings(controls, settings) {
  for (const [name, { set }] of Object.entries(controls)) set(settings[name]);
}

/** A row of figures. `show` takes their values, in order, and `rename` their labels. */
export function figures(...labels) {
  const values = labels.map((label) => html("dd", { "data-figure": label }));
  const names = labels.map((label) => html("dt", {}, label));
  const items = names.map((name, i) => html("div", {}, name, values[i]));
  const write =
    (elements) =>
    (...texts) =>
      texts.forEach((text, i) => (elements[i].textContent = text));
  const element = html("dl", { class: "figures" }, items);
  return { element, show: write(values), rename: write(names) };
}

export const statusLine = () => html("p", { class: "status", role: "status" });
export const errorLine = () => html("p", { class: "error", role: "alert" });

/** A box for a board. `load` gets the text, and throws if it is bad. */
export function boardBox(label, action, example, load) {
  const error = errorLine();
  const clearError = () => (error.textContent = "");
  const attributes = { rows: 3, placeholder: example, "aria-label": label, spellcheck: false };
  const text = html("textarea", { ...attributes, oninput: clearError });
  const submit = button(action, () => {
    clearError();
    try {
      load(text.value);
      reveal(document.querySelector(".stage"));
    } catch (cause) {
      error.textContent = cause.message;
      reveal(element);
    }
  });
  const element = div("board-box", text, submit, error);
  return { element, clearError };
}

export const folded = (title, content) =>
  html("details", { class: "card" }, html("summary", {}, title), content);

const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/** A card that explains the numbers. Each entry is a term and its meaning. */
export function legend(...entries) {
  const line = ([term, meaning]) => hint(html("strong", {}, term), " ", meaning);
  return html(
    "section",
    { class: "card legend" },
    html("h2", {}, "How to read it"),
    entries.map(line),
  );
}

export const EFFORT_ENTRY = [
  "Depth and nodes",
  "are how many moves ahead the search looked, and how many positions it visited.",
];

/** Plays keyframes, unless the user has asked for less motion. */
export function animate(element, keyframes, options) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return element.animate(keyframes, isCalm ? 0 : options);
}
