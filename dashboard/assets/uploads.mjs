// Sends files that were chosen or dropped.

import { isReadOnly, post } from "./actions.mjs";
import { sending } from "./drafts.mjs";
import { isBusy } from "./navigation.mjs";
import { toast } from "./toasts.mjs";

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });

function upload(action, files, form) {
  if (!files.length || form?.reportValidity() === false) return;
  const fields = [...new FormData(form ?? undefined), ...[...files].map((file) => ["files", file])];
  if (isBusy()) addEventListener("shown", () => upload(action, files, form), { once: true });
  else post(action, fields, sending(form));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-upload]");
  if (!button || button.form?.reportValidity() === false) return;
  picker.value = "";
  picker.onchange = () => upload(button.dataset.upload, [...picker.files], button.form);
  picker.click();
});

// Dropped files go where the open dialog's or the page's upload button would send them. On any
// other page they are added as documents.
function dropTarget() {
  const button =
    document.querySelector("dialog[open] [data-upload]") ??
    document.querySelector("header [data-upload]:not(dialog *)");
  if (button) return { action: button.dataset.upload, form: button.form, verb: button.title };
  const collection = new URLSearchParams(location.search).get("collection") ?? "";
  return { action: `/actions/ingest?${new URLSearchParams({ collection })}`, verb: "Add files" };
}

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const { action, form, verb } = dropTarget();
    if (kind === "dragover" && !isReadOnly()) document.body.dataset.dropping = `Drop here: ${verb}`;
    else delete document.body.dataset.dropping;
    if (kind !== "drop") return;
    if (isReadOnly()) {
      toast("This link is read-only, so it cannot add files.", { isProblem: true });
    } else if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      toast("Drop the files, and not their folder.", { isProblem: true });
    } else {
      upload(action, [...event.dataTransfer.files], form);
    }
  });
}
