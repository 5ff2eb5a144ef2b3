// Hits as rows of the list, and the line that counts them.

import { element, find } from "../dom.js";
import { renderEntry } from "../entry.js";
import { t } from "../i18n.js";
import { noteFound } from "./found.js";

/** @param {import("./worker.js").Hit} hit */
export function renderHit({ entry, title, snippet, partial }) {
  const row = renderEntry(entry, toNodes(snippet));
  row.dataset.result = entry.id;
  find(".entry-title a", row)?.addEventListener("click", () => noteFound(entry.id, snippet));
  if (entry.title) {
    find(".entry-title a", row)?.replaceChildren(...toNodes(title));
  }
  if (partial) {
    row.dataset.partial = "";
    const label = element("span", { class: "search-partial" }, t("Partial match"));
    find(".entry-meta", row)?.append(element("span", {}, label));
  }
  return row;
}

/** @param {import("./worker.js").Answer} answer */
export function describe({ full, partial }) {
  const found = full === 1 ? t("1 article") : t("{count} articles", { count: full });
  if (partial === 0) {
    return full > 0 ? found : t("Nothing found.");
  }
  const values = { found: full > 0 ? found : t("No article holds it all"), count: partial };
  return t("{found}, and {count} with part of the query", values);
}

/** @param {import("./snippet.js").Piece[]} pieces */
function toNodes(pieces) {
  return pieces
    .filter(({ text }) => text)
    .map(({ text, marked }) => (marked ? element("mark", {}, text) : new Text(text)));
}
