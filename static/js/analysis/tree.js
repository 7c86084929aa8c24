// Colours the families of a dendrogram as its cut is moved, and marks the exercises of the branch under the pointer.

const FAMILY_COLOURS = 6;
const part = (id) => document.getElementById(id);
const leaves = () => [...part("tree").querySelectorAll("li")];
// Each branch stands before those inside it.
const branches = () => [...part("tree").querySelectorAll(".lines [data-score]")];
const holds = (branch, row) => +branch.dataset.first <= row && row <= +branch.dataset.last;

function colour() {
  if (!part("tree")) return;
  const asked = new URLSearchParams(location.search).get("cut");
  if (asked) part("cut").value = asked;
  const cut = +part("cut").value;
  const families = [];
  const familyAt = (row) => families.findIndex((family) => holds(family, row));
  const paint = (element, family) =>
    element.style.setProperty("--family", family < 0 ? null : `var(--family-${family % FAMILY_COLOURS})`);
  for (const branch of branches()) {
    const isInside = branch.dataset.score >= cut;
    if (isInside && familyAt(+branch.dataset.first) < 0) families.push(branch);
    paint(branch, isInside ? familyAt(+branch.dataset.first) : -1);
  }
  leaves().forEach((leaf, row) => paint(leaf, familyAt(row)));
  for (const side of ["x1", "x2"]) part("cut-line").setAttribute(side, `${cut * 100}%`);
  const members = families.reduce((sum, family) => sum + +family.dataset.size, 0);
  const found = `${families.length} ${families.length === 1 ? "family" : "families"} with ${members.toLocaleString("en")} exercises`;
  part("cut-result").value = `${cut.toFixed(2)}: ${found}${"folded" in part("tree").dataset ? " in view" : ""}`;
  part("tree").dataset.drawn = "";
}

function point({ target }) {
  const branch = target.closest("#tree [data-score]");
  if (!part("tree")) return;
  leaves().forEach((leaf, row) => leaf.classList.toggle("pointed", Boolean(branch) && holds(branch, row)));
  for (const each of branches()) each.classList.toggle("pointed", each.getAttribute("href") === branch?.getAttribute("href"));
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "cut") return;
  const url = new URL(location.href);
  url.searchParams.set("cut", target.value);
  history.replaceState(history.state, "", url);
  colour();
});
document.addEventListener("mouseover", point);
document.addEventListener("focusin", point);
document.addEventListener("refreshed", colour);
colour();
