// Numbers as the page writes them.

export function number(value, decimals = 0) {
  return (value + 0).toLocaleString("en", { maximumFractionDigits: decimals }).replace("-", "−");
}

export const signed = (value, decimals) => (value > 0 ? "+" : "") + number(value, decimals);
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const duration = (millis) =>
  millis < 1000 ? `${number(Math.ceil(millis) || 1)} ms` : `${(millis / 1000).toFixed(1)} s`;

/** What a search has spent. */
export function effort({ depth, nodes, millis }) {
  if (nodes === 0) return "no search";
  return `${depth ? `depth ${depth} · ` : ""}${plural(nodes, "node")} · ${duration(millis)}`;
}

export const ARROWS = { left: "←", up: "↑", right: "→", down: "↓" };
