// One concept in full. What is shown is also what a copy gives.

const NAMES_IN_A_BLOCK = 200;

function listNames(id, names) {
  const blocks = [];
  for (let start = 0; start < names.length; start += NAMES_IN_A_BLOCK) {
    const pieces = names.slice(start, start + NAMES_IN_A_BLOCK).flatMap((name, at) => {
      const chip = element("span", quoted(name));
      chip.onclick = () => getSelection().isCollapsed && search(name);
      return start + at + 1 < names.length ? [chip, ", "] : [chip];
    });
    blocks.push(element("div", ...pieces));
  }
  byId(id).replaceChildren(...blocks);
  byId(id).scrollTop = 0;
  byId(`${id}-size`).textContent = `(${names.length.toLocaleString("en")})`;
}

function showDetails(concept) {
  byId("hint").hidden = !!concept;
  byId("concept").hidden = !concept;
  document.body.classList.toggle("has-chosen", !!concept);
  if (!concept) return;
  const { generators, support } = concept;
  byId("rank").textContent = `Concept ${concept.rank} of ${concepts.length}`;
  byId("stability").textContent = concept.stabilityText;
  byId("log").textContent = concept.logText;
  byId("exact").textContent = generators === null
    ? "Only bounded: the count was beyond the work limit."
    : `${generators} generator${generators === "1" ? "" : "s"} of 2^${support} subsets`;
  listNames("intent", concept.intent);
  listNames("extent", extentOf(concept));
  byId("details").scrollTop = byId("exact").scrollTop = 0;
}

byId("close").onclick = () => choose(null);
