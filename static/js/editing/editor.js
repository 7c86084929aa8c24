// Scores an exercise while it is typed, and keeps a row of remarks for each of its gaps.
import { getJson } from "../request.js";

const PAUSE = 200;
const [form, trial, problem, newer, remarks] = ["editor", "trial", "problem", "newer", "remarks"].map((id) =>
  document.getElementById(id),
);
const answerOf = (row) => row.querySelector("[name=gap_answer]");
// Rows of gaps that were deleted, so that typing the gap again brings its remarks back.
const spare = [];
let timer;
let underWay;

/** As the server does: remarks stay with their position or, once gaps come or go, with their answer. */
function showGaps(answers) {
  let rows = [...remarks.children];
  if (rows.length !== answers.length) {
    spare.unshift(...rows);
    rows = answers.map((answer) => {
      const place = spare.findIndex((row) => answerOf(row).value === answer);
      const blank = document.getElementById("remark").content.firstElementChild;
      return place < 0 ? blank.cloneNode(true) : spare.splice(place, 1)[0];
    });
    remarks.replaceChildren(...rows);
  }
  rows.forEach((row, place) => {
    answerOf(row).value = answers[place];
    row.querySelector(".gap").textContent = answers[place] || "∅";
  });
}

async function score() {
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  trial.ariaBusy = "true";
  try {
    const answer = await getJson(form.dataset.trial, { body: new FormData(form), signal, reads: true });
    problem.textContent = form.elements.text.value.trim() && answer.problem;
    if (!answer.problem) trial.innerHTML = answer.html;
    if (answer.answers) showGaps(answer.answers);
    newer.innerHTML = answer.newer;
    newer.hidden = !answer.newer;
  } catch (error) {
    if (signal.aborted) return;
    problem.textContent = `No score just now. ${error.message}`;
  }
  trial.classList.toggle("outdated", Boolean(problem.textContent));
  trial.ariaBusy = null;
}

form.addEventListener("input", ({ target }) => {
  if (!["text", "instruction", "section"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(score, PAUSE);
});
// Not while it is typed: `es` on the way to `est` would fetch the Spanish tagger.
form.elements.language.addEventListener("change", score);
// A refused save may mean a newer revision, which the score's answer brings along.
new MutationObserver(score).observe(form.querySelector("[data-error]"), { childList: true });

const isEdited = () => [...form.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue);
addEventListener("beforeunload", (event) => isEdited() && !form.ariaBusy && event.preventDefault());

score();
