// The table of the shown concepts.

const body = document.querySelector("tbody");
let sorting = { key: "rank", direction: 1 };

for (const concept of concepts) {
  const cells = [concept.rank, concept.support.toLocaleString("en"), concept.stabilityText, concept.logText, concept.words];
  concept.row = element("tr", ...cells.map((cell) => element("td", cell)));
  concept.row.onclick = () => choose(concept);
}

function sortedConcepts() {
  const { key, direction } = sorting;
  const compare = (one, other) => (key === "words" ? one.localeCompare(other, "en", { numeric: true }) : one - other);
  return [...state.shown].sort((one, other) => direction * compare(one[key], other[key]));
}

function fillTable() {
  body.replaceChildren(...sortedConcepts().map((concept) => concept.row));
}

// Tab stops at one row only, and the arrows move on from there.
function markTable(chosen) {
  for (const { row } of concepts) {
    row.classList.toggle("chosen", row === chosen?.row);
    row.setAttribute("aria-selected", row === chosen?.row);
    row.tabIndex = row === (chosen?.row ?? body.rows[0]) ? 0 : -1;
  }
}

// Only the table scrolls, not the page around it.
function revealRow(row) {
  const listing = byId("listing");
  const [frame, own] = [listing, row].map((part) => part.getBoundingClientRect());
  const top = frame.top + document.querySelector("thead").offsetHeight;
  listing.scrollTop += own.top < top ? own.top - top : Math.max(own.bottom - frame.bottom, 0);
}

body.addEventListener("keydown", (event) => {
  const rows = sortedConcepts();
  const at = rows.findIndex((concept) => concept.row === event.target);
  const next = rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1, Enter: at, " ": at }[event.key]];
  if (!next) return;
  event.preventDefault();
  choose(next);
  next.row.focus();
});

const headings = document.querySelectorAll("th");
for (const heading of headings) {
  heading.onclick = () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    sorting = { key: heading.dataset.key, direction };
    fillTable();
    markTable(state.chosen);
  };
}
