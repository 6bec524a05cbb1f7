// A key operates the control whose data-key names it.

import { undo } from "./actions.mjs";
import { isBusy } from "./navigation.mjs";

const ALIASES = { "=": "+", " ": "Space", j: "ArrowDown", k: "ArrowUp" };
const typedAhead = []; // while a page was on its way; they are meant for that page

function controlFor(key) {
  const controls = document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  return [...controls].findLast((control) => control.checkVisibility());
}

function press(key) {
  const control = controlFor(key);
  if (key === "z") undo();
  else if (control?.matches("input")) control.select();
  else control?.click();
}

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey } = event;
  const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = ALIASES[typed] ?? typed;
  if (key === "Enter" && (ctrlKey || metaKey)) return target.form?.requestSubmit();
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
  if (target.closest("[role=dialog], .grid")) return; // the calendar and the grid have their own
  if (target.matches("input, textarea")) {
    if (key === "Escape") target.blur();
    if (!target.matches("[data-focus]") || !/^Arrow(Up|Down)/.test(typed)) return;
  }
  if (target.matches("button, a, summary") && key === "Enter") return;
  if (key !== "z" && !controlFor(key)) return;
  event.preventDefault();
  if (!isBusy()) press(key);
  else if (!event.repeat) typedAhead.push(key);
});

// A control that was clicked must not keep the focus, or Enter would operate it again.
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("main :is(a, button):not([data-opens])")?.blur();
});

addEventListener("shown", () => {
  if (!document.querySelector("dialog[open]")) document.querySelector("input[data-focus]")?.select();
  while (typedAhead.length && !isBusy()) press(typedAhead.shift());
});
