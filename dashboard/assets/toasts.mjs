// Short messages at the foot of the window. A newer one replaces those that need not stay.

const MILLISECONDS = 7000;

// Returns a function that removes it.
export function toast(message, { isProblem = false, stays = false, onUndo = null } = {}) {
  const shelf = document.getElementById("toasts");
  const element = make("div", { className: "toast", role: isProblem ? "alert" : "status" });
  const remove = () => element.remove();
  element.append(make("span", { textContent: message }));
  if (onUndo) element.append(make("button", { textContent: "Undo", onclick: onUndo }));
  element.append(make("button", { textContent: "×", ariaLabel: "Dismiss", onclick: remove }));
  element.classList.toggle("stays", stays);
  if (!stays) setTimeout(remove, MILLISECONDS);
  for (const older of shelf.querySelectorAll(".toast:not(.stays)")) older.remove();
  shelf.append(element);
  if (shelf.matches(":popover-open")) shelf.hidePopover(); // to come out above an open dialog
  shelf.showPopover();
  return remove;
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
