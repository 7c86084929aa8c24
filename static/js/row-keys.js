// `data-row-key` is a `data-key` that works only in the table row that has the focus.

document.addEventListener("focusin", (event) => {
  const row = event.target.closest("tr");
  for (const element of document.querySelectorAll("[data-row-key]")) {
    if (row?.contains(element)) element.dataset.key = element.dataset.rowKey;
    else delete element.dataset.key;
  }
});
