// `data-async` forms keep what was typed when saving fails. `data-auto` forms filter a page as they change.
import { holdsInput, refresh } from "./live.js";
import { getJson } from "./request.js";
import { toast } from "./toasts.js";

/** Post a form and return the server's JSON, or show why that failed and return nothing. */
export async function submit(form, submitter) {
  if (form.ariaBusy) return undefined;
  form.ariaBusy = "true";
  const alert = form.querySelector("[data-error]");
  try {
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const answer = await getJson(url, { body: new FormData(form, submitter) });
    if (alert) alert.hidden = true;
    return answer;
  } catch (error) {
    const text = `Not saved. ${error.message}`;
    if (alert) Object.assign(alert, { textContent: text, hidden: false });
    else toast(text, "error");
    return undefined;
  } finally {
    form.ariaBusy = null;
  }
}

async function filter(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  await refresh();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.matches("[data-auto]")) {
    event.preventDefault();
    await filter(form);
  } else if (form.matches("[data-slow]")) {
    form.ariaBusy = "true";
  } else if (form.matches("[data-async]")) {
    event.preventDefault();
    // U, pressed in regret before the next page is here, must not undo the action before this one.
    if (!form.closest(".toast")) document.querySelector(".toast form")?.closest(".toast").remove();
    const answer = await submit(form, event.submitter);
    if (!answer) return;
    // One key press must not act twice while the next page loads.
    form.ariaBusy = "true";
    const target = new URL(answer.location, location.href);
    if (target.pathname + target.search === location.pathname + location.search) location.reload();
    else location.assign(target);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.querySelector("[data-send]")?.click();
});

let typing;
document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-auto]");
  if (!form) return;
  clearTimeout(typing);
  typing = setTimeout(() => filter(form), event.inputType ? 150 : 0);
});

// Someone quick may have typed before this script arrived.
[...document.querySelectorAll("form[data-auto]")].filter(holdsInput).forEach(filter);

// A page that Back restores shows the past, and its form is still marked busy.
addEventListener("pageshow", (event) => event.persisted && location.reload());
