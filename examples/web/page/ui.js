// The parts that the tabs share. Text enters the page through `append` and `textContent` alone.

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
export const layout = (stage, panel) => div("layout", div("stage", stage), div("panel", panel));

export function button(label, onclick, kind = "") {
  return html("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/** Greys a button out. Unlike `disabled`, this keeps the keyboard's place. */
export function setEnabled(element, isEnabled) {
  element.setAttribute("aria-disabled", !isEnabled);
}

/** A menu of `{ id, name, about }`, which shows what its choice is about. */
export function menu(label, choices, first, onChange) {
  const options = choices.map(({ id, name }) => html("option", { value: id }, name));
  const select = html("select", { "aria-label": label }, options);
  const about = html("small");
  const set = (id) => {
    select.value = id;
    about.textContent = choices[select.selectedIndex]?.about ?? "";
  };
  select.addEventListener("change", () => {
    set(select.value);
    onChange(select.value);
  });
  set(first);
  const element = html("label", { class: "field" }, html("span", {}, label), select, about);
  return { element, set, value: () => select.value };
}

/** A slider over a list of values. */
export function slider(label, values, first, describe, onChange = () => {}) {
  const range = { type: "range", min: 0, max: values.length - 1, value: values.indexOf(first) };
  const input = html("input", { ...range, "aria-label": label });
  const shown = html("b");
  const value = () => values[input.value];
  const show = () => input.setAttribute("aria-valuetext", (shown.textContent = describe(value())));
  input.addEventListener("input", () => {
    show();
    onChange(value());
  });
  show();
  return {
    element: html("label", { class: "field" }, html("span", {}, label, shown), input),
    value,
  };
}

export function speedSlider(speeds, first, onChange) {
  const describe = (speed) =>
    speed === Infinity ? "flat out" : `${plural(speed, "move")} a second`;
  return slider("Speed", speeds, first, describe, onChange);
}

/** A row of figures. `show` takes their values, in order. */
export function figures(...labels) {
  const values = labels.map((label) => html("dd", { "data-figure": label }));
  const items = labels.map((label, i) => html("div", {}, html("dt", {}, label), values[i]));
  const show = (...texts) => texts.forEach((text, i) => (values[i].textContent = text));
  return { element: html("dl", { class: "figures" }, items), show };
}

export const statusLine = () => html("p", { class: "status", role: "status" });
export const errorLine = () => html("p", { class: "error", role: "alert" });

/** A box for a position. `load` gets the text, and throws if it is bad. */
export function pasteBox(example, load) {
  const text = html("textarea", {
    rows: 3,
    placeholder: example,
    "aria-label": "Board",
    spellcheck: false,
  });
  const error = errorLine();
  const submit = button("Load", () => {
    error.textContent = "";
    try {
      load(text.value);
    } catch (cause) {
      error.textContent = cause.message;
    }
  });
  return html(
    "details",
    { class: "card" },
    html("summary", {}, "Paste a board"),
    text,
    submit,
    error,
  );
}

export function number(value, decimals = 0) {
  return (value + 0).toLocaleString("en", { maximumFractionDigits: decimals }).replace("-", "−");
}

export const signed = (value, decimals) => (value > 0 ? "+" : "") + number(value, decimals);
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const duration = (millis) =>
  millis < 1000 ? `${number(Math.ceil(millis))} ms` : `${(millis / 1000).toFixed(1)} s`;

/** What a search spent. */
export function effort({ depth, nodes, millis }) {
  if (nodes === 0) return "Chosen with no search.";
  return `${depth ? `depth ${depth} · ` : ""}${plural(nodes, "node")} · ${duration(millis)}`;
}

export const ARROWS = { left: "←", up: "↑", right: "→", down: "↓" };
const WAYS = { a: "left", w: "up", d: "right", s: "down" };

/** The direction of an arrow key, or of W, A, S or D. */
export const wayOf = (key) => (key.startsWith("arrow") ? key.slice(5) : WAYS[key]);

/** Plays keyframes, unless the user has asked for less motion. */
export function animate(element, keyframes, options) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return element.animate(keyframes, isCalm ? 0 : options);
}

// `?seed=N` in the address makes the dice and the scrambles repeat.
const given = Number.parseInt(new URLSearchParams(location.search).get("seed"), 10);
const firstSeed = Number.isFinite(given) ? given : Math.random() * 2 ** 32;

/** A source of seeds: each call of it gives another. */
export function seeds() {
  let count = 0;
  return () => (Math.imul(firstSeed, 1_000_003) + count++) >>> 0;
}
