// What is shown, as a file.

function asSvg() {
  const { x, y, width, height } = bounds();
  const copy = shape("svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  for (const name of ["font-family", "fill"]) copy.setAttribute(name, diagram.getAttribute(name));
  copy.append(byId("picture").cloneNode(true));
  return new XMLSerializer().serializeToString(copy);
}

function asTikz() {
  const { opening, closing, escapes, unit } = data.tikz;
  const length = (points) => (points / unit).toFixed(2);
  const place = ([x, y]) => `(${length(x)}, ${length(-y)})`;
  const escaped = (line) => [...line].map((char) => escapes[char] ?? char).join("");
  const nodes = state.shown.map(({ rank, x, y, fill }) => {
    const [red, green, blue] = fill.match(/\w\w/g).map((hex) => parseInt(hex, 16));
    return `\\node[concept, fill={rgb,255:red,${red};green,${green};blue,${blue}}] (c${rank}) at ${place([x, y])} {};`;
  });
  const edges = state.edges.map(({ upper, lower, bends }) =>
    `\\draw[gray] ${[`(c${upper.rank})`, ...bends.map(place), `(c${lower.rank})`].join(" -- ")};`);
  const labels = state.shown.flatMap((concept) => labelsOf(concept).flatMap(({ lines, shift }, isLower) => {
    const style = `${isLower ? "objects" : "attributes"}, xshift=${length(shift)}cm`;
    return lines.length ? `\\node[${style}] at (c${concept.rank}) {${lines.map(escaped).join("\\\\")}};` : [];
  }));
  return opening + [...nodes, ...edges, ...labels].map((line) => `  ${line}\n`).join("") + closing;
}

// As the command writes it, where no name can start a spreadsheet's formula.
function asCsv() {
  const name = (text) => text.replace(/[\\|]/g, "\\$&").replace(/^([=+\-@\s]|$)/, "\\$&");
  const rows = sortedConcepts().map(({ attributes, support, generators, stability, log }) => {
    const intent = `"${attributes.map(name).join("|").replaceAll('"', '""')}"`;
    return [intent, support, generators ?? "", stability, log < Infinity ? log : ""].join(",");
  });
  return ["intent,support,generators,stability,log_stability", ...rows, ""].join("\n");
}

for (const [suffix, content] of Object.entries({ svg: asSvg, tex: asTikz, csv: asCsv })) {
  byId(`save-${suffix}`).onclick = () => {
    const link = element("a");
    link.href = URL.createObjectURL(new Blob([content()]));
    link.download = `concepts.${suffix}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
}
