// Paints a section's heatmap as large as the window allows, and shows the pair under the pointer beside it.
import { openPair } from "../pair-dialog.js";

// In pixels: the least height of a row that has its words beside it, of a cell that can be aimed at, and of one with a number.
const [WORDS_FIT, AIMABLE, SCORE_FITS] = [11, 8, 24];
const [TALLEST, WIDEST, LEAST_SIDE, LEAST_WORDS] = [30, 52, 340, 240];
// What the numbers along the edges and the page's margin take.
const [ROW_NUMBERS, AROUND] = [44, 38];

const part = (id) => document.getElementById(id);
const pairKey = (a, b) => `${Math.min(a.id, b.id)}-${Math.max(a.id, b.id)}`;
let chart;
let palette;
let opensPairs;

const colours = (score) => palette[Math.round(Math.min(Math.max(score, 0), 1) * (palette.length - 1))];
const isPair = (x, y) => chart.edges || chart.rows[y].id !== chart.columns[x].id;

/** The size of a cell, and whether the rows have their words. */
function measure(rows, columns) {
  const box = part("heatmap");
  const room = Math.max(innerHeight - box.getBoundingClientRect().top - scrollY - AROUND, LEAST_SIDE);
  const tall = Math.min(room / rows, TALLEST);
  const beside = (box.clientWidth - Math.min(LEAST_WORDS, box.clientWidth * 0.55)) / columns;
  const hasWords = Boolean(chart.rows) && tall >= WORDS_FIT && beside >= WORDS_FIT;
  const wide = (box.clientWidth - ROW_NUMBERS) / columns;
  if (!hasWords) return { width: Math.min(tall, wide), height: Math.min(tall, wide), hasWords };
  return { width: Math.min(beside, tall >= SCORE_FITS ? WIDEST : tall), height: tall, hasWords };
}

/** Numbers along one edge, as many as fit. */
function number(list, items, count, size) {
  const every = [1, 2, 5, 10, 20, 50].find((step) => step * size >= (chart.edges ? 48 : 28)) ?? 100;
  const marks = Array.from({ length: count }, (_, place) => place).filter((place) => (place + 1) % every === 0);
  list.replaceChildren(
    ...marks.map((place) => {
      const mark = document.createElement("span");
      mark.textContent = (items?.[place].number ?? chart.edges[place] + 1).toLocaleString("en");
      mark.style.setProperty("--at", `${(place + 0.5) * size}px`);
      return mark;
    }),
  );
}

function paintCells(canvas, width, height) {
  const pen = canvas.getContext("2d");
  const { color, fontFamily } = getComputedStyle(canvas);
  const pixel = (place, size) => Math.round(place * size * devicePixelRatio);
  const gap = width > AIMABLE ? 1 : 0;
  Object.assign(pen, { font: `${11 * devicePixelRatio}px ${fontFamily}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: color, lineWidth: 2 * devicePixelRatio });
  const frames = [];
  chart.scores.forEach((line, y) =>
    line.forEach((score, x) => {
      if (!isPair(x, y)) return;
      const [left, top] = [pixel(x, width), pixel(y, height)];
      const cell = [left, top, pixel(x + 1, width) - left - gap, pixel(y + 1, height) - top - gap];
      const [background, ink] = colours(score);
      pen.fillStyle = background;
      pen.fillRect(...cell);
      if (chart.judged?.[pairKey(chart.rows[y], chart.columns[x])]) frames.push(cell);
      if (Math.min(width, height) < SCORE_FITS) return;
      pen.fillStyle = ink;
      pen.fillText(score.toFixed(2).replace(/^0|\.00$/, ""), pixel(x + 0.5, width), pixel(y + 0.5, height));
    }),
  );
  for (const cell of frames) pen.strokeRect(...cell);
}

function paint() {
  const [box, canvas] = [part("heatmap"), part("cells")];
  if (!box) return;
  [chart, palette] = ["chart-data", "palette"].map((id) => JSON.parse(part(id).textContent));
  const [rows, columns] = [chart.scores.length, chart.scores[0]?.length];
  if (!columns) return;
  const { width, height, hasWords } = measure(rows, columns);
  opensPairs = !chart.edges && (width >= AIMABLE || rows <= +box.dataset.window || "part" in box.dataset);
  box.classList.toggle("has-words", hasWords);
  box.style.cssText = `--cell-width: ${width}px; --cell-height: ${height}px; --rows: ${rows}; --columns: ${columns}`;
  canvas.width = Math.round(columns * width * devicePixelRatio);
  canvas.height = Math.round(rows * height * devicePixelRatio);
  paintCells(canvas, width, height);
  number(part("column-numbers"), chart.columns, columns, width);
  number(part("row-numbers"), chart.rows, rows, height);
  part("on-click").textContent = opensPairs ? "Click one to open the pair." : "Click to zoom in.";
  box.dataset.drawn = "";
}

function cellAt({ clientX, clientY }) {
  const { left, top, width, height } = part("cells").getBoundingClientRect();
  const place = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  return [place((clientX - left) / width, chart.scores[0].length), place((clientY - top) / height, chart.scores.length)];
}

/** Show a cell beside the chart, or with none the closest pair again. */
function point(cell) {
  const [x, y] = cell && isPair(...cell) ? cell : [];
  const isShown = x !== undefined;
  part("pointed").hidden = part("pointer").hidden = !isShown;
  for (const item of part("heatmap").querySelectorAll("li")) {
    item.classList.toggle("pointed", isShown && [chart.rows[y].id, chart.columns[x].id].includes(+item.dataset.id));
  }
  if (!isShown) return;
  part("pointer").style.cssText = `--x: ${x}; --y: ${y}`;
  const [title, score] = part("pointed").firstElementChild.children;
  const [background, color] = colours(chart.scores[y][x]);
  score.textContent = chart.scores[y][x].toFixed(2);
  Object.assign(score.style, { background, color });
  const [a, b] = [chart.rows?.[y], chart.columns?.[x]];
  const verdict = a && chart.judged[pairKey(a, b)];
  title.textContent = a ? `No. ${a.number} and no. ${b.number}${verdict ? `: ${verdict}` : ""}` : "Closest pair in this square";
  part("pointed").querySelectorAll(".text").forEach((text, side) => (text.textContent = [a, b][side]?.text ?? ""));
}

function open([x, y]) {
  if (opensPairs) return isPair(x, y) && openPair(`${chart.rows[y].id}-${chart.columns[x].id}`);
  const corner = (place) => chart.edges?.[place] ?? Math.max(place - part("heatmap").dataset.window / 2, 0);
  const url = new URL(location.href);
  url.searchParams.set("top", corner(y));
  url.searchParams.set("left", corner(x));
  return location.assign(url);
}

document.addEventListener("mousemove", (event) => event.target.id === "cells" && point(cellAt(event)));
document.addEventListener("mouseout", (event) => event.target.id === "cells" && point());
document.addEventListener("click", (event) => event.target.id === "cells" && open(cellAt(event)));
document.addEventListener("refreshed", paint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
addEventListener("resize", paint);
paint();
