import { toast } from "../toasts.js";

document.getElementById("copy-brief")?.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(JSON.parse(document.getElementById("markdown").textContent));
    toast("Copied the brief.", "success");
  } catch {
    toast("The browser does not allow copying here. Press “Download as text” instead.", "error");
  }
});
