// Every section by its size and by how much of it is repetitive. A click opens its brief.
import { draw, keepDrawn, token, wrapped } from "../charts.js";

const MARKS = {
  healthy: ["good", "circle"],
  "little variation": ["warn", "square"],
  "unevenly covered": ["warn", "triangle-up"],
  "over-clustered": ["bad", "diamond"],
  underfilled: ["accent", "triangle-down"],
};
const element = document.getElementById("chart");

function trace(sections, condition, isCrowded) {
  const own = sections.filter((section) => section.condition === condition);
  const [colour, symbol] = MARKS[condition];
  return {
    mode: "markers",
    // Sections are often cut to one size, and would hide each other. None is moved as far as the next whole number.
    x: own.map(({ id, size }) => size && size + ((id * 0.618) % 1) * 0.8 - 0.4),
    y: own.map(({ size, spare }) => (size ? spare / size : 0)),
    customdata: own.map(({ id }) => id),
    hovertext: own.map(
      ({ title, size, spare }) => `<b>${wrapped(title)}</b><br>${size} exercises, ${spare} to replace`,
    ),
    hoverinfo: "text",
    marker: { color: token(colour), symbol, size: isCrowded ? 6 : 12, opacity: isCrowded ? 0.5 : 0.85 },
  };
}

async function render() {
  const { target, sections: rows } = JSON.parse(document.getElementById("chart-data").textContent);
  const sections = rows.map(([id, title, size, spare, condition]) => ({ id, title, size, spare, condition }));
  const largest = Math.max(target, ...sections.map(({ size }) => size));
  // Below this curve a section meets the corpus's target without what is to be replaced.
  const sizes = Array.from({ length: 60 }, (_, step) => target * ((largest * 1.05) / target) ** (step / 59));
  const enough = {
    mode: "lines",
    x: sizes,
    y: sizes.map((size) => 1 - target / size),
    hoverinfo: "skip",
    line: { color: token("muted"), width: 1, dash: "dot" },
  };
  const traces = Object.keys(MARKS).map((condition) => trace(sections, condition, sections.length > 150));
  const isWide = largest > 20 * target;
  await draw(element, [enough, ...traces], {
    height: 280,
    xaxis: {
      title: { text: `Exercises<br>(below the line, ${target}+ can stay)` },
      type: isWide ? "log" : "linear",
      fixedrange: true,
    },
    yaxis: {
      title: { text: "Share to replace", standoff: 8 },
      tickformat: ".0%",
      range: [-0.04, 1.08],
      fixedrange: true,
    },
  });
  element.removeAllListeners("plotly_click");
  element.on("plotly_click", ({ points }) => location.assign(`${points[0].customdata}/`));
}

if (element) keepDrawn(render);
