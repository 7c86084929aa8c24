// A list of sections holds only the first few hundred. Where there are more, a search box beside it finds the rest.
import { getJson } from "./request.js";
import { toast } from "./toasts.js";

const PAUSE = 150;

function addSearch(more) {
  const select = more.parentElement;
  const box = Object.assign(document.createElement("input"), { type: "search", placeholder: "Find a section", size: 12 });
  box.ariaLabel = "Find a section";
  let timer;

  async function find() {
    const words = box.value;
    const { count, results } = await getJson(`${more.dataset.more}?${new URLSearchParams({ q: words })}`);
    if (words !== box.value) return;
    const stays = [...select.options].filter((option) => option.selected || !option.value);
    const found = results.filter(({ id }) => `${id}` !== select.value).map(({ id, title }) => new Option(title, id));
    for (const option of [...select.options]) if (!stays.includes(option)) option.remove();
    more.before(...found);
    const rest = count - results.length;
    Object.assign(more, { hidden: count > 0 && !rest, text: count ? `${rest.toLocaleString("en")} more: type to find one` : "None found" });
    if (count !== 1 || !found.length) return;
    found[0].selected = true;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
  }

  // The box is no field of its form.
  box.setAttribute("form", "");
  box.addEventListener("change", (event) => event.stopPropagation());
  box.addEventListener("keydown", (event) => event.key === "Enter" && select.focus());
  box.addEventListener("input", (event) => {
    event.stopPropagation();
    clearTimeout(timer);
    timer = setTimeout(() => find().catch((error) => toast(error.message, "error")), PAUSE);
  });
  more.dataset.hasSearch = "";
  // After the list, so that a label around both still names the list.
  select.after(box);
}

const addSearches = () => document.querySelectorAll("option[data-more]:not([data-has-search])").forEach(addSearch);
document.addEventListener("refreshed", addSearches);
addSearches();
