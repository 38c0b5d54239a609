// Zooming, panning and dragging, by mouse, touch and keyboard.

const MARGIN = 24;
const CLICK_SLACK = 4;
let view = { x: 0, y: 0, width: 1, height: 1 };
const pointers = new Map();
let grip = null;

function setView(next) {
  view = next;
  diagram.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
}

function bounds() {
  const { x, y, width, height } = byId("picture").getBBox();
  return { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

// A few nodes are not blown up to more than twice their size.
function fit() {
  const box = bounds();
  const width = Math.max(box.width, diagram.clientWidth / 2);
  setView({ ...box, x: box.x - (width - box.width) / 2, width });
}

const inPicture = (x, y) => new DOMPoint(x, y).matrixTransform(diagram.getScreenCTM().inverse());
const pan = (dx, dy) => setView({ ...view, x: view.x + dx, y: view.y + dy });

// About a point: by default the chosen concept, so that it stays in view.
function zoom(factor, { x, y } = state.chosen ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  const width = Math.min(Math.max(view.width / factor, 40), 1e6);
  const ratio = width / view.width;
  setView({ x: x - (x - view.x) * ratio, y: y - (y - view.y) * ratio, width, height: view.height * ratio });
}

function reveal({ x, y }) {
  const isInside = x > view.x && x < view.x + view.width && y > view.y && y < view.y + view.height;
  if (!isInside) setView({ ...view, x: x - view.width / 2, y: y - view.height / 2 });
}

diagram.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 400), inPicture(event.clientX, event.clientY));
}, { passive: false });

diagram.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  diagram.setPointerCapture(event.pointerId);
  const concept = concepts[event.target.closest(".node")?.dataset.rank - 1];
  const isSingle = pointers.size === 1;
  grip = isSingle ? { concept, name: event.target.dataset.name, isClick: true } : {};
});

diagram.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  const now = { x: event.clientX, y: event.clientY };
  const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  if (!last || (grip.isClick && distance(last, now) < CLICK_SLACK)) return;
  grip.isClick = false;
  pointers.set(event.pointerId, now);
  const [from, to] = [last, now].map(({ x, y }) => inPicture(x, y));
  const other = [...pointers.values()].find((pointer) => pointer !== now);
  if (other) zoom((distance(now, other) || 1) / (distance(last, other) || 1), inPicture(other.x, other.y));
  else if (grip.concept) moveNode(grip.concept, grip.concept.x + to.x - from.x, grip.concept.y + to.y - from.y);
  else pan(from.x - to.x, from.y - to.y);
});

for (const type of ["pointerup", "pointercancel"]) {
  diagram.addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId) || !grip.isClick || type !== "pointerup") return;
    if (grip.name !== undefined) search(grip.name);
    else choose(grip.concept ?? null);
  });
}

diagram.addEventListener("keydown", (event) => {
  const step = view.width / 12;
  const action = {
    ArrowLeft: () => pan(-step, 0),
    ArrowRight: () => pan(step, 0),
    ArrowUp: () => pan(0, -step),
    ArrowDown: () => pan(0, step),
    "+": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: fit,
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

byId("zoom-in").onclick = () => zoom(1.4);
byId("zoom-out").onclick = () => zoom(1 / 1.4);
byId("fit").onclick = fit;
