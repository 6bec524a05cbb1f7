// Zooming and dragging the page on the stage.

import { drag, surfaceUnder } from "./drawing.mjs";

const MOST_ZOOM = 8;
const STEPS = { in: 1.4, out: 1 / 1.4, fit: 0 };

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
  const stage = start.target.closest(".stage");
  if (!stage || start.button !== 0 || start.pointerType !== "mouse" || surfaceUnder(start)) return;
  if (start.target !== stage) drag(start, (to, from) => stage.scrollBy(from.x - to.x, from.y - to.y));
});
