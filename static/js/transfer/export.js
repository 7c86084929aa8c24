// A large corpus's page comes without its losses and its change list, which take seconds.
import { refresh } from "../live.js";

function fetchReport() {
  const link = document.getElementById("report");
  if (link) refresh(link.href);
}

document.addEventListener("refreshed", fetchReport);
fetchReport();
