// Exercises and distinct exercises after each run. The band between them is the repeats.
import { draw, keepDrawn, token, wrapped } from "../charts.js";

const HEIGHT = 280;
const element = document.getElementById("chart");

const hover = (point) =>
  [`<b>${point.exercises} exercises, about ${Math.round(point.effective_size)} distinct</b>`, ...point.causes.map(wrapped)].join("<br>");

/** Each profile has lines of its own, since scores of different profiles do not compare. */
function traces(points, index) {
  const shared = {
    mode: "lines+markers",
    x: points.map(({ place }) => place),
    hovertext: points.map(hover),
    hoverinfo: "text",
    showlegend: index === 0,
  };
  return [
    { ...shared, name: "Distinct", y: points.map((point) => point.effective_size), line: { color: token("good") } },
    {
      ...shared,
      name: "Exercises",
      y: points.map((point) => point.exercises),
      line: { color: token("muted") },
      marker: { symbol: "square" },
      fill: points.length > 1 ? "tonexty" : "none",
      fillcolor: token("bad-soft"),
    },
  ];
}

keepDrawn(async () => {
  const points = JSON.parse(document.getElementById("chart-data").textContent).map((point, place) => ({ ...point, place }));
  // A single point shows nothing that the table does not.
  element.parentElement.hidden = points.length < 2;
  if (points.length < 2) return;
  element.style.minHeight = `${HEIGHT}px`;
  const profiles = [...Map.groupBy(points, (point) => point.profile).values()];
  await draw(element, profiles.flatMap(traces), {
    height: HEIGHT,
    showlegend: true,
    legend: { orientation: "h", y: 1.12, itemclick: false, itemdoubleclick: false },
    xaxis: { title: { text: "Analyses, oldest first" }, showticklabels: false, showgrid: false, fixedrange: true },
    yaxis: { rangemode: "tozero", fixedrange: true },
  });
});
