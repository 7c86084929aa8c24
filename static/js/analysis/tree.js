import { draw, token, wrapped } from "../charts.js";
import { openPair } from "../pair-dialog.js";
import { element, go, label, show, words, wordsAxis } from "./section-chart.js";

const FAMILY_COLOURS = 6;
const slider = () => document.getElementById("cut");

/** Gives each node its place, its first leaf and, from the cut on, the number of its family. */
function arrange({ leaves, branches }, cut) {
  const nodes = new Map(leaves.map((leaf, y) => [leaf.node, { ...leaf, y, first: leaf }]));
  for (const branch of branches) {
    const children = branch.children.map((child) => nodes.get(child));
    nodes.set(branch.node, { ...branch, children, y: (children[0].y + children[1].y) / 2, first: children[0].first });
  }
  const families = [];
  (function descend(node, family) {
    if (family === undefined && node.size > 1 && node.score >= cut) family = families.push(node) - 1;
    node.family = family;
    node.children?.forEach((child) => descend(child, family));
  })(nodes.get(branches.at(-1).node));
  return { nodes: [...nodes.values()], families };
}

function lines(branches, color, width) {
  const path = (value) => branches.flatMap(({ children: [a, b], score }) => [...value(a, b, score), null]);
  const x = path((a, b, score) => [a.score, score, score, b.score]);
  const y = path((a, b) => [a.y, a.y, b.y, b.y]);
  return { x, y, mode: "lines", line: { color, width }, hoverinfo: "skip" };
}

function describe(node) {
  const words = wrapped(node.first.text);
  return node.size === 1 ? words : `<b>${node.size} exercises, joined at ${node.score.toFixed(2)}</b><br>${words}`;
}

async function render(data) {
  const asked = new URLSearchParams(location.search).get("cut");
  if (asked) slider().value = asked;
  const cut = +slider().value;
  const { nodes, families } = arrange(data, cut);
  const palette = Array.from({ length: FAMILY_COLOURS }, (_, number) => token(`family-${number}`));
  const [ink, grey] = [token("ink"), token("line-strong")];
  const colour = (node) => (node.family === undefined ? grey : palette[node.family % FAMILY_COLOURS]);
  const branches = nodes.filter((node) => node.children);
  const tick = (leaf) => {
    const text = leaf.size > 1 ? `<b>${leaf.size} like</b> ${words(leaf)}` : label(leaf);
    const shown = leaf.retired && leaf.size === 1 ? `<s>${text}</s>` : text;
    return `<span style="color:${leaf.family === undefined ? ink : colour(leaf)}">${shown}</span>`;
  };
  const folded = nodes.filter((node) => !node.children && node.size > 1);
  const stems = { x: folded.flatMap((node) => [node.score, 1, null]), y: folded.flatMap((node) => [node.y, node.y, null]) };
  const points = {
    x: nodes.map((node) => node.score),
    y: nodes.map((node) => node.y),
    mode: "markers",
    hovertext: nodes.map(describe),
    hoverinfo: "text",
    cliponaxis: false,
    marker: {
      color: nodes.map(colour),
      opacity: 1,
      line: { width: 0 },
      symbol: nodes.map((node) => (folded.includes(node) ? "triangle-left" : "circle")),
      size: nodes.map((node) => (folded.includes(node) ? 12 : node.children ? 7 : 3)),
    },
  };
  const members = families.reduce((sum, family) => sum + family.size, 0);
  const found = `${families.length} ${families.length === 1 ? "family" : "families"} with ${members} exercises`;
  document.getElementById("cut-result").value = `${cut.toFixed(2)}: ${found}${data.is_folded ? " in view" : ""}`;
  await draw(
    element,
    [
      { ...stems, mode: "lines", line: { color: grey, width: 1, dash: "dot" }, hoverinfo: "skip" },
      ...[grey, ...palette].map((each) => lines(branches.filter((node) => colour(node) === each), each, each === grey ? 1.25 : 2)),
      points,
    ],
    {
      height: data.leaves.length * 21 + 70,
      hoverdistance: 60,
      shapes: [{ type: "line", x0: cut, x1: cut, yref: "paper", y0: 0, y1: 1, line: { color: ink, width: 1, dash: "dash" } }],
      xaxis: { range: [-0.02, 1.01], side: "top", dtick: 0.25, fixedrange: true, title: { text: "Score at which they join" } },
      yaxis: { ...wordsAxis(nodes.filter((node) => !node.children).map(tick)), side: "right" },
    },
  );
  return ({ pointIndex }) => {
    const node = nodes[pointIndex];
    if (folded.includes(node)) go({ branch: node.node });
    else if (node.size === 2) openPair(`${node.first.id}-${node.children[1].id}`);
    else if (node.children) location.assign(`${slider().dataset.families}${node.first.id}/?cut=${Math.max(node.score, 0)}`);
  };
}

const redraw = show(render);
document.addEventListener("input", ({ target }) => {
  if (target !== slider()) return;
  const url = new URL(location.href);
  url.searchParams.set("cut", target.value);
  history.replaceState(history.state, "", url);
  redraw();
});
