// Refreshes the page while it shows work that a job is doing.
import { refresh } from "./live.js";

const POLL = 700;

async function poll() {
  if (!document.hidden && document.querySelector("[data-waiting]")) await refresh().catch(() => null);
  setTimeout(poll, POLL);
}

setTimeout(poll, POLL);
