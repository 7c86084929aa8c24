// Keeps a preview in step with the person's choices. Nothing can be decided while it is out of date.
import { getHtml } from "./request.js";
import "./row-keys.js";
import { toast } from "./toasts.js";
import { putAside, putBack, reload } from "./unsaved.js";

let latest = 0;
let isStale = false;

const entry = () => document.getElementById("entry");

async function preview() {
  const mine = ++latest;
  isStale = true;
  entry().ariaBusy = "true";
  try {
    const page = new DOMParser().parseFromString(await getHtml(location.href), "text/html");
    if (mine !== latest) return;
    const fresh = page.getElementById("entry");
    if (!fresh || fresh.dataset.entry !== entry().dataset.entry) return reload();
    const focused = entry().contains(document.activeElement) && document.activeElement.id;
    // Replacing a field that has the focus reports a change in it.
    entry().inert = true;
    putAside(entry());
    entry().replaceWith(fresh);
    putBack(fresh);
    if (focused && focused !== "count") document.getElementById(focused)?.focus({ preventScroll: true });
    isStale = false;
  } catch (error) {
    if (mine === latest) entry().ariaBusy = null;
    toast(`The preview could not be updated. ${error.message} Enter tries again.`, "error");
  }
}

function choose(form) {
  const url = new URL(location.href);
  for (const name of ["page", ...[...form.elements].map((field) => field.name)]) url.searchParams.delete(name);
  for (const [name, value] of new FormData(form)) if (value) url.searchParams.append(name, value);
  history.replaceState(null, "", url);
  preview();
}

document.addEventListener("change", (event) => {
  const form = event.target.form;
  if (form?.id === "choices" && !entry().inert && form.reportValidity()) choose(form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const isDeciding = entry().querySelector("form[aria-busy]");
  if (!form.closest("#entry") || !(form.id === "choices" || isStale || isDeciding)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (form.id === "choices") choose(form);
  else if (isStale && !entry().ariaBusy) preview();
}, { capture: true });

// A verdict in the pair dialog may change what can be retired.
document.getElementById("pair-dialog").addEventListener("close", preview);
