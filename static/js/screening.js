// Stores the ticks as they change, so that they outlast a reload and a turn of the page.
import { getJson } from "./request.js";
import { toast } from "./toasts.js";

const form = document.getElementById("drafts");
// One after the other, so that an older state never overwrites a newer one.
let stored = Promise.resolve();

async function store() {
  try {
    const { ticked } = await getJson(form.dataset.ticks, { body: new FormData(form), reads: true });
    document.getElementById("ticked").textContent = ticked.toLocaleString("en");
  } catch (error) {
    toast(`The ticks are not saved. ${error.message}`, "error");
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "numbers") stored = stored.then(store);
});
