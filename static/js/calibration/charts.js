// The scores of true and false matches, and precision and recall against the threshold.
import { draw, keepDrawn, token } from "../charts.js";
import { openPair } from "../pair-dialog.js";

const LEFT = 110;
const scoreAxis = (text) => ({ range: [-0.01, 1.01], dtick: 0.1, fixedrange: true, title: { text } });
const percent = (share) => `${Math.round(share * 100)}%`;
// The same offset every time, so that dots keep their places when the page refreshes.
const scatter = (place) => (((place * 0.618034) % 1) - 0.5) * 0.56;

const thresholdLine = (x) => ({
  shapes: [{ type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color: token("ink"), width: 1.5, dash: "dash" } }],
  annotations: [{ x, yref: "paper", y: 1, yanchor: "bottom", text: `threshold ${x.toFixed(2)}`, showarrow: false }],
});

async function drawMatches(element, { threshold, pairs, extremes, drafts }) {
  const judged = (truth) => pairs.filter((pair) => pair[3] === truth).map(([a, b, score]) => ({ score, key: `${a}-${b}` }));
  const rows = [
    { title: "Redundant", colour: "family-1", dots: judged(true) },
    { title: "Not redundant", colour: "family-0", dots: judged(false) },
    ...(drafts.length ? [{ title: "Checked drafts", colour: "muted", dots: drafts.map((score) => ({ score })) }] : []),
  ];
  const traces = rows.map(({ colour, dots }, row) => ({
    type: "scatter",
    mode: "markers",
    x: dots.map((dot) => dot.score),
    y: dots.map((dot, place) => row + (dot.score === extremes[row] ? 0 : scatter(place))),
    customdata: dots.map((dot) => dot.key),
    hovertext: dots.map((dot) => dot.score.toFixed(3) + (dot.key ? ": click to open the pair" : "")),
    hoverinfo: "text",
    marker: { color: token(colour), size: 7, opacity: 0.65 },
  }));
  const { shapes, annotations } = thresholdLine(threshold);
  if (extremes.length) {
    const [x0, x1] = extremes;
    const fillcolor = token(x0 > x1 ? "good-soft" : "warn-soft");
    shapes.push({ type: "rect", x0, x1, y0: -0.5, y1: 1.5, fillcolor, line: { width: 0 }, layer: "below" });
    // Near an end of the axis there is no room beside the dot, so the words go below it.
    const place = (x, side) => (x < 0.2 || x > 0.8 ? { ax: x > 0.5 ? -44 : 44, ay: 32 } : { ax: 60 * side, ay: 0 });
    const arrow = { arrowcolor: token("muted"), arrowwidth: 1, standoff: 4 };
    annotations.push(
      { ...arrow, ...place(x0, -1), x: x0, y: 0, text: "lowest redundant" },
      { ...arrow, ...place(x1, 1), x: x1, y: 1, text: "highest other" },
    );
  }
  await draw(element, traces, {
    height: 80 + 80 * rows.length,
    margin: { l: LEFT, r: 8, t: 24, b: 8 },
    xaxis: scoreAxis("Score"),
    yaxis: {
      tickvals: rows.map((_, row) => row),
      ticktext: rows.map((row) => row.title),
      range: [rows.length - 0.5, -0.5],
      showgrid: false,
      fixedrange: true,
    },
    shapes,
    annotations,
  });
  element.removeAllListeners("plotly_click");
  element.on("plotly_click", ({ points: [point] }) => point.customdata && openPair(point.customdata));
}

function ribbon(curve, name, title, colour, dash) {
  const points = curve.filter((point) => point[name]);
  const x = points.map((point) => point.threshold);
  const figures = points.map((point) => point[name]);
  const line = { type: "scatter", mode: "lines" };
  return [
    {
      ...line,
      x: [...x, ...x.toReversed()],
      y: [...figures.map((figure) => figure.high), ...figures.map((figure) => figure.low).reverse()],
      fill: "toself",
      fillcolor: token(colour),
      opacity: 0.16,
      line: { width: 0 },
      hoverinfo: "skip",
      showlegend: false,
    },
    {
      ...line,
      name: title,
      x,
      y: figures.map((figure) => figure.value),
      hovertext: figures.map(({ value, low, high }) => `${title} ${percent(value)} (${percent(low)} to ${percent(high)})`),
      hoverinfo: "text",
      line: { color: token(colour), width: 2, dash },
    },
  ];
}

function drawCurve(element, { threshold, curve }) {
  const traces = [...ribbon(curve, "precision", "Precision", "family-2", "solid"), ...ribbon(curve, "recall", "Recall", "family-3", "dot")];
  return draw(element, traces, {
    height: 340,
    margin: { l: LEFT, r: 8, t: 48, b: 8 },
    showlegend: true,
    // A row above the threshold's label, which can stand anywhere along the top.
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1.08, yanchor: "bottom" },
    hovermode: "x unified",
    xaxis: scoreAxis("Threshold"),
    yaxis: { range: [0, 1.02], tickformat: ".0%", fixedrange: true },
    ...thresholdLine(threshold),
  });
}

keepDrawn(() => {
  const source = document.getElementById("chart-data");
  for (const [id, render] of Object.entries({ "matches-chart": drawMatches, "curve-chart": drawCurve })) {
    const element = document.getElementById(id);
    if (element) render(element, JSON.parse(source.textContent));
  }
});
