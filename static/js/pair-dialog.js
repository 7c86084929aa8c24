// Opens any `data-pair` link in a dialog, with `?pair=` in the address so that Back and reloading work.
import { submit } from "./forms.js";
import { refresh } from "./live.js";
import { getHtml } from "./request.js";
import { toast } from "./toasts.js";
import { isUnsaved, putAside, putBack } from "./unsaved.js";

const dialog = document.getElementById("pair-dialog");
const wanted = () => new URLSearchParams(location.search).get("pair");
let judged = false;
let saving;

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

/** A reason typed after the verdict is saved as the pair is left. One without a verdict waits for the pair's return. */
async function leavePair() {
  await saving;
  const send = dialog.querySelector("[data-send]");
  if (!send || !isUnsaved(send.form.elements.reason)) return;
  if (send.disabled) toast("A reason is saved with a verdict. Yours stays in its field until you choose one.", "warning");
  else await judge(send.form, send);
}

async function judge(form, button) {
  const panel = form.closest(".pair");
  const answer = await submit(form, button);
  if (!answer) return;
  document.dispatchEvent(new Event("judged"));
  judged = true;
  if (dialog.contains(panel)) {
    fill(answer.html);
  } else if (panel.isConnected) {
    putAside(panel);
    panel.outerHTML = answer.html;
    putBack(document.querySelector("main .pair"));
  }
}

function fill(html) {
  const wasTyping = document.activeElement.matches("#pair-dialog [name=reason]");
  putAside(dialog);
  dialog.innerHTML = html;
  const [reason] = putBack(dialog);
  for (const button of dialog.querySelectorAll("[data-step]")) button.hidden = !beside(wanted(), +button.dataset.step);
  dialog.tabIndex = -1;
  ((wasTyping && reason) || dialog).focus();
}

async function follow() {
  const pair = wanted();
  if (!/^\d+-\d+$/.test(pair)) return dialog.close();
  try {
    const html = await getHtml(`${dialog.dataset.base}${pair.replace("-", "/")}/`);
    if (dialog.open) await leavePair();
    if (pair !== wanted()) return;
    fill(html);
    if (!dialog.open) dialog.showModal();
    dialog.focus();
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

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-judge]")) return;
    event.preventDefault();
    if (!event.target.ariaBusy) saving = judge(event.target, event.submitter);
  });

  dialog.addEventListener("close", async () => {
    if (dialog.open) return;
    if (wanted() && history.state?.pair) history.back();
    else if (wanted()) history.replaceState(null, "", address(null));
    await leavePair();
    if (judged) refresh(address(null)).catch(() => null);
    judged = false;
  });

  addEventListener("popstate", follow);
  follow();
}
