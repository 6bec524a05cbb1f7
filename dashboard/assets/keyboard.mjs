// A key operates the control whose data-key names it.

import { undo } from "./actions.mjs";
import { fill } from "./drafts.mjs";
import { isBusy } from "./navigation.mjs";

const ALIASES = { "=": "+", " ": "Space", j: "ArrowDown", k: "ArrowUp" };

// What was typed while a page was on its way is meant for that page: keys, or the next value.
const keysAhead = [];
let textAhead = null;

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

function nameOf({ key, code, altKey }) {
  if (altKey) return code.replace("Digit", "Alt+"); // with Alt, a Mac types another sign
  const typed = key.length === 1 ? key.toLowerCase() : key;
  return ALIASES[typed] ?? typed;
}

// In a value's field, Enter saves, and the arrows move on unless there are lines to move through.
function isTyping(event) {
  const { target, key, shiftKey, altKey } = event;
  if (!target.matches("input, textarea, select")) return false;
  if (key === "Escape") target.blur();
  if (!target.matches("[data-focus]")) return true;
  if (key === "Enter" && !shiftKey) {
    event.preventDefault();
    if (target.form.checkValidity() && !event.repeat) textAhead = "";
    if (!event.repeat) target.form.requestSubmit();
  }
  return !altKey && !(/^Arrow(Up|Down)/.test(key) && !target.value.includes("\n"));
}

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, repeat } = event;
  if (event.isComposing) return;
  if (event.key === "Enter" && (ctrlKey || metaKey)) return target.form?.requestSubmit();
  if (ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
  if (target.closest("[role=dialog], .grid")) return; // the calendar and the grid have their own
  if (textAhead !== null && isBusy()) {
    if (event.key.length === 1 && !event.altKey) textAhead += event.key;
    if (event.key === "Backspace") textAhead = textAhead.slice(0, -1);
    return event.preventDefault();
  }
  if (isTyping(event)) return;
  const key = nameOf(event);
  if (target.matches("button, a, summary") && key === "Enter") return;
  if (key !== "z" && !controlFor(key)) return;
  event.preventDefault();
  if (repeat && (isBusy() || !controlFor(key)?.matches("a, [data-zoom]"))) return;
  if (isBusy()) keysAhead.push(key);
  else press(key);
});

// A control that was clicked must not keep the focus, or Enter would operate it again.
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("main :is(a, button):not([data-opens])")?.blur();
});

addEventListener("shown", () => {
  const field = document.querySelector("[data-focus]");
  if (field && !document.querySelector("dialog[open], :is(input, textarea):focus")) {
    field.focus({ preventScroll: true });
    if (textAhead) fill(field, textAhead);
    else field.select();
  }
  textAhead = null;
  while (keysAhead.length && !isBusy()) press(keysAhead.shift());
});
