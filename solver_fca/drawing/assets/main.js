// The controls, and keeping the picture, the table and the details in step.

const slider = byId("slider");
// The slider stops at each value that occurs, named by the last concept that has it.
const stops = concepts.filter((concept, at) => concept.log !== concepts[at + 1]?.log).reverse();
slider.max = stops.length - 1;
byId("names").append(...[...new Set(concepts.flatMap((concept) => concept.attributes))].map((name) => new Option(name)));

function choose(concept) {
  state.chosen = concept;
  markPicture(concept);
  markTable(concept);
  showDetails(concept);
  if (!concept) return;
  reveal(concept);
  revealRow(concept.row);
}

function search(name) {
  byId("search").value = name;
  narrow();
}

function narrow() {
  const last = stops[slider.value];
  const text = byId("search").value.trim();
  state.shown = (text ? conceptsWith(text) : concepts).filter((concept) => concept.rank <= last.rank);
  const least = data.isLogarithmic ? `log-stability ${last.logText}` : last.stabilityText;
  slider.setAttribute("aria-valuetext", least);
  byId("threshold").textContent = `${least}; ${state.shown.length} of ${counted(concepts.length, "concept")} shown`;
  byId("caption").hidden = state.shown.length < concepts.length;
  byId("part").hidden = !byId("caption").hidden;
  drawPicture();
  fillTable();
  fit();
  choose(state.shown.includes(state.chosen) ? state.chosen : null);
}

slider.oninput = byId("search").oninput = narrow;
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  choose(null);
  if (byId("search").value) search("");
});
// A browser may put the controls back as they were, when the reader returns.
addEventListener("pageshow", () => setTimeout(narrow));
addEventListener("beforeprint", fit);
narrow();
