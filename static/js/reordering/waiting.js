// Follows a proposal's progress, and shows the proposal when it is there.
import { getHtml } from "../request.js";

const POLL = 500;

async function check() {
  const html = await getHtml(location.href).catch(() => null);
  if (html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("proposing");
    if (!fresh) return location.reload();
    document.getElementById("proposing").replaceWith(fresh);
  }
  return setTimeout(check, POLL);
}

if (document.getElementById("proposing")) setTimeout(check, POLL);
