// Choosing or dropping files, and refusing too many bytes before they are sent.
const form = document.getElementById("upload");
const input = form.elements.files;
const problem = form.querySelector("[data-error]");

function size(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function choose(files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  input.files = chosen.files;
  show();
}

function entry(file) {
  const item = document.createElement("li");
  item.innerHTML = '<strong dir="auto"></strong><small></small><button class="quiet small" type="button">×</button>';
  const [name, bytes, remove] = item.children;
  name.textContent = file.name;
  bytes.textContent = size(file.size);
  remove.ariaLabel = `Remove ${file.name}`;
  remove.addEventListener("click", () => {
    choose([...input.files].filter((other) => other !== file));
    input.focus();
  });
  return item;
}

function show() {
  const files = [...input.files];
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.limit);
  form.querySelector(".chosen").replaceChildren(...files.map(entry));
  form.querySelector(".primary").disabled = tooLarge;
  Object.assign(problem, { textContent: form.dataset.tooLarge, hidden: !tooLarge });
}

input.addEventListener("change", show);

// The whole page takes a drop: a near miss would otherwise open the file in the tab.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") choose([...input.files, ...event.dataTransfer.files]);
  });
}
show();
