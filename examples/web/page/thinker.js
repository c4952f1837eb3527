/** Runs one search at a time in a worker, which it starts when it first needs one. */
export class Thinker {
  #module;
  #onFailure;
  #worker = null;
  #job = null;
  #jobsStarted = 0;

  constructor(module, onFailure) {
    this.#module = module;
    this.#onFailure = onFailure;
  }

  /**
   * Runs the `Job` that the module's function `name` makes, in place of any other. Resolves to its
   * answer, to `{ error }`, or to null if it is cancelled. If the last job was the same, and was
   * cancelled, it goes on where it was.
   */
  think(name, args, onProgress) {
    this.cancel();
    this.#worker ??= this.#startWorker();
    return new Promise((resolve) => {
      const id = ++this.#jobsStarted;
      this.#job = { id, resolve, onProgress };
      this.#worker.postMessage({ id, name, args });
    });
  }

  cancel() {
    this.#interrupt(null);
  }

  /** Ends the job with its answer so far, as soon as there is one. */
  hurry() {
    if (this.#job?.latest) this.#interrupt(this.#job.latest);
    else if (this.#job) this.#job.isHurried = true;
  }

  #interrupt(answer) {
    if (!this.#job) return;
    this.#worker.postMessage({ id: null });
    this.#settle(answer);
  }

  #settle(answer) {
    this.#job?.resolve(answer);
    this.#job = null;
  }

  #startWorker() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage({ module: this.#module });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => {
      worker.terminate();
      if (worker !== this.#worker) return;
      this.#worker = null;
      this.#onFailure();
      this.#settle({ error: "the search could not run" });
    };
    return worker;
  }

  #receive({ id, answer }) {
    const job = this.#job;
    if (id !== job?.id) return;
    job.latest = answer;
    if (answer.done) this.#settle(answer);
    else if (job.isHurried) this.#interrupt(answer);
    else job.onProgress?.(answer);
  }
}
