// Shows the page for an address without reloading, and knows when one is on its way.

const root = document.documentElement;
const lastAt = new Map(); // by path, so that a list comes back with its filters
let listed = []; // the addresses of the documents that were last listed

export const address = () => location.pathname + location.search;
export const isBusy = () => root.classList.contains("busy");
export const setBusy = (busy) => root.classList.toggle("busy", busy);

export function withParameters(base, pairs) {
  const url = new URL(base, location.href);
  for (const [name, value] of pairs) {
    if (value) url.searchParams.set(name, value);
  }
  return url.pathname + url.search;
}

export function go(target) {
  const before = new URL(location.href);
  if (target !== address()) history.pushState(null, "", target);
  const offsetOf = (url) => new URLSearchParams(url.search).get("offset");
  show({ isNew: before.pathname !== location.pathname || offsetOf(before) !== offsetOf(location) });
}

export function show(options = {}) {
  setBusy(true);
  dash_clientside.set_props("address", { data: { address: address(), at: Date.now(), ...options } });
}

export function shown({ title, isNew, movedTo }) {
  if (movedTo) {
    history.replaceState(null, "", movedTo);
    return show({ isNew });
  }
  lastAt.set(location.pathname, address());
  document.title = `${title} · docdb`;
  const section = location.pathname.split("/")[1] || "overview";
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.dataset.section === section ? "page" : null;
  }
  requestAnimationFrame(() => {
    if (isNew) scrollTo(0, 0);
    for (const chosen of document.querySelectorAll(".scrolls .chosen")) {
      chosen.scrollIntoView({ block: "nearest", inline: "nearest", container: "nearest" });
    }
    linkSiblings();
    setBusy(false);
    dispatchEvent(new Event("shown"));
  });
}

// Lets the viewer go on to the documents beside its own in the list.
function linkSiblings() {
  if (location.pathname === "/documents") {
    listed = [...document.querySelectorAll("main a[href^='/documents/']")].map((a) => new URL(a.href));
  }
  const place = listed.findIndex(({ pathname }) => pathname === location.pathname);
  for (const button of document.querySelectorAll("[data-sibling]")) {
    const sibling = place >= 0 && listed[place + Number(button.dataset.sibling)];
    button.disabled = !sibling;
    button.onclick = () => go(sibling.pathname + sibling.search);
  }
}

addEventListener("popstate", () => show());

document.addEventListener("click", (event) => {
  const list = event.target.closest("[data-returns]")?.dataset.returns;
  if (list) return go(lastAt.get(list) ?? list);
  const link = event.target.closest("a[href^='/']:not([href^='/downloads/'])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
