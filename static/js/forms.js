// Sending a form: once, and with what was typed still there when saving fails.
import { getJson } from "./request.js";
import { toast } from "./toasts.js";
import { expectLoad, reload, sending } from "./unsaved.js";

/** Post a form and return the server's JSON, or show why that failed and return nothing. */
export async function submit(form, submitter) {
  if (form.ariaBusy) return undefined;
  form.ariaBusy = "true";
  const alert = form.querySelector("[data-error]");
  const markSaved = sending(form);
  try {
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const answer = await getJson(url, { body: new FormData(form, submitter) });
    markSaved();
    if (alert) alert.hidden = true;
    return answer;
  } catch (error) {
    const text = `Not saved. ${error.message}`;
    if (alert?.parentElement.checkVisibility()) Object.assign(alert, { textContent: text, hidden: false });
    else toast(text, "error");
    return undefined;
  } finally {
    form.ariaBusy = null;
  }
}

async function submitAndFollow(form, submitter) {
  // U, pressed in regret before the next page is here, must not undo the action before this one.
  if (!form.closest(".toast")) document.querySelector(".toast form")?.closest(".toast").remove();
  const answer = await submit(form, submitter);
  if (!answer) return;
  // One key press must not act twice while the next page loads.
  form.ariaBusy = "true";
  expectLoad();
  const target = new URL(answer.location, location.href);
  if (target.pathname + target.search === location.pathname + location.search) location.reload();
  else location.assign(target);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-async]")) {
    event.preventDefault();
    submitAndFollow(form, event.submitter);
  } else if (form.matches("[data-slow]")) {
    form.ariaBusy = "true";
  }
});

// A form that the browser sends itself. The window hears of it last, when no script has taken it over.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  sending(form)();
  expectLoad();
  // Loading was stopped by hand.
  window.navigation?.addEventListener("navigateerror", () => (form.ariaBusy = null), { once: true });
});

// The second click of a double click would hit whatever the first one put under the pointer: the next pair or page.
addEventListener("click", (event) => {
  const acts = event.target.matches("dialog") || event.target.closest("button:not([data-step]), a[data-pair]");
  if (event.detail < 2 || !acts) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// `maxlength` would cut off the end of a paste without a word. The text stays whole, and the form says what is too long.
document.addEventListener("beforeinput", ({ target }) => {
  if (!(target.maxLength > 0)) return;
  const limit = target.maxLength;
  target.removeAttribute("maxlength");
  target.addEventListener("input", () => {
    const { length } = [...target.value];
    const fault = `This has ${length.toLocaleString("en")} characters, and ${limit.toLocaleString("en")} fit.`;
    target.setCustomValidity(length > limit ? fault : "");
  });
});

// A page that Back restores shows the past, and its form is still marked busy.
addEventListener("pageshow", (event) => event.persisted && reload());
