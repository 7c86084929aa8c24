// Ticking exercises, saving only what changed in a section's row, and keeping the focus on a row that is moved.
import "../row-keys.js";
import { isChanged } from "../unsaved.js";

const FOCUS = "moved-row";

function showActions() {
  const any = Boolean(document.querySelector("[name=exercises]:checked"));
  for (const element of document.querySelectorAll("[data-selected]")) element.hidden = !any;
  for (const element of document.querySelectorAll("[data-unselected]")) element.hidden = any;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-all]")) {
    for (const box of document.querySelectorAll("[type=checkbox][name=exercises]")) box.checked = target.checked;
  }
  if (target.form?.matches("[data-changes]")) target.form.classList.add("changed");
  showActions();
});

// Fields that were not touched are left out, so that they cannot overwrite what a colleague saved since.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches("[data-changes]")) return;
  for (const field of target.elements) {
    if (!field.name || field.type === "hidden") continue;
    if (!isChanged(field)) formData.delete(field.name);
    else if (field.type === "checkbox") formData.set(field.name, field.checked);
  }
}, { capture: true });

document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.matches("[data-step-row]")) sessionStorage.setItem(FOCUS, submitter.id);
});

document.getElementById(sessionStorage.getItem(FOCUS))?.focus();
sessionStorage.removeItem(FOCUS);
showActions();
