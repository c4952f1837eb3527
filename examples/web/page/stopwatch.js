/** A clock that calls `onTick` now and then while it runs. */
export function stopwatch(onTick) {
  let [banked, since, ticker] = [0, null, undefined];
  const elapsed = () => banked + (since === null ? 0 : performance.now() - since);
  return {
    run() {
      if (since === null) [since, ticker] = [performance.now(), setInterval(onTick, 250)];
    },
    pause() {
      [banked, since] = [elapsed(), null];
      clearInterval(ticker);
    },
    millis: () => Math.floor(elapsed()),
    set: (millis) => (banked = millis),
    text() {
      const seconds = Math.floor(elapsed() / 1000);
      return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    },
  };
}
