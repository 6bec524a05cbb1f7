// Posts what buttons, forms and dropped files ask for, and carries out the outcome.

import { address, go, isBusy, setBusy, show, withParameters } from "./navigation.mjs";
import { toast } from "./toasts.mjs";

const undoable = [];
const startedAt = new Map(); // this tab's tasks, each with the address at which it began
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
let running = [];

// Takes fields to an address or an action. Resolves to whether that went well.
export async function follow(to, fields = []) {
  if (to.startsWith("/actions/")) return post(to, fields);
  go(withParameters(to, fields));
  return true;
}

export function undo() {
  if (undoable.length) post(undoable.pop(), [], true);
  else toast("There is nothing to undo.");
}

export function taskNews(news) {
  const mine = news.ended.filter(({ number }) => startedAt.has(number));
  for (const { number, outcome } of mine) {
    report(outcome);
    if (outcome.go && startedAt.get(number) === address()) go(outcome.go);
    startedAt.delete(number);
  }
  if (mine.length || running.some((number) => !news.running.includes(number))) {
    const isTyping = document.querySelector("dialog[open], input:focus, textarea:focus");
    if (!isTyping && !isBusy()) show();
    recount();
  }
  running = news.running;
}

async function post(action, fields = [], isUndo = false) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value ?? "");
  const endNotice = body.has("files") ? toast("Uploading…", { stays: true }) : null;
  setBusy(true);
  const response = await fetch(action, { method: "POST", body }).catch(() => null);
  endNotice?.();
  if (!response?.ok) return false;
  const outcome = await response.json();
  if (outcome.is_problem) {
    toast(outcome.message, { isProblem: true });
    setBusy(false);
    return false;
  }
  document.querySelector("dialog[open]")?.close();
  document.activeElement.blur();
  if (outcome.task) startedAt.set(outcome.task, address());
  // What cannot be undone may rest on what came before, as a field does on its template.
  if (!isUndo && !outcome.undo && !outcome.task) undoable.length = 0;
  report(isUndo ? { ...outcome, undo: null } : outcome);
  go(outcome.go ?? address());
  addEventListener("shown", recount, { once: true }); // the page goes first
  return true;
}

function report({ message, undo: wayBack, is_problem: isProblem }) {
  if (wayBack) undoable.push(wayBack);
  if (message) toast(message, { isProblem, stays: isProblem, onUndo: wayBack && undo });
}

// Has the tasks and the count beside Review fetched again.
function recount() {
  dash_clientside.set_props("changed", { data: Date.now() });
}

function upload(action, files, form) {
  if (!files.length || form?.reportValidity() === false) return;
  post(action, [...new FormData(form ?? undefined), ...[...files].map((file) => ["files", file])]);
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button");
  const { action, opens, closes, upload: destination } = control?.dataset ?? {};
  if (action) post(action);
  if (closes !== undefined) control.closest("dialog").close();
  if (opens) {
    const dialog = document.querySelector(`dialog[data-name="${opens}"]`);
    dialog.showModal();
    dialog.querySelector("form .mantine-TextInput-input, input:not(form *)")?.focus();
  }
  if (destination && (control.form?.reportValidity() ?? true)) {
    picker.value = "";
    picker.onchange = () => upload(destination, picker.files, control.form);
    picker.click();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.to) follow(form.dataset.to, [...new FormData(form)]);
  if (form.matches(".search")) document.activeElement.blur();
});

// Dropped files go where the open dialog's or else the page's upload button would send them.
const dropButton = () =>
  (document.querySelector("dialog[open]") ?? document).querySelector(
    "#shell:not(.read-only) :is(dialog[open], header) [data-upload]",
  );

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const button = dropButton();
    document.body.classList.toggle("dropping", kind === "dragover" && button !== null);
    if (kind !== "drop" || !button) return;
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      toast("Drop the files, and not their folder.", { isProblem: true });
    } else {
      upload(button.dataset.upload, event.dataTransfer.files, button.form);
    }
  });
}

// Dash says nothing when a request of its own fails, so all requests are watched here.
const REFUSALS = { 403: "This token may not do that.", 413: "Add fewer or smaller files at a time." };
const plainFetch = window.fetch;
window.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(() => null);
  if (response?.status === 401) location.reload();
  if (!response?.ok) {
    const message = REFUSALS[response?.status] ?? "The dashboard or its database does not answer.";
    toast(message, { isProblem: true });
    setBusy(false);
  }
  return response ?? Response.error();
};
