// The dialog in which a note is written.

import { element } from "../dom.js";
import { t } from "../i18n.js";

/**
 * @param {{quote: string, note: string}} annotation
 * @param {{onSave: (note: string) => void, onRemove?: () => void}} actions
 */
export function editNote({ quote, note }, { onSave, onRemove }) {
  const field = element("textarea", { rows: 5, dir: "auto", "aria-label": t("Note"), autofocus: true });
  field.value = note;
  field.placeholder = t("Note");

  /** @param {() => void} [action] */
  function finish(action) {
    removeEventListener("pagehide", save);
    document.removeEventListener("visibilitychange", saveOnPhone);
    dialog.close();
    dialog.remove();
    action?.();
  }

  function save() {
    finish(() => onSave(field.value.trim()));
  }

  // A phone may discard a page in the background, and tell it nothing.
  function saveOnPhone() {
    if (document.hidden && field.value !== note && matchMedia("(pointer: coarse)").matches) save();
  }

  /** @param {string} label @param {() => void} onclick @param {string} [style] */
  const button = (label, onclick, style) =>
    element("button", { type: "button", class: style, onclick }, label);
  const dialog = element(
    "dialog",
    { class: "highlight-editor", "aria-label": t("Note") },
    quote && element("blockquote", { dir: "auto" }, quote),
    field,
    element(
      "div",
      { class: "highlight-buttons" },
      onRemove && button(t("Remove"), () => finish(onRemove), "highlight-remove"),
      button(t("Cancel"), () => finish()),
      button(t("Save"), save, "primary"),
    ),
  );
  // Only Cancel throws away what was typed: not Escape, the back gesture or a closed tab.
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", saveOnPhone);
  dialog.addEventListener("cancel", save);
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
  });
  document.body.append(dialog);
  dialog.showModal();
}
