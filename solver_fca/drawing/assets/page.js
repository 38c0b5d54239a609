"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const diagram = byId("diagram");
const lines = diagram.querySelectorAll("polyline");
const nodes = diagram.querySelectorAll(".node");
const body = document.querySelector("tbody");
const grouped = (number) => number.toLocaleString("en");
const NAMES_IN_A_BLOCK = 200;

// Names only ever enter the page as text.
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

// They arrive most stable first, compared exactly, which their floats could not tell.
const concepts = data.concepts.map((concept, at) => ({
  ...concept,
  log: concept.log ?? Infinity,
  rank: at + 1,
  merit: -at,
  words: concept.intent.join(", ") || "∅",
  node: nodes[at],
  row: body.insertRow(),
}));

// One concept in full

function extentOf(concept) {
  const bytes = atob(concept.extent);
  return data.objects.filter((_, at) => bytes.charCodeAt(at >> 3) & (128 >> (at & 7)));
}

function list(id, names) {
  const blocks = [];
  for (let start = 0; start < names.length; start += NAMES_IN_A_BLOCK) {
    const block = names.slice(start, start + NAMES_IN_A_BLOCK);
    blocks.push(element("div", ...block.map((name) => element("span", name))));
  }
  byId(id).replaceChildren(...blocks);
  byId(`${id}-size`).textContent = `(${grouped(names.length)})`;
}

// The indices that paths reach from `start`, going from one end of edges to the other.
function reached(start, from, to) {
  const found = new Set([start]);
  for (const at of found) {
    for (const edge of data.edges) if (edge[from] === at) found.add(edge[to]);
  }
  return found;
}

function choose(concept) {
  for (const other of concepts) {
    for (const part of [other.node, other.row]) part.classList.toggle("chosen", other === concept);
  }
  const above = reached(concept.rank - 1, 1, 0);
  const below = reached(concept.rank - 1, 0, 1);
  data.edges.forEach(([upper, lower], at) => {
    lines[at].classList.toggle("related", above.has(lower) || below.has(upper));
  });
  byId("hint").hidden = true;
  byId("concept").hidden = false;
  byId("rank").textContent = `Concept ${concept.rank} of ${concepts.length}`;
  byId("stability").textContent = concept.stabilityText;
  byId("log").textContent = concept.logText;
  byId("exact").replaceChildren(
    ...(concept.generators === null
      ? ["Only bounded; try a higher --work-limit."]
      : ["g / 2", element("sup", concept.support), `, with g = ${concept.generators} generators`]),
  );
  list("intent", concept.intent);
  list("extent", extentOf(concept));
}

for (const concept of concepts) {
  const { rank, support, stabilityText, logText, words, row, node } = concept;
  const cells = [rank, grouped(support), stabilityText, logText, element("div", words)];
  row.append(...cells.map((cell) => element("td", cell)));
  row.tabIndex = 0;
  row.onclick = node.onclick = () => choose(concept);
  row.onkeydown = (event) => {
    if (event.key === "Enter") choose(concept);
  };
}

// The slider stops at each value that occurs, so it serves however the values crowd together.

const slider = byId("slider");
const stops = [...new Map(concepts.map((concept) => [concept.log, concept])).values()];
stops.sort((a, b) => a.log - b.log);
slider.max = stops.length - 1;
slider.oninput = () => {
  const least = stops[slider.value];
  for (const { log, row, node } of concepts) {
    row.hidden = node.classList.toggle("faded", log < least.log);
  }
  data.edges.forEach((edge, at) => {
    lines[at].classList.toggle("faded", edge.some((end) => concepts[end].row.hidden));
  });
  const kept = concepts.filter(({ row }) => !row.hidden).length;
  const isCrowded = data.isLogarithmic || least.stabilityText.startsWith(">");
  const value = isCrowded ? `log-stability ${least.logText}` : least.stabilityText;
  byId("threshold").textContent = `${value}: ${kept} of ${concepts.length} concepts`;
};
slider.oninput();

// Sorting

const headers = document.querySelectorAll("th");
const collator = new Intl.Collator("en", { numeric: true });
for (const header of headers) {
  header.onclick = () => {
    const key = header.dataset.key;
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = key === "words" ? collator.compare : (a, b) => a - b;
    const sorted = [...concepts].sort((a, b) => sign * compare(a[key], b[key]));
    body.append(...sorted.map(({ row }) => row));
  };
}

// Zoom and pan

const view = diagram.viewBox.baseVal;
const whole = { width: Math.max(data.width + 40, 500), height: Math.max(data.height + 40, 400) };
const show = (...box) => diagram.setAttribute("viewBox", box.join(" "));

function fit() {
  show((data.width - whole.width) / 2, (data.height - whole.height) / 2, whole.width, whole.height);
}

function zoom(factor, { x, y } = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  const ratio = Math.min(Math.max(view.width / factor, 100), 4 * whole.width) / view.width;
  show(x + (view.x - x) * ratio, y + (view.y - y) * ratio, view.width * ratio, view.height * ratio);
}

const pointOf = (event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(diagram.getScreenCTM().inverse());

let grip = null;
diagram.onpointerdown = (event) => (grip = pointOf(event));
window.onpointerup = window.onpointercancel = () => (grip = null);
window.onpointermove = (event) => {
  if (!grip) return;
  const { x, y } = pointOf(event);
  show(view.x + grip.x - x, view.y + grip.y - y, view.width, view.height);
};
diagram.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 400), pointOf(event));
};
byId("zoom-in").onclick = () => zoom(1.4);
byId("zoom-out").onclick = () => zoom(1 / 1.4);
byId("fit").onclick = fit;
fit();
