// Bringing the parts of a page that are marked `data-live` up to date, without a reload.
import { getHtml } from "./request.js";
import { isChanged, putAside, putBack, reload } from "./unsaved.js";

let latest = 0;

export const holdsInput = (part) => [...part.querySelectorAll("input:not([type=range]), textarea")].some(isChanged);
// The token is masked anew for each page.
const markup = (part) => part.outerHTML.replaceAll(/name="csrfmiddlewaretoken" value="\w+"/g, "");

/** An `unasked` refresh leaves a part alone once the person has typed or ticked something in it. */
export async function refresh(url = location.href, { unasked = false } = {}) {
  // A family under decision has no live part, and its preview is costly.
  if (!document.querySelector("[data-live]")) return;
  const mine = ++latest;
  const fresh = new DOMParser().parseFromString(await getHtml(url, { whole: true }), "text/html");
  if (mine !== latest) return;
  const rows = () => [...document.querySelectorAll("main [data-row]")];
  const active = document.activeElement;
  const focused = rows().indexOf(active);
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    // The work that it stood for has ended, and its outcome is a page of another kind.
    if (!replacement && part.hasAttribute("data-waiting")) return reload();
    if (!replacement || markup(replacement) === markup(part) || (unasked && holdsInput(part))) continue;
    putAside(part);
    part.replaceWith(replacement);
    putBack(replacement);
  }
  if (focused >= 0) (rows()[focused] ?? rows().at(-1))?.focus({ preventScroll: true });
  else if (!active.isConnected) document.getElementById(active.id)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}
