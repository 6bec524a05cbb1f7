// Zooming and dragging the page on the stage, and drawing a zone on it.

import { go, withParameters } from "./navigation.mjs";

const MOST_ZOOM = 8;
const STEPS = { in: 1.4, out: 1 / 1.4, fit: 0 };
const LEAST_DRAG = 4; // pixels; less is a click

// Keeps the place under (x, y) where it is.
function zoom(stage, factor, x, y) {
  const sheet = stage.querySelector(".sheet");
  const before = sheet.getBoundingClientRect();
  const now = Number(stage.style.getPropertyValue("--zoom") || 1);
  const next = Math.min(Math.max(now * factor, 1), MOST_ZOOM);
  stage.style.setProperty("--zoom", next);
  stage.toggleAttribute("data-zoomed", next > 1.5);
  const after = sheet.getBoundingClientRect();
  stage.scrollBy(
    after.left + ((x - before.left) * after.width) / before.width - x,
    after.top + ((y - before.top) * after.height) / before.height - y,
  );
}

// Calls `move` while the pointer is dragged, and `end` if it was.
function drag(start, move, end = () => {}) {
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

function drawZone(start, surface) {
  const { left, top, width, height } = surface.getBoundingClientRect();
  const within = (share) => Math.min(Math.max(share, 0), 1);
  const outline = Object.assign(document.createElement("div"), { className: "frame drawn" });
  let box;
  const move = (event) => {
    const [x0, x1] = [start.x, event.x].map((x) => within((x - left) / width)).sort((a, b) => a - b);
    const [y0, y1] = [start.y, event.y].map((y) => within((y - top) / height)).sort((a, b) => a - b);
    box = [x0, y0, x1, y1];
    outline.style.inset = [y0, 1 - x1, 1 - y1, x0].map((share) => `${share * 100}%`).join(" ");
    surface.append(outline);
  };
  drag(start, move, () => {
    addEventListener("shown", () => outline.remove(), { once: true });
    go(withParameters(surface.dataset.draws, [["box", box.map((edge) => edge.toFixed(4)).join()]]));
  });
}

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-zoom]")?.dataset.zoom;
  const stage = document.querySelector(".stage");
  if (!step || !stage) return;
  const { left, top, width, height } = stage.getBoundingClientRect();
  zoom(stage, STEPS[step], left + width / 2, top + height / 2);
});

document.addEventListener(
  "wheel",
  (event) => {
    const stage = event.target.closest(".stage");
    if (!stage || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    zoom(stage, Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), event.x, event.y);
  },
  { passive: false },
);

document.addEventListener("pointerdown", (start) => {
  const sheet = start.target.closest(".stage .sheet");
  if (!sheet || start.button !== 0) return;
  const stage = sheet.closest(".stage");
  const surface = sheet.querySelector("[data-draws]");
  if (surface?.checkVisibility()) drawZone(start, surface);
  else if (start.pointerType === "mouse") {
    drag(start, (event, last) => stage.scrollBy(last.x - event.x, last.y - event.y));
  }
});
