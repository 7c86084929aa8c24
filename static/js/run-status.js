// Shows a run's progress, and refreshes the page as results arrive.
import { refresh } from "./live.js";
import { getHtml } from "./request.js";

const REFRESH_EVERY = 1000;
const IDLE_POLL = 10000;

const box = () => document.getElementById("run-status");
let timer;
let since = performance.now();
let refreshed = since;
// What had been published when the page was last drawn.
let shown = box()?.dataset.published;

function schedule() {
  clearTimeout(timer);
  // Most runs follow one edit and end within a second, so the first polls come quickly.
  const busy = performance.now() - since < 2000 ? 150 : 600;
  timer = setTimeout(checkRun, box().hasAttribute("data-pending") ? busy : IDLE_POLL);
}

/** Ask now whether an analysis is under way: call it after a change that was saved without loading a page. */
export async function checkRun() {
  const before = { ...box().dataset };
  const html = document.hidden ? null : await getHtml(before.url).catch(() => null);
  if (html) {
    box().outerHTML = html;
    const now = box().dataset;
    if (!("pending" in before)) since = performance.now();
    const ended = "pending" in before && !("pending" in now);
    const due = !("pending" in now) || now.outdated === "0" || performance.now() - refreshed > REFRESH_EVERY;
    if (ended || (now.published !== shown && due)) {
      [refreshed, shown] = [performance.now(), now.published];
      await refresh(location.href, { unasked: true }).catch(() => null);
    }
  }
  schedule();
}

if (box()) {
  schedule();
  document.addEventListener("visibilitychange", checkRun);
}
