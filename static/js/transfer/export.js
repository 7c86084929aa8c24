// A large corpus's page comes without its losses and its change list, which take seconds.
import { refresh } from "../live.js";
import { toast } from "../toasts.js";

function fetchReport() {
  const link = document.getElementById("report");
  if (link) refresh(link.href).catch((error) => toast(error.message, "error"));
}

document.addEventListener("refreshed", fetchReport);
fetchReport();

// The link is renewed a moment after a choice. A quick hand gets what it chose all the same.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("#get");
  if (!link) return;
  const choice = new FormData(document.getElementById("choice"));
  link.href = `${choice.get("format")}/${choice.get("section") ? `?section=${choice.get("section")}` : ""}`;
});
