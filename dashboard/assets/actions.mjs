// Posts what buttons and forms ask for, and carries out the outcome.

import { closeDialog, openDialog, sending } from "./drafts.mjs";
import { recall, remember } from "./memory.mjs";
import { address, go, isBusy, refresh, setBusy, withParameters } from "./navigation.mjs";
import { toast } from "./toasts.mjs";

const MOST_UNDOS = 200; // for the key; a history has them all
const REFUSALS = {
  403: "This token may not do that.",
  413: "Add fewer or smaller files at a time.",
};
const onSuccess = new Map(); // by task: what was typed for it is kept until it has gone well
let running = [];

export const isReadOnly = () => document.querySelector("#shell.read-only") !== null;

// Takes fields to an address or an action. Resolves to whether that went well.
export async function follow(to, fields = [], onAccepted = () => {}) {
  if (to.startsWith("/actions/")) return post(to, fields, onAccepted);
  onAccepted();
  go(withParameters(to, fields));
  return true;
}

// This tab's last change. It stays the last until the server has undone it.
export function undo() {
  const last = recall("undoable", []).at(-1);
  if (!last || isReadOnly()) return toast("There is nothing to undo here. History lists all changes.");
  const forget = () => remember("undoable", recall("undoable", []).slice(0, -1));
  post("/actions/undo", Object.entries(last), forget);
}

// `ended` has the outcomes of this tab's tasks. Anyone's task may have changed the page.
export function taskNews(news) {
  const startedAt = recall("started", {});
  const mine = Object.entries(news.ended).filter(([task]) => task in startedAt);
  for (const [task, outcome] of mine) {
    report(outcome);
    if (!outcome.is_problem) onSuccess.get(task)?.();
    if (outcome.go && startedAt[task] === address()) go(outcome.go);
    delete startedAt[task];
  }
  remember("started", startedAt);
  if (mine.length || running.some((task) => !news.running.includes(task))) {
    refresh();
    recount();
  }
  running = news.running;
}

// While an answer or its page is on the way, the controls on the screen are stale, and do nothing.
export async function post(action, fields = [], onAccepted = () => {}) {
  if (isBusy()) return false;
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value ?? "");
  const endNotice = body.has("files") ? toast("Uploading…", { stays: true }) : null;
  const from = address();
  setBusy(true);
  const response = await fetch(action, { method: "POST", body }).catch(() => null);
  endNotice?.();
  if (!response?.ok) return false;
  const outcome = await response.json();
  report(outcome);
  if (outcome.is_problem) {
    if (!document.querySelector("dialog[open] :is(input, select)")) closeDialog(); // nothing to mend
    go(address()); // what was shown may be the cause
    return false;
  }
  if (outcome.task) onSuccess.set(String(outcome.task), onAccepted);
  else onAccepted();
  closeDialog();
  document.activeElement.blur();
  if (outcome.changes) {
    const last = { changes: outcome.changes, then: outcome.go ?? from };
    remember("undoable", [...recall("undoable", []), last].slice(-MOST_UNDOS));
  }
  go((from === address() && outcome.go) || address());
  const afterwards = () => {
    if (outcome.task) remember("started", { ...recall("started", {}), [outcome.task]: address() });
    if (outcome.is_updating) running.push("updates");
    recount();
  };
  addEventListener("shown", afterwards, { once: true }); // the page goes first
  return true;
}

function report({ message, changes, stays, is_problem: isProblem }) {
  if (message) toast(message, { isProblem, stays, onUndo: changes && undo });
}

// Has the tasks and the count beside Review fetched again.
export function recount() {
  const awaited = Object.keys(recall("started", {})).map(Number);
  dash_clientside.set_props("changed", { data: { awaited, at: Date.now() } });
}

// The second click of a double click would meet the next page's button, and so is dropped.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("[data-action], [data-submits], .toast")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const { action, opens, closes } = target.closest("button")?.dataset ?? {};
  if (action) post(action);
  if (opens) openDialog(opens);
  if (closes !== undefined) closeDialog();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { to, also } = form.dataset;
  event.preventDefault();
  const fields = [...new FormData(form)];
  if (also) fields.push(...new FormData(document.querySelector(`main form.${also}`)));
  if (to) follow(to, fields, sending(form));
  if (form.matches(".search")) document.activeElement.blur();
});

// Dash says nothing when a request of its own fails, so all requests are watched here.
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
