// Short messages in a corner.

document.addEventListener("click", (event) => event.target.closest("[data-dismiss]")?.closest(".toast").remove());

/** Show a message in place of the last one. `level` is "success", "info" or "error". */
export function toast(text, level = "info") {
  const element = document.createElement("div");
  element.className = `toast ${level}`;
  element.innerHTML = '<span></span><button class="quiet" type="button" data-dismiss aria-label="Dismiss">×</button>';
  element.firstChild.textContent = text;
  document.getElementById("toasts").replaceChildren(element);
}
