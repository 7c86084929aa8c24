// Scores an exercise while it is typed, and keeps a row of remarks for each of its gaps.
import { getJson } from "../request.js";
import "./types.js";

const PAUSE = 200;
const [form, trial, problem, newer, remarks] = ["editor", "trial", "problem", "newer", "remarks"].map((id) =>
  document.getElementById(id),
);
const answerOf = (row) => row.querySelector("[name=gap_answer]");
// All rows, with those of gaps that were deleted, so that typing the gap again brings its remarks back.
const known = [...remarks.children];
for (const row of known) row.dataset.writtenFor = answerOf(row).value;
let timer;
let underWay;

/** As the server does, remarks follow their answers: here the answers for which they were written. */
function showGaps(answers) {
  const shown = [...remarks.children];
  const rows = answers.map((answer, place) => (shown[place]?.dataset.writtenFor === answer ? shown[place] : null));
  const fill = (find) => answers.forEach((answer, place) => (rows[place] ??= find(answer)));
  const free = (among) => among.filter((row) => !rows.includes(row));
  fill((answer) => free(known).find((row) => row.dataset.writtenFor === answer));
  if (shown.length === answers.length) fill(() => free(shown)[0]);
  fill((answer) => free(known).find((row) => answerOf(row).value === answer));
  fill(() => document.getElementById("remark").content.firstElementChild.cloneNode(true));
  known.push(...rows.filter((row) => !known.includes(row)));
  if (rows.length !== shown.length || rows.some((row, place) => row !== shown[place])) remarks.replaceChildren(...rows);
  rows.forEach((row, place) => {
    answerOf(row).value = answers[place];
    row.querySelector(".gap").textContent = answers[place] || "∅";
  });
}

/** A new exercise starts from its section's language and instruction, unless the person has typed their own. */
function followSection({ language, instruction }) {
  form.elements.language.placeholder = language;
  const field = form.elements.instruction;
  if (field.value === field.defaultValue) field.value = field.defaultValue = instruction;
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
    if (form.elements.section) followSection(answer.defaults);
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
  const row = target.closest(".remark");
  if (row) row.dataset.writtenFor = answerOf(row).value;
  if (["language", "gap_explanation"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(score, target.matches("select") ? 0 : PAUSE);
});
// Not while it is typed: `es` on the way to `est` would fetch the Spanish tagger.
form.elements.language.addEventListener("change", score);
// A refused save may mean a newer revision, which the score's answer brings along.
new MutationObserver(score).observe(form.querySelector("[data-error]"), { childList: true });

score();
