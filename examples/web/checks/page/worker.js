import init, * as checks from "./checks.js";

onmessage = async ({ data: { name, args } }) => {
  await init();
  const started = performance.now();
  try {
    postMessage({ value: checks[name](...args), millis: performance.now() - started });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
