// What the three charts of a section share: their data, their element, and clicks on them.
import { keepDrawn, plain } from "../charts.js";
import { checkRun } from "../run-status.js";

export const element = document.getElementById("chart");

/** The axis that lists exercises by their words, top to bottom. */
export const wordsAxis = (labels) => ({
  tickmode: "array",
  tickvals: labels.map((_, place) => place),
  ticktext: labels,
  range: [labels.length - 0.5, -0.5],
  showgrid: false,
  fixedrange: true,
  showline: false,
  ticks: "",
  ticklabelstandoff: 6,
});

// The marks keep right-to-left text from moving the number beside it.
export const words = (item) => `\u2068${plain(item.label)}\u2069`;

/** An exercise as a label. */
export const label = (item) => `${`${item.number}`.padStart(2, "\u2007")}  ${words(item)}`;

/** The same for an axis on the left, where the number stands next to the chart. */
export const leftLabel = (item) => `${words(item)}  ${`${item.number}`.padStart(2, "\u2007")}`;

export function go(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.assign(url);
}

/** `render` draws the data and returns what to do with a clicked point. Returns a function that draws again. */
export function show(render) {
  let drawn;
  async function redraw(event) {
    const source = document.getElementById("chart-data");
    element.parentElement.hidden = !source;
    // Drawing the same data again would take the hover label, and a click, from under the pointer.
    if (!source || (event?.type === "refreshed" && source === drawn)) return;
    drawn = source;
    const clicked = await render(JSON.parse(source.textContent));
    element.removeAllListeners("plotly_click");
    element.on("plotly_click", ({ points }) => clicked(points[0]));
  }
  // After an edit, the new result is usually there by the time that Plotly has loaded.
  const isStale = document.querySelector("#section-head .tag.warn");
  Promise.resolve(isStale && checkRun()).then(() => keepDrawn(redraw));
  return redraw;
}
