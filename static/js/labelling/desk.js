// The labelling page: it shows the deck, and turns its buttons, which the keys press, into moves.
import { csrfToken, getHtml } from "../request.js";
import { Deck } from "./deck.js";

const part = (id) => document.getElementById(id);
const form = part("verdict");
const reason = form.elements.reason;
const presets = [...form.querySelectorAll("[data-reason]")];
const placeholders = { card: part("card").innerHTML, judged: part("judged").innerHTML };
const deck = new Deck(part("desk").dataset, show);
const number = (count) => count.toLocaleString("en");
let shown;
let revealed;

function show() {
  const [card] = deck.hand;
  const finished = !card && deck.exhausted;
  if (card !== shown) {
    part("card").innerHTML = card?.html ?? placeholders.card;
    setReason(card?.reason ?? "");
    shown = card;
  }
  form.firstElementChild.disabled = part("skip").disabled = !card;
  part("undo").disabled = !deck.done.length;
  part("table").hidden = finished;
  part("finished").hidden = !finished;
  part("with-colleagues").hidden = !deck.stock.left;
  part("new-rule").hidden = !deck.stock.rule || deck.stock.rule === +part("desk").dataset.rule;
  Object.assign(part("unskip"), { hidden: !deck.stock.skipped, textContent: `Bring back ${deck.stock.skipped} skipped` });
  showProgress();
  showFailures();
}

function showProgress() {
  const { judged, stock, hand, outbox } = deck;
  const uncounted = stock.left === null && deck.scope.mode === "queue" ? ", thousands left" : "";
  const left = Number.isInteger(stock.left) ? `, ${number(stock.left + hand.length)} left` : uncounted;
  const lacking = stock.lacking ? `, ${stock.lacking} more to measure the threshold` : "";
  const done = deck.scope.mode === "settling" ? "decided" : "judged";
  part("progress").textContent = `${number(judged.length)} ${done} just now${left}${lacking}`;
  part("enough").hidden = stock.lacking !== 0;
  part("saving").textContent = outbox.jobs.length ? `· saving ${outbox.jobs.length}` : deck.done.length ? "· all saved" : "";
  // While a save is on its way the one before stays, so that the box does not flicker.
  const html = judged.findLast((move) => move.html)?.html ?? placeholders.judged;
  if (html !== revealed) part("judged").innerHTML = revealed = html;
}

function showFailures() {
  const { failure, jobs } = deck.outbox;
  const text = failure
    ? `Not saved yet: ${jobs.length}. ${failure.message} Keep this page open, and it will keep trying.`
    : deck.dealFailure && `No more pairs could be fetched. ${deck.dealFailure.message}`;
  part("failure").hidden = !text;
  if (text && part("failure").firstElementChild.textContent !== text) part("failure").firstElementChild.textContent = text;
  part("refusals").append(...deck.refusals.splice(0).map(refusal));
}

function refusal({ card, verdict, error }) {
  const texts = new DOMParser().parseFromString(card.html, "text/html").querySelectorAll(".sides p.text");
  const pair = [...texts].map((text) => `“${text.textContent.slice(0, 80)}”`).join(" and ");
  const what = verdict ? `Not saved: ${verdict.label}${verdict.reason && ` (${verdict.reason})`}` : "Not done";
  const notice = document.createElement("div");
  notice.className = "notice error";
  notice.innerHTML = '<span></span><a class="button small">Open the pair</a><button class="small quiet">Dismiss</button>';
  notice.firstChild.textContent = `${what} for ${pair}. ${error.message}`;
  const link = notice.querySelector("a");
  link.href = `${part("pair-dialog").dataset.base}${card.pair.replace("-", "/")}/`;
  link.dataset.pair = card.pair;
  notice.lastChild.addEventListener("click", () => notice.remove());
  return notice;
}

function setReason(text) {
  if (reason.value !== text) reason.value = text;
  if (text) reason.closest("details").open = true;
  for (const button of presets) button.ariaPressed = button.dataset.reason === text;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter;
  const typed = reason.value.trim();
  if (name === "confirm") deck.play(shown.earlier && { ...shown.earlier, reason: typed || shown.earlier.reason });
  else if (name === "direction") deck.play({ label: "redundant", direction: value, reason: typed });
  else deck.play({ label: value, reason: typed });
});

reason.addEventListener("input", () => setReason(reason.value));
for (const button of presets) {
  button.addEventListener("click", () => setReason(reason.value === button.dataset.reason ? "" : button.dataset.reason));
}

part("skip").addEventListener("click", () => deck.play());
part("undo").addEventListener("click", () => deck.undo());
part("again").addEventListener("click", () => deck.deal());
part("unskip").addEventListener("click", () => deck.deal({ unskip: true }));
part("retry").addEventListener("click", () => {
  deck.outbox.send();
  if (deck.dealFailure) deck.deal();
});
part("section-filter")?.addEventListener("change", ({ currentTarget }) => currentTarget.submit());

// A verdict that is corrected in the pair dialog shows in the box of the pair just judged.
document.addEventListener("judged", async () => {
  const move = deck.judged.findLast((each) => each.html);
  if (!move) return;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const pair = parse(await getHtml(`${part("pair-dialog").dataset.base}${move.card.pair.replace("-", "/")}/`));
  const box = parse(move.html);
  box.querySelector(".verdict-list").replaceWith(pair.querySelector(".verdict-list"));
  move.html = box.body.innerHTML;
  show();
});

addEventListener("beforeunload", (event) => deck.outbox.jobs.length && event.preventDefault());
addEventListener("pagehide", () => deck.release(csrfToken()));
deck.deal();
