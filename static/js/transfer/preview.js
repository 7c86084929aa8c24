// Following an import's job, and making the preview again when a choice changes how the files are read.
import { submit } from "../forms.js";
import { getJson } from "../request.js";
import { reload } from "../unsaved.js";

const box = document.getElementById("import-progress");
const FOCUS = `import-focus ${location.pathname}`;

async function follow() {
  const [step, bar, count] = box.children;
  try {
    const job = await getJson(location.pathname);
    if (!job.pending) return location.reload();
    if (job.step) step.textContent = job.step;
    if (job.total) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
    count.textContent = job.total ? `${job.done.toLocaleString("en")} of ${job.total.toLocaleString("en")}` : "";
  } catch (error) {
    // A page in place of JSON: the import was finished or discarded in another tab.
    if (error instanceof SyntaxError) return location.reload();
    count.textContent = error.message;
  }
  return setTimeout(follow, 400);
}

// The preview is loaded anew after each choice. What was ticked, and the focus, come through.
async function readAgain(field) {
  if (!(await submit(field.form))) return field.form.ariaBusy || field.form.reset();
  field.form.ariaBusy = "true";
  sessionStorage.setItem(FOCUS, field.name);
  return reload();
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "reading") {
    readAgain(target);
  } else if (target.value === "*") {
    for (const each of document.getElementsByName(target.name)) each.checked = target.checked;
  } else if (target.form?.id === "apply" && !target.checked) {
    for (const each of document.getElementsByName(target.name)) if (each.value === "*") each.checked = false;
  }
});

// In a list of choices, I would pick "Id". It imports instead, though never a preview that is being replaced.
document.addEventListener("keydown", (event) => {
  const form = event.target.form;
  if (event.key.toLowerCase() !== "i" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (form?.id !== "reading" || event.target.name === "language") return;
  event.preventDefault();
  if (!form.ariaBusy && !event.repeat) document.querySelector("#apply [data-key]")?.click();
});

if (box) {
  follow();
} else {
  document.getElementsByName(sessionStorage.getItem(FOCUS))[0]?.focus({ preventScroll: true });
  sessionStorage.removeItem(FOCUS);
}
