// Uses the page as a reader would, and leaves what it saw in the title.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const texts = (selector) => all(selector).map((found) => found.textContent);
  const column = (n) => texts(`tbody tr:not([hidden]) td:nth-child(${n})`);
  const width = () => one("#diagram").viewBox.baseVal.width;
  const middle = (shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
  };
  const seen = { markup: all("b").length };

  seen.concepts = all(".node circle").map((circle) => {
    const at = middle(circle);
    document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
    const [exact, log] = texts("#exact, #log").reverse();
    return { intent: texts("#intent span"), extent: texts("#extent span"), exact, log };
  });

  seen.sorted = [1, 2].map(() => (one("[data-key=support] button").click(), column(2)));

  one("#slider").value = one("#slider").max;
  one("#slider").dispatchEvent(new Event("input"));
  seen.kept = { ranks: column(1), nodes: all(".node:not(.faded)").length };

  seen.widths = [width()];
  one("#zoom-in").click();
  seen.widths.push(width());
  const before = middle(one("circle"));
  one("#diagram").dispatchEvent(new WheelEvent("wheel", { ...before, deltaY: -100 }));
  seen.widths.push(width());
  one("#diagram").dispatchEvent(new PointerEvent("pointerdown", before));
  window.dispatchEvent(new PointerEvent("pointermove", { ...before, clientX: before.clientX + 50 }));
  seen.panned = middle(one("circle")).clientX - before.clientX;
  one("#fit").click();
  seen.widths.push(width());

  document.title = encodeURIComponent(JSON.stringify(seen));
}
