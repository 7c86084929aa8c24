import { draw, scoreTrace, token, wrapped } from "../charts.js";
import { openPair } from "../pair-dialog.js";
import { element, go, leftLabel, show, wordsAxis } from "./section-chart.js";

const LABELS_WIDTH = 400;
const READABLE_ROW = 13;
const READABLE_VALUE = 24;

const colorbar = { thickness: 10, len: 200, lenmode: "pixels", y: 1, yanchor: "top", outlinewidth: 0, dtick: 0.25 };
const key = (a, b) => `${Math.min(a.id, b.id)}-${Math.max(a.id, b.id)}`;

async function cells({ rows, columns, scores, judged }) {
  const room = element.clientWidth - LABELS_WIDTH - 60;
  const hasWords = rows.length <= 120;
  const width = Math.min((hasWords ? room : element.clientWidth - 100) / columns.length, 56);
  const height = hasWords ? Math.max(Math.min(width, 28), READABLE_ROW + 2) : width;
  const [rowTexts, columnTexts] = [rows, columns].map((items) => items.map((item) => wrapped(item.text)));
  const frames = [];
  const hover = rows.map((row, y) =>
    columns.map((column, x) => {
      const verdict = judged[key(row, column)];
      const frame = { x0: x - 0.5, x1: x + 0.5, y0: y - 0.5, y1: y + 0.5 };
      if (verdict) frames.push({ type: "rect", ...frame, line: { color: token("ink"), width: 2 } });
      return `<b>${scores[y][x].toFixed(2)}</b> ${verdict ?? ""}<br>${rowTexts[y]}<br>${columnTexts[x]}`;
    }),
  );
  const z = scores.map((line, y) => line.map((score, x) => (rows[y].id === columns[x].id ? null : score)));
  const every = Math.ceil(22 / width);
  const numbers = (items) => ({
    tickmode: "array",
    tickvals: items.map((_, place) => place).filter((place) => place % every === 0),
    ticktext: items.filter((_, place) => place % every === 0).map((item) => item.number),
  });
  await draw(
    element,
    [{ ...scoreTrace(z, hover, { values: width >= READABLE_VALUE, gap: width > 8 ? 1 : 0 }), showscale: true, colorbar }],
    {
      height: Math.max(rows.length * height + 44, 250),
      width: Math.min(element.clientWidth, columns.length * width + (hasWords ? LABELS_WIDTH : 40) + 60),
      shapes: frames,
      xaxis: { ...numbers(columns), side: "top", tickangle: 0, ticks: "", showline: false, showgrid: false, fixedrange: true },
      yaxis: { ...wordsAxis(rows.map(leftLabel)), ...(hasWords ? {} : numbers(rows)) },
    },
  );
  return ({ x, y }) => rows[y].id !== columns[x].id && openPair(`${rows[y].id}-${columns[x].id}`);
}

async function overview({ edges, scores }) {
  const side = Math.min(element.clientWidth - 120, 860);
  const trace = {
    ...scoreTrace(scores, undefined, { values: false, gap: 0 }),
    x: edges,
    y: edges,
    hovertemplate: "Closest pair here: <b>%{z:.2f}</b><extra></extra>",
    showscale: true,
    colorbar,
  };
  await draw(element, [trace], {
    height: side + 40,
    width: side + 120,
    xaxis: { side: "top", showgrid: false, fixedrange: true, tickformat: ",d" },
    yaxis: { autorange: "reversed", showgrid: false, fixedrange: true, tickformat: ",d" },
  });
  return ({ pointIndex: [y, x] }) => go({ top: edges[y], left: edges[x] });
}

const redraw = show((data) => (data.edges ? overview(data) : cells(data)));
addEventListener("resize", redraw);
