// Plotly in the product's colours. Pages that use it include parts/plotly.html.

/** A design token's colour in the present theme. */
export function token(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Plotly parses labels as HTML, so all users' text goes through this. */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** Users' text as a hover label of short lines. */
export const wrapped = (text) => (shorten(text, 280).match(/\S.{0,69}(?=\s|$)|\S{70}/gs) ?? []).map(plain).join("<br>");

/** Draw or redraw a chart. The element gets `data-drawn` once it is on screen. */
export async function draw(element, traces, layout = {}) {
  const axis = { gridcolor: token("line"), linecolor: token("line-strong"), zeroline: false, automargin: true };
  const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: token("ink") };
  await Plotly.react(
    element,
    traces,
    {
      font,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 8, r: 8, t: 8, b: 8 },
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { font, align: "left", bgcolor: token("surface"), bordercolor: token("line-strong") },
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    },
    { responsive: true, displayModeBar: false, showSendToCloud: false, showTips: false },
  );
  element.dataset.drawn = "";
}

/** Run `render` now, and again when the theme changes or the page's live parts are refreshed. */
export function keepDrawn(render) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
  document.addEventListener("refreshed", render);
  render();
}
