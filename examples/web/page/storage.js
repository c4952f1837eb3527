// What outlasts a reload. A browser may refuse storage, and all then lasts for the visit.

import { givenSeed } from "./seeds.js";

/** A change to the shape or the meaning of any tab's state needs a new version. */
const keyOf = (tab) => `plywise.${tab}.state.v1${givenSeed === null ? "" : `.seed${givenSeed}`}`;
const BEST_SCORE_KEY = "plywise.2048.best.v1";

// Each browser tab gets its own game back, and a new one gets the game that was left last. With a
// seed, a new one starts afresh, so that the address shows everyone the same.
const STORES = givenSeed === null ? ["sessionStorage", "localStorage"] : ["sessionStorage"];

function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

function write(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // Refused, or full.
  }
}

const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** Whether `value` has the fields and the types of `model`. Every stored number is a count. */
function isLike(value, model) {
  if (Array.isArray(model))
    return Array.isArray(value) && value.every((item) => isLike(item, model[0]));
  if (typeof model === "object")
    return Object.keys(model).every((field) => isLike(value?.[field], model[field]));
  return typeof model === "number" ? isCount(value) : typeof value === typeof model;
}

/** The stored state of a tab, if there is one of the same shape as `model`. */
export function recall(tab, model) {
  return STORES.map((store) => read(store, keyOf(tab))).find((state) => isLike(state, model));
}

export function remember(tab, state) {
  for (const store of STORES) write(store, keyOf(tab), state);
}

/** The best score of 2048 in any browser tab, once `score` has been counted. */
export function bestScore(score) {
  const stored = read("localStorage", BEST_SCORE_KEY);
  if (isCount(stored) && stored >= score) return stored;
  write("localStorage", BEST_SCORE_KEY, score);
  return score;
}
