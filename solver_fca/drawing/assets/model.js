// The concepts, their order, and what is shown of them.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const quoted = (name) => (/,|^\s|\s$|^$/.test(name) ? `'${name}'` : name);
const listed = (names) => names.map(quoted).join(", ") || "∅";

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
  words: listed(concept.intent),
  bits: atob(concept.extent),
  lower: [],
}));
data.edges.forEach(([upper, lower], at) => {
  concepts[upper].lower.push({ concept: concepts[lower], bends: data.bends[at] });
});
for (const concept of [...concepts].sort((one, other) => one.support - other.support)) {
  concept.below = new Set(concept.lower.flatMap((edge) => [edge.concept, ...edge.concept.below]));
}

const state = { shown: concepts, edges: [], chosen: null };

const holds = (concept, object) => concept.bits.charCodeAt(object >> 3) & (128 >> (object & 7));
const extentOf = (concept) => data.objects.filter((_, object) => holds(concept, object));

// Those that have an attribute or an object of this name; or failing that, of one that contains it.
function conceptsWith(text) {
  for (const fits of [(name) => name === text, (name) => name.toLowerCase().includes(text.toLowerCase())]) {
    const objects = [...data.objects.keys()].filter((object) => fits(data.objects[object]));
    const has = (concept) => concept.attributes.some(fits) || concept.intent.some(fits);
    // Where objects are only numbered, a number that names an attribute means that.
    const isAttribute = concepts.some(has) && data.areObjectsNumbered;
    const found = concepts.filter((one) => has(one) || (!isAttribute && objects.some((at) => holds(one, at))));
    if (found.length) return found;
  }
  return [];
}

// The pairs with no shown concept between them, so that the picture is a true diagram of these.
function edgesAmong(shown) {
  return shown.flatMap((upper) => {
    const below = shown.filter((other) => upper.below.has(other));
    const nearest = below.filter((lower) => !below.some((between) => between.below.has(lower)));
    return nearest.map((lower) => {
      const bends = upper.lower.find((edge) => edge.concept === lower)?.bends ?? [];
      return { upper, lower, bends: upper.isMoved || lower.isMoved ? [] : bends };
    });
  });
}

// The lines above and below a node. In a part, a node names all that no shown node above it has.
function labelsOf(concept) {
  if (state.shown.length === concepts.length) return concept.labels;
  const uppers = state.edges.filter((edge) => edge.lower === concept).map((edge) => edge.upper);
  const own = concept.intent.filter((name) => !uppers.some((upper) => upper.intent.includes(name)));
  const lines = [];
  for (const name of own.map(quoted)) {
    if (lines.length && lines.at(-1).length + name.length < 20) lines[lines.length - 1] += `, ${name}`;
    else lines.push(name);
  }
  return [lines, [`n = ${concept.support.toLocaleString("en")}`]].map((lines) => ({ lines, shift: 0 }));
}
