// The diagram of the shown concepts.

const diagram = byId("diagram");
const LINE = 13.5;
const LABEL_GAP = data.radius + 3;

function shape(tag, attributes, ...content) {
  const made = document.createElementNS(diagram.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content);
  return made;
}

function labelShapes({ lines, shift }, isLower, concept) {
  const first = isLower ? LABEL_GAP + 11 : -LABEL_GAP - 4 - LINE * (lines.length - 1);
  const names = new Map((isLower ? [] : concept.intent).map((name) => [quoted(name), name]));
  return lines.map((line, at) => {
    // Each name is a piece of its own, so that it can be clicked.
    const pieces = line.split(/('.*?'|,\s?)/).filter(Boolean).map((piece) => {
      const name = names.get(piece) ?? (isLower && data.objects.includes(piece) ? piece : null);
      return name === null ? piece : shape("tspan", { "data-name": name }, piece);
    });
    const halo = { stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
    const style = { "font-size": 11, "text-anchor": "middle", "font-style": isLower ? "italic" : "normal" };
    return shape("text", { x: shift, y: first + LINE * at, ...style, ...halo }, ...pieces);
  });
}

function drawPicture() {
  state.edges = edgesAmong(state.shown);
  for (const edge of state.edges) edge.line = shape("polyline", { fill: "none", stroke: data.edgeColour });
  for (const concept of state.shown) {
    const labels = labelsOf(concept).flatMap((label, at) => labelShapes(label, at, concept));
    const disc = shape("circle", { r: data.radius, fill: concept.fill, stroke: data.ink });
    concept.node = shape("g", { class: "node", "data-rank": concept.rank }, ...labels, disc);
  }
  const parts = [...state.edges.map((edge) => edge.line), ...state.shown.map((concept) => concept.node)];
  byId("picture").replaceChildren(...parts);
  placePicture();
}

function placePicture() {
  for (const { x, y, node } of state.shown) node.setAttribute("transform", `translate(${x} ${y})`);
  for (const edge of state.edges) {
    const { upper, lower } = edge;
    if (upper.isMoved || lower.isMoved) edge.bends = [];
    edge.line.setAttribute("points", [[upper.x, upper.y], ...edge.bends, [lower.x, lower.y]].join(" "));
  }
}

// A node stays below all that is above it, and above all that is below.
function moveNode(concept, x, y) {
  const highest = Math.max(...concepts.filter((other) => other.below.has(concept)).map((other) => other.y));
  const lowest = Math.min(...[...concept.below].map((other) => other.y));
  const gap = 2 * data.radius;
  Object.assign(concept, { x, y: Math.min(Math.max(y, highest + gap), lowest - gap), isMoved: true });
  placePicture();
}

function markPicture(chosen) {
  for (const concept of state.shown) concept.node.classList.toggle("chosen", concept === chosen);
  for (const { upper, lower, line } of state.edges) {
    const touches = upper === chosen || lower === chosen;
    line.classList.toggle("related", !!chosen && (touches || lower.below.has(chosen) || chosen.below.has(upper)));
  }
}
