// Sends writes one at a time, in order. The server counts each once, so one that may have failed is simply sent again.
import { getJson } from "../request.js";

const RETRY_MS = 4000;
// The server understood these and said no, so sending them again would change nothing.
const FINAL = [400, 404, 409];

export class Outbox {
  jobs = [];
  failure = null;
  #sending = false;
  #timer;

  constructor(changed) {
    this.changed = changed;
  }

  /** A job has a `url` and `fields`, and hears the outcome through `saved(answer)` or `refused(error)`. */
  add(job) {
    this.jobs.push(job);
    if (!this.failure) this.send();
  }

  /** Drop a job that has never left the browser. Returns whether it could. */
  recall(job) {
    if (job.tried) return false;
    this.jobs.splice(this.jobs.indexOf(job), 1);
    return true;
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    while (this.jobs.length && (await this.#deliver(this.jobs[0]))) {
      this.jobs.shift();
      this.changed();
    }
    this.#sending = false;
    if (this.failure) {
      this.#timer = setTimeout(() => this.send(), RETRY_MS);
      this.changed();
    }
  }

  async #deliver(job) {
    job.tried = true;
    try {
      const answer = await getJson(job.url, { body: new URLSearchParams(job.fields) });
      job.saved?.(answer);
    } catch (error) {
      if (!FINAL.includes(error.status)) {
        this.failure = error;
        return false;
      }
      job.refused(error);
    }
    this.failure = null;
    return true;
  }
}
