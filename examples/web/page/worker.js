// The far side of `Thinker`. Each message replaces the running job.

import * as rust from "./playground.js";

let running = null;

// A message to ourselves lets the page's messages in between two slices, with no timer's delay.
const { port1: alarm, port2: bell } = new MessageChannel();
alarm.onmessage = ({ data: id }) => id === running?.id && step(id, () => running.job);

onmessage = ({ data: { module, id, name, args } }) => {
  if (module) return void rust.initSync({ module });
  drop();
  if (id !== null) step(id, () => rust[name](...args));
};

function step(id, getJob) {
  let answer;
  try {
    running = { id, job: getJob() };
    answer = JSON.parse(running.job.step());
  } catch (error) {
    // A panic is a fault of ours, and no message for the user.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    answer = { done: true, error: error.message };
  }
  postMessage({ id, answer });
  if (answer.done) drop();
  else bell.postMessage(id);
}

function drop() {
  running?.job.free();
  running = null;
}
