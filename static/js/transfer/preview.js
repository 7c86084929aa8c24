// Following an import's job, and making the preview again when a choice changes how the files are read.
import { getJson } from "../request.js";

const box = document.getElementById("import-progress");
const FOCUS = "import-focus";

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

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "reading") {
    sessionStorage.setItem(FOCUS, target.name);
    target.form.requestSubmit();
  } else if (target.value === "*") {
    for (const each of document.getElementsByName(target.name)) each.checked = target.checked;
  } else if (target.form?.id === "apply" && !target.checked) {
    for (const each of document.getElementsByName(target.name)) if (each.value === "*") each.checked = false;
  }
});

if (box) {
  follow();
} else {
  document.getElementsByName(sessionStorage.getItem(FOCUS))[0]?.focus({ preventScroll: true });
  sessionStorage.removeItem(FOCUS);
}
