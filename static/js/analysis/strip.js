import { draw, scoreTrace, wrapped } from "../charts.js";
import { openPair } from "../pair-dialog.js";
import { element, label, show, wordsAxis } from "./section-chart.js";

const redraw = show(async ({ lines }) => {
  const scores = lines.map((line) => line.others.map((other) => other?.score ?? null));
  const hover = lines.map((line) =>
    line.others.map((other) => other && `<b>${other.score.toFixed(2)}</b><br>${wrapped(line.text)}<br>${wrapped(other.text)}`),
  );
  await draw(element, [scoreTrace(scores, hover, { values: true, gap: 2 })], {
    height: lines.length * 24 + 44,
    margin: { l: 0, r: element.clientWidth - 280, t: 8, b: 8 },
    xaxis: {
      tickvals: [0, 1, 2, 3, 4],
      ticktext: ["next", "+2", "+3", "+4", "+5"],
      side: "top",
      ticks: "",
      showline: false,
      showgrid: false,
      fixedrange: true,
    },
    yaxis: { ...wordsAxis(lines.map(label)), side: "right", automargin: false },
  });
  return ({ x, y }) => lines[y].others[x] && openPair(`${lines[y].id}-${lines[y].others[x].id}`);
});
addEventListener("resize", redraw);
