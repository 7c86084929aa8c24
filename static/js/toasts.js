// Short messages in a corner.

document.addEventListener("click", (event) => event.target.closest("[data-dismiss]")?.closest(".toast").remove());

/** Show a message below the others. `level` is "success", "info", "warning" or "error". */
export function addToast(text, level = "info") {
  const element = document.createElement("div");
  element.className = `toast ${level}`;
  element.innerHTML = '<span></span><button class="quiet" type="button" data-dismiss aria-label="Dismiss">×</button>';
  element.firstChild.textContent = text;
  document.getElementById("toasts").append(element);
}

/** Show a message in place of the others. */
export function toast(text, level) {
  document.getElementById("toasts").replaceChildren();
  addToast(text, level);
}
