// Keeps an entry's preview in step with the person's choices. Nothing can be decided while it is out of date.
import { getHtml } from "../request.js";
import "../row-keys.js";
import { toast } from "../toasts.js";

let latest = 0;

async function preview() {
  const mine = ++latest;
  const entry = document.getElementById("entry");
  for (const form of entry.querySelectorAll("form[data-async]")) form.ariaBusy = "true";
  try {
    const page = new DOMParser().parseFromString(await getHtml(location.href), "text/html");
    if (mine !== latest) return;
    const fresh = page.getElementById("entry");
    if (!fresh) return location.reload();
    const focused = entry.contains(document.activeElement) && document.activeElement.id;
    document.getElementById("entry").replaceWith(fresh);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  } catch (error) {
    toast(`The preview could not be updated. ${error.message}`, "error");
  }
}

document.addEventListener("change", (event) => {
  const form = event.target.form;
  if (form?.id !== "choices") return;
  const url = new URL(location.href);
  for (const name of ["keep", "out", "again"]) url.searchParams.delete(name);
  for (const [name, value] of new FormData(form)) url.searchParams.append(name, value);
  for (const box of form.querySelectorAll("[data-belongs]:not(:checked)")) {
    url.searchParams.append("out", box.dataset.belongs);
  }
  history.replaceState(null, "", url);
  preview();
});

// One decision at a time: the entry has several forms, and a second key must wait for the next entry.
document.addEventListener("submit", (event) => {
  const deciding = document.querySelector("#entry form[aria-busy]");
  if (!deciding || !event.target.closest("#entry")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

// A verdict in the pair dialog may change what can be retired.
document.getElementById("pair-dialog").addEventListener("close", preview);
