// The far side of `Thinker`. Each message pauses the running job, and may ask for another.

import * as rust from "./playground.js";

// The unfinished job: the request that made it, and the time that its slices have taken.
let kept = null;
let runningId = null;

// A message to ourselves lets the page's messages in between two slices, with no timer's delay.
const { port1: alarm, port2: bell } = new MessageChannel();
alarm.onmessage = ({ data: id }) => id === runningId && step(id);

onmessage = ({ data: { module, id, name, args } }) => {
  if (module) return void rust.initSync({ module });
  runningId = id;
  if (id === null) return;
  const request = JSON.stringify([name, args]);
  if (request !== kept?.request) drop();
  kept ??= { request, millis: 0, make: () => rust[name](...args) };
  step(id);
};

function step(id) {
  const started = performance.now();
  let answer;
  try {
    kept.job ??= kept.make();
    answer = JSON.parse(kept.job.step());
  } catch (error) {
    // A panic is a fault of ours, and no message for the user.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    answer = { done: true, error: error.message };
  }
  kept.millis += performance.now() - started;
  postMessage({ id, answer: { ...answer, millis: kept.millis } });
  if (answer.done) drop();
  else bell.postMessage(id);
}

function drop() {
  kept?.job?.free();
  kept = null;
}
