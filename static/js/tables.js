// On a phone a table has no head, so each figure and field takes its column's name along. See css/tables-on-phones.css.

function nameCells() {
  for (const table of document.querySelectorAll("table:has(thead):has(.wide, .half):not(.strip, .members)")) {
    const names = [...table.tHead.rows[0].cells].map((cell) => (cell.querySelector(".unseen") ? "" : cell.textContent.trim()));
    for (const cell of table.querySelectorAll("tbody td:is(.number, :has(> input):not(:has([name=exercises]))):not(.wide)")) {
      if (names[cell.cellIndex] && cell.childNodes.length) cell.dataset.column = names[cell.cellIndex];
    }
  }
}

const phone = matchMedia("(width < 640px)");
const update = () => phone.matches && nameCells();
phone.addEventListener("change", update);
document.addEventListener("refreshed", update);
update();
