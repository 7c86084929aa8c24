// Shows the fields that the chosen type of exercise has, and keeps an empty row at the end of each list.
const form = document.getElementById("editor");
const types = JSON.parse(document.getElementById("types").textContent);

function showFields() {
  const type = types[form.elements.type.value];
  for (const part of form.querySelectorAll("[data-part], [data-type]")) {
    part.hidden = part.disabled = !type[part.dataset.part] && part.dataset.type !== type.name;
  }
  for (const label of form.querySelectorAll("[data-name]")) label.textContent = type[label.dataset.name];
  form.classList.toggle("has-gaps", type.has_gaps);
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "type") showFields();
  const last = target.closest("[data-rows]")?.lastElementChild;
  if (!last?.contains(target) || !target.value) return;
  const row = last.cloneNode(true);
  for (const field of row.querySelectorAll("textarea")) field.value = "";
  last.after(row);
});

// Enter goes to the next field of a list. Shift+Enter breaks the line.
form.addEventListener("keydown", (event) => {
  const list = event.target.closest("[data-rows]");
  if (!list || event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  event.preventDefault();
  const fields = [...list.querySelectorAll("textarea")];
  fields[fields.indexOf(event.target) + 1]?.focus();
});

showFields();
