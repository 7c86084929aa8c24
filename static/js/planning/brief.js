import { toast } from "../toasts.js";

document.getElementById("copy-brief")?.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(JSON.parse(document.getElementById("markdown").textContent));
    toast("Copied the brief as Markdown.", "success");
  } catch {
    toast("The browser does not allow copying here. Save it with the Markdown button.", "error");
  }
});
