// `data-auto` forms filter a page as they change.
import { holdsInput, refresh } from "./live.js";
import { toast } from "./toasts.js";

const PAUSE = 150;
let typing;

/** A bubble would come and go with each key, so the reason stands in the form. */
function showFault(form) {
  form.querySelector(".errorlist")?.remove();
  const field = [...form.elements].find((each) => !each.checkValidity());
  if (!field) return false;
  const { min, max, validity } = field;
  const isOutside = min && max && (validity.rangeOverflow || validity.rangeUnderflow || validity.badInput);
  const textContent = isOutside ? `Give a number from ${min} to ${max}.` : field.validationMessage;
  form.append(Object.assign(document.createElement("span"), { className: "errorlist", role: "alert", textContent }));
  return true;
}

async function filter(form) {
  if (showFault(form)) return;
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  await refresh().catch((error) => toast(`The page could not be updated. ${error.message}`, "error"));
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-auto]")) return;
  event.preventDefault();
  filter(event.target);
});

document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-auto]");
  if (!form) return;
  clearTimeout(typing);
  typing = setTimeout(() => filter(form), event.inputType ? PAUSE : 0);
});

// Someone quick may have typed before this script arrived.
[...document.querySelectorAll("form[data-auto]")].filter(holdsInput).forEach(filter);
