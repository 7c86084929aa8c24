// What the three charts of a section share: their data, their element, and clicks on them.
import { keepDrawn, plain } from "../charts.js";

export const element = document.getElementById("chart");

/** The axis that lists exercises by their words, top to bottom. */
export const wordsAxis = (labels) => ({
  tickmode: "array",
  tickvals: labels.map((_, place) => place),
  ticktext: labels,
  range: [labels.length - 0.5, -0.5],
  showgrid: false,
  fixedrange: true,
  ticklabelstandoff: 6,
});

/** An exercise as a label. The marks keep right-to-left text from moving its number. */
export const label = (item) => `${item.number}  \u2068${plain(item.label)}\u2069`;

export function go(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.assign(url);
}

/** `render` draws the data and returns what to do with a clicked point. Returns a function that draws again. */
export function show(render) {
  async function redraw() {
    const source = document.getElementById("chart-data");
    element.parentElement.hidden = !source;
    if (!source) return;
    const clicked = await render(JSON.parse(source.textContent));
    element.removeAllListeners("plotly_click");
    element.on("plotly_click", ({ points }) => clicked(points[0]));
  }
  keepDrawn(redraw);
  return redraw;
}
