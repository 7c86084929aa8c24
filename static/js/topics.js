// Follows the preparation of a corpus for search by topic.
import { refresh } from "./live.js";

const POLL = 1500;

async function follow() {
  if (!document.hidden && document.querySelector("#topic-hits[data-pending]")) await refresh().catch(() => null);
  setTimeout(follow, POLL);
}

setTimeout(follow, POLL);
