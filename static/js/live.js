// Bringing the parts of a page that are marked `data-live` up to date, without a reload.

let latest = 0;

export async function refresh(url = location.href) {
  const mine = ++latest;
  const response = await fetch(url, { cache: "no-store" });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine !== latest || !response.ok) return;
  const rows = () => [...document.querySelectorAll("main [data-row]")];
  const focused = rows().indexOf(document.activeElement);
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    if (replacement && !replacement.isEqualNode(part)) part.replaceWith(replacement);
  }
  if (focused >= 0) (rows()[focused] ?? rows().at(-1))?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}
