// Dragging a box over a surface, which sets the parameter `box` of the address in its data-draws.
// The box runs from 0 to 1, or over data-spans: the values at the left, top, right and bottom.

import { go, withParameters } from "./navigation.mjs";

const LEAST_DRAG = 4; // pixels; less is a click

// Calls `move` while the pointer is dragged, and `end` if it was.
export function drag(start, move, end = () => {}) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let last = null;
  const onMove = (event) => {
    if (!last && Math.hypot(event.x - start.x, event.y - start.y) < LEAST_DRAG) return;
    move(event, last ?? start);
    last = event;
  };
  const onUp = () => {
    if (last) end();
    setTimeout(() => listening.abort()); // after the click that follows
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointercancel", () => listening.abort(), options);
  addEventListener("click", (event) => last && event.preventDefault(), { ...options, capture: true });
}

export function surfaceUnder({ target }) {
  const surface = target.closest(".sheet, .plot")?.querySelector("[data-draws]");
  return surface?.checkVisibility() ? surface : null;
}

// The box between two places of the pointer, from 0 to 1.
function boxOn(surface, one, other) {
  const { left, top, width, height } = surface.getBoundingClientRect();
  const within = (share) => Math.min(Math.max(share, 0), 1);
  const xs = [one.x, other.x].map((x) => within((x - left) / width));
  const ys = [one.y, other.y].map((y) => within((y - top) / height));
  return ordered(xs, ys);
}

const ordered = (xs, ys) => [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];

function choose(surface, [x0, y0, x1, y1]) {
  const [left, top, right, bottom] = (surface.dataset.spans ?? "0,0,1,1").split(",").map(Number);
  const box = ordered(
    [x0, x1].map((x) => left + x * (right - left)),
    [y0, y1].map((y) => top + y * (bottom - top)),
  );
  go(withParameters(surface.dataset.draws, [["box", box.map((edge) => edge.toFixed(4)).join()]]));
}

document.addEventListener("pointerdown", (start) => {
  const surface = surfaceUnder(start);
  if (!surface || start.button !== 0) return;
  const outline = Object.assign(document.createElement("div"), { className: "frame drawn" });
  let box;
  const move = (event) => {
    box = boxOn(surface, start, event);
    const [x0, y0, x1, y1] = box;
    outline.style.inset = [y0, 1 - x1, 1 - y1, x0].map((share) => `${share * 100}%`).join(" ");
    surface.append(outline);
  };
  drag(start, move, () => {
    addEventListener("shown", () => outline.remove(), { once: true });
    choose(surface, box);
  });
});

// Where there is data-clicks, a click is a box of no size.
document.addEventListener("click", (event) => {
  const surface = event.target.closest("[data-clicks]");
  if (surface && !event.defaultPrevented) choose(surface, boxOn(surface, event, event));
});
