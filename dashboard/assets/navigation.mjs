// Shows the page for an address without reloading, and knows when one is on its way.

import { recall, remember } from "./memory.mjs";

const root = document.documentElement;

export const address = () => location.pathname + location.search;
export const isBusy = () => root.classList.contains("busy");
export const setBusy = (busy) => root.classList.toggle("busy", busy);

// The server's word on a link that was opened in a browser that may edit: see Guard._admit.
if (["#read", "#edit"].includes(location.hash)) {
  remember("isReadOnly", location.hash === "#read");
  history.replaceState(null, "", address());
}
history.scrollRestoration = "manual"; // the browser would scroll before the page is there

export function withParameters(base, pairs) {
  const url = new URL(base, location.href);
  for (const [name, value] of pairs) {
    if (value) url.searchParams.set(name, value);
  }
  return url.pathname + url.search;
}

// Another path or screenful starts at the top, unless `top` says where.
export function go(target, top) {
  const before = new URL(location.href);
  notePlace();
  if (target !== address()) history.pushState(null, "", target);
  const offsetOf = (url) => new URLSearchParams(url.search).get("offset");
  const isNew = before.pathname !== location.pathname || offsetOf(before) !== offsetOf(location);
  show(top ?? (isNew ? 0 : null));
}

export const request = (top = null) => ({
  address: address(),
  top,
  at: Date.now(),
  isReadOnly: recall("isReadOnly", false),
});

function show(top) {
  setBusy(true);
  dash_clientside.set_props("address", { data: request(top) });
}

// Draws the page again for news that nobody asked for, once no key or click can be upset by it.
export function refresh() {
  const isInUse = document.querySelector("dialog[open], main :is(input, textarea):focus");
  root.classList.add("refreshing");
  if (isInUse || isBusy()) setTimeout(() => root.matches(".refreshing") && refresh(), 300);
  else dash_clientside.set_props("address", { data: { ...request(), isRefresh: true } });
}

export function shown({ address: asked, title, top, movedTo, fullAddress, isRefresh }) {
  if (asked !== address() || (isRefresh && isBusy())) return; // a newer one is on its way
  history.replaceState(history.state, "", movedTo ?? fullAddress);
  if (movedTo) return show(top);
  document.title = `${title} · docdb`;
  const section = location.pathname.split("/")[1].replace("tables", "documents") || "overview";
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.dataset.section === section ? "page" : null;
  }
  requestAnimationFrame(() => {
    if (top !== null) scrollTo(0, top);
    for (const chosen of document.querySelectorAll(".scrolls .chosen")) {
      chosen.scrollIntoView({ block: "nearest", inline: "nearest", container: "nearest" });
    }
    linkSiblings();
    root.classList.remove("busy", "refreshing");
    dispatchEvent(new Event("shown"));
  });
}

// For Back, a reload, and the button that returns to a list as it was left.
function notePlace() {
  history.replaceState({ top: scrollY }, "");
  remember(`place ${location.pathname}`, [address(), scrollY]);
}

// Lets the viewer go on to the documents beside its own in the list.
function linkSiblings() {
  if (location.pathname === "/documents") {
    const links = document.querySelectorAll("main a[href^='/documents/']");
    remember("listed", [...links].map((link) => link.getAttribute("href")));
  }
  const listed = recall("listed", []);
  const place = listed.findIndex((each) => each.split("?")[0] === location.pathname);
  for (const button of document.querySelectorAll("[data-sibling]")) {
    const sibling = place >= 0 && listed[place + Number(button.dataset.sibling)];
    button.disabled = !sibling;
    button.onclick = () => go(sibling);
  }
}

addEventListener("popstate", ({ state }) => show(state?.top ?? 0));
addEventListener("scrollend", () => isBusy() || notePlace());

document.addEventListener("click", (event) => {
  const list = event.target.closest("[data-returns]")?.dataset.returns;
  if (list) return go(...recall(`place ${list}`, [list]));
  const link = event.target.closest("a[href^='/']:not([href^='/downloads/'])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.closest("aside")) link.blur(); // or Enter would follow it again, and not confirm
  go(link.getAttribute("href"));
});
