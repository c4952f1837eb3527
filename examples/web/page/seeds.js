// Seeds for the dice and the scrambles. `?seed=N` in the address makes them repeat.

const given = Number.parseInt(new URLSearchParams(location.search).get("seed"), 10);
export const givenSeed = Number.isFinite(given) ? given : null;
const firstSeed = givenSeed ?? Math.random() * 2 ** 32;

export class Seeds {
  /** How many have been given out. */
  used = 0;

  next() {
    return (Math.imul(firstSeed, 1_000_003) + this.used++) >>> 0;
  }
}
