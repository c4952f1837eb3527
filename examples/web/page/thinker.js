/** Runs one search at a time in a worker. */
export class Thinker {
  #module;
  #worker;
  #job = null;
  #jobsStarted = 0;

  constructor(module) {
    this.#module = module;
    this.#startWorker();
  }

  /**
   * Runs the `Job` that the module's function `name` makes, in place of any other. Resolves to its
   * answer, to `{ error }`, or to null if it is cancelled. `isDeaf` marks a long job with no slices.
   */
  think(name, args, { onProgress, isDeaf = false } = {}) {
    this.cancel();
    return new Promise((resolve) => {
      const id = ++this.#jobsStarted;
      this.#job = { id, resolve, onProgress, isDeaf, started: performance.now() };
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
    if (this.#job.isDeaf) this.#startWorker();
    else this.#worker.postMessage({ id: null });
    this.#settle(answer);
  }

  #settle(answer) {
    this.#job?.resolve(answer);
    this.#job = null;
  }

  #startWorker() {
    this.#worker?.terminate();
    this.#worker = new Worker("worker.js", { type: "module" });
    this.#worker.postMessage({ module: this.#module });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#settle({ error: "the search failed; reload the page" });
  }

  #receive({ id, answer }) {
    const job = this.#job;
    if (id !== job?.id) return;
    job.latest = { ...answer, millis: performance.now() - job.started };
    if (answer.done) this.#settle(job.latest);
    else if (job.isHurried) this.#interrupt(job.latest);
    else job.onProgress?.(job.latest);
  }
}
