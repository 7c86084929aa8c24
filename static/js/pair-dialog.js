// Opens any `data-pair` link in a dialog, with `?pair=` in the address so that Back and reloading work.
import { submit } from "./forms.js";
import { refresh } from "./live.js";
import { getHtml } from "./request.js";
import { toast } from "./toasts.js";

const dialog = document.getElementById("pair-dialog");
const wanted = () => new URLSearchParams(location.search).get("pair");
let judged = false;

function address(pair) {
  const url = new URL(location.href);
  if (pair) url.searchParams.set("pair", pair);
  else url.searchParams.delete("pair");
  return url;
}

/** The pair listed `by` places from this one on the page behind the dialog. */
function beside(pair, by) {
  const pairs = [...new Set([...document.querySelectorAll("main [data-pair]")].map((link) => link.dataset.pair))];
  return pairs.includes(pair) ? pairs[pairs.indexOf(pair) + by] : undefined;
}

function fill(html) {
  dialog.innerHTML = html;
  for (const button of dialog.querySelectorAll("[data-step]")) button.hidden = !beside(wanted(), +button.dataset.step);
  if (!dialog.open) dialog.showModal();
  dialog.tabIndex = -1;
  dialog.focus();
}

async function follow() {
  const pair = wanted();
  if (!/^\d+-\d+$/.test(pair)) return dialog.close();
  try {
    const html = await getHtml(`${dialog.dataset.base}${pair.replace("-", "/")}/`);
    if (pair === wanted()) fill(html);
  } catch (error) {
    history.replaceState(null, "", address(null));
    toast(error.message, "error");
  }
}

export function openPair(pair) {
  if (dialog.open) history.replaceState(history.state, "", address(pair));
  else history.pushState({ pair: true }, "", address(pair));
  return follow();
}

if (dialog) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-pair]");
    const step = event.target.closest("[data-step]");
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      openPair(link.dataset.pair);
    } else if (step) openPair(beside(wanted(), +step.dataset.step));
    else if (event.target === dialog || event.target.closest("[data-close]")) dialog.close();
  });

  document.addEventListener("submit", async (event) => {
    if (!event.target.matches("[data-judge]")) return;
    event.preventDefault();
    const panel = event.target.closest(".pair");
    const answer = await submit(event.target, event.submitter);
    if (!answer) return;
    document.dispatchEvent(new Event("judged"));
    if (!dialog.open && dialog.contains(panel)) return refresh();
    judged = true;
    if (dialog.contains(panel)) fill(answer.html);
    else if (panel.isConnected) panel.outerHTML = answer.html;
  });

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (judged) refresh(address(null));
    judged = false;
    if (!wanted()) return;
    if (history.state?.pair) history.back();
    else history.replaceState(null, "", address(null));
  });

  addEventListener("popstate", follow);
  follow();
}
