// `data-key` makes a key press click its element, or focus it if it is a field. J and K walk the `data-row` elements.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

const scope = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const fold = (element) => element?.closest("details[data-unfold]");
const usable = (selector) =>
  [...scope().querySelectorAll(selector)].filter((each) => !each.disabled && (fold(each) ?? each).checkVisibility());

function step(by) {
  const rows = usable("[data-row]");
  const here = rows.findIndex((row) => (row.closest("tr, li") ?? row).contains(document.activeElement));
  rows[here < 0 ? 0 : here + by]?.focus();
}

function listKeys() {
  const keys = usable("[data-key]").map((element) => [
    element.dataset.key,
    element.dataset.keyTitle ?? element.ariaLabel ?? element.textContent,
  ]);
  if (usable("[data-row]").length) keys.unshift(["j", "Next row"], ["k", "Previous row"]);
  const dialog = document.getElementById("keys");
  const entries = [...new Map(keys)].flatMap(([key, title]) => {
    const [term, cap, meaning] = ["dt", "kbd", "dd"].map((name) => document.createElement(name));
    cap.textContent = key.length === 1 ? key.toUpperCase() : key;
    meaning.textContent = title;
    term.append(cap);
    return [term, meaning];
  });
  dialog.querySelector("dl").replaceChildren(...entries);
  dialog.showModal();
}

/** Left to the browser, Enter in any field would press the form's first button, whatever that does. */
function enter(event) {
  const field = event.target;
  const buttons = [...(field.form?.elements ?? [])].filter((element) => element.type === "submit");
  const send = buttons.find((button) => button.matches("[data-send]"));
  const isLine = field.matches("input") && field.matches(FIELDS);
  if (event.ctrlKey || event.metaKey) {
    if (!event.repeat) send?.click();
  } else if (isLine && buttons.length > 1) {
    if (!event.repeat) send?.click();
    if (!send || send.disabled) field.blur();
  } else {
    const isRow = field.form?.matches("[data-changes]");
    const isChoice = field.matches("select, [type=checkbox], [type=radio], [type=range]") && buttons.length > 0 && !isRow;
    const isHeld = event.repeat && !field.matches("textarea");
    if (!isChoice && !isHeld) return;
  }
  if (field.form) event.preventDefault();
}

// A field names its key in its placeholder, but not on a phone, which has no keys.
if (matchMedia("(width >= 640px)").matches) {
  for (const field of document.querySelectorAll("input[data-key][placeholder]:not(label > *)")) {
    field.placeholder += `  (${field.dataset.key.toUpperCase()})`;
  }
}

document.addEventListener("click", (event) => event.target.closest("[data-show-keys]") && listKeys());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target.matches(FIELDS)) {
    if (event.key === "Escape") {
      // Leave the field, but not the dialog, so that the keys work again.
      event.preventDefault();
      event.target.blur();
    }
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = usable("[data-key]").find((element) => element.dataset.key === key);
  fold(target)?.setAttribute("open", "");
  if (key === "?") listKeys();
  else if (target?.matches(FIELDS)) target.focus();
  // A key that is held down must not decide a whole queue.
  else if (target) event.repeat || target.click();
  else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else return;
  event.preventDefault();
});

// After the keys above, and after a page's own scripts.
addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !event.defaultPrevented && enter(event));
