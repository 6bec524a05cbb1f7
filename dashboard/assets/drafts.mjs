// Keeps what was typed and not yet sent, and the dialog that it was typed in, when a page is drawn
// again. A field's data-draft holds the value that it was shown with, so a new value ends its draft.

import { recall, remember } from "./memory.mjs";
import { isBusy } from "./navigation.mjs";

const KEPT = "[data-draft]:not([type=password])";

// Only the console's drafts outlive a reload: elsewhere people reload to see what is stored.
const drafts = new Map(recall("drafts", []));
addEventListener("pagehide", () =>
  remember("drafts", [...drafts].filter(([key]) => key.startsWith("/sql\n"))),
);

let opened = null; // the name of the open dialog, and the path of its page

// The page's own path: the address changes before the page does.
const keyOf = (field) =>
  [field.closest(".page").dataset.path, field.closest("dialog")?.dataset.name, field.dataset.draft].join("\n");

// React notices a new value only if it is set through the prototype, and announced.
export function fill(field, text) {
  Object.getOwnPropertyDescriptor(field.constructor.prototype, "value").set.call(field, text);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Returns a function to call once the form has been accepted.
export function sending(form) {
  const keys = [...(form?.querySelectorAll("[data-draft]") ?? [])].map(keyOf);
  return () => keys.forEach((key) => drafts.delete(key));
}

export function openDialog(name) {
  const dialog = document.querySelector(`dialog[data-name="${CSS.escape(name)}"]`);
  opened = dialog && { name, path: location.pathname };
  if (!dialog || dialog.open) return;
  dialog.showModal();
  dialog.querySelector("form .mantine-TextInput-input, input:not(form *)")?.focus();
}

export function closeDialog() {
  opened = null;
  document.querySelector("dialog[open]")?.close();
}

document.addEventListener("cancel", ({ target }) => target.matches("dialog") && closeDialog(), true);

// Before React hears of it and changes the field, which would bring the older draft back.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches(KEPT)) drafts.set(keyOf(target), target.value);
  },
  true,
);

// A field holds its draft or else, once its page stands, the server's value.
function restore() {
  for (const field of document.querySelectorAll(KEPT)) {
    const text = drafts.get(keyOf(field)) ?? (isBusy() ? undefined : field.dataset.shown);
    if (text !== undefined && text !== field.value) fill(field, text);
  }
}

// React may draw a field, or give it the server's value, at any time after its page is shown.
const changes = { subtree: true, childList: true, attributeFilter: ["value", "data-draft"] };
new MutationObserver(restore).observe(document.body, changes);

addEventListener("shown", () => {
  restore();
  if (opened?.path === location.pathname) openDialog(opened.name);
  else opened = null;
});
