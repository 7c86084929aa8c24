// What was typed or ticked and not yet saved. It outlasts a refresh and another form's save, and leaving asks first.
import { addToast } from "./toasts.js";

const CARRIED = "unsaved";
const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file])";

// What a field held when its form was last saved, until the page shows that itself.
const saved = new WeakMap();
// Entries whose fields have left the page, by key.
const aside = new Map();
let isExpected = false;
let isDiscarded = false;

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

function defaultOf(field) {
  if (isTick(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

export const isChanged = (field) => valueOf(field) !== defaultOf(field);
export const isUnsaved = (field) => valueOf(field) !== (saved.get(field) ?? defaultOf(field));

/** Each field of a form that saves something, under a key that finds it again on a fresh page. */
function* keyedFields(part) {
  const counts = new Map();
  for (const field of part.querySelectorAll(FIELDS)) {
    if (!field.name || field.form?.getAttribute("method") !== "post") continue;
    const { pathname } = new URL(field.form.getAttribute("action") ?? "", location.href);
    const name = `${pathname} ${field.name} ${isTick(field) ? field.value : ""}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    yield [`${name} ${counts.get(name)}`, field];
  }
}

function entries(part) {
  const unsaved = [...keyedFields(part)].filter(([, field]) => isUnsaved(field) && !field.matches(":disabled"));
  return unsaved.map(([key, field]) => {
    const [value, over] = [valueOf(field), saved.get(field) ?? defaultOf(field)];
    return [key, { value, over, isTyped: !isTick(field) && !field.options }];
  });
}

/** Call it as a form is sent. The function that it returns marks those values as saved. */
export function sending(form) {
  const values = [...form.elements].filter((field) => field.matches(FIELDS)).map((field) => [field, valueOf(field)]);
  return () => values.forEach(([field, value]) => saved.set(field, value));
}

/** Call it before a part of the page is replaced, and `putBack` afterwards. */
export function putAside(part) {
  for (const [key, entry] of entries(part)) aside.set(key, entry);
}

/** Returns the fields that got typed text back. */
export function putBack(part) {
  const typed = [];
  for (const [key, field] of keyedFields(part)) {
    const entry = aside.get(key);
    if (!aside.delete(key) || entry.value === valueOf(field)) continue;
    if (field.options && ![...field.options].some((option) => option.value === entry.value)) continue;
    if (entry.isTyped && entry.over !== field.defaultValue) {
      addToast(`“${entry.over}” has become “${field.defaultValue}” meanwhile. Your own text is in its field.`, "warning");
    }
    field[isTick(field) ? "checked" : "value"] = entry.value;
    field.closest("details")?.toggleAttribute("open", true);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (entry.isTyped) typed.push(field);
  }
  return typed;
}

/** The next page load is the app's own doing: it takes the unsaved fields along, and asks nothing. */
export function expectLoad() {
  isExpected = true;
}

export function reload() {
  expectLoad();
  location.reload();
}

const all = () => (isDiscarded ? [] : [...aside, ...entries(document)]);
const holdsText = () => all().some(([, entry]) => entry.isTyped && entry.value.trim());

document.addEventListener("click", (event) => (isDiscarded = Boolean(event.target.closest("[data-discard]"))));
addEventListener("beforeunload", (event) => !isExpected && holdsText() && event.preventDefault());
addEventListener("pagehide", () => isExpected && sessionStorage.setItem(CARRIED, JSON.stringify(all())));

// By then the page's own scripts are listening.
document.addEventListener("DOMContentLoaded", () => {
  for (const [key, entry] of JSON.parse(sessionStorage.getItem(CARRIED)) ?? []) aside.set(key, entry);
  sessionStorage.removeItem(CARRIED);
  const fields = putBack(document);
  for (const field of fields) field.classList.add("unsaved");
  if (fields.length) addToast(`What you typed in the marked field${fields.length > 1 ? "s" : ""} is not saved yet.`, "warning");
  for (const { isTyped, value } of aside.values()) {
    if (isTyped && value.trim()) addToast(`You typed this and did not save it: “${value}”`, "warning");
  }
  aside.clear();
});
