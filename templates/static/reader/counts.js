// Unread counts, and marking a whole list read.

import { loadCatalog } from "../catalog.js";
import { element, find, findAll, siteUrl } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf, subscribe, undo } from "../state/store.js";
import { touched } from "./actions.js";
import { inScope, scopeOfPage } from "./scope.js";
import { toast } from "./toast.js";

/** @typedef {import("../catalog.js").Summary} Summary */

const MOST_IN_A_TAB = 999;

export async function setUpCounts() {
  // Offline without the catalog, the page is still good without counts.
  const catalog = await loadCatalog().catch(() => null);
  if (!catalog) {
    return;
  }
  const painters = [tabBadge(), listTools(), ...findAll("[data-unread]").map(lineBadge)];
  const paint = () => {
    const unread = catalog.filter((summary) => !stateOf(summary).read);
    for (const painter of painters) {
      painter(unread);
    }
  };
  paint();
  subscribe(paint);
}

function tabBadge() {
  const badge = element("span", { class: "badge", "data-unread-total": true });
  find(".tabs .icon-unread")?.append(badge);
  return (/** @type {Summary[]} */ { length }) => {
    badge.textContent = length > MOST_IN_A_TAB ? `${MOST_IN_A_TAB}+` : String(length || "");
  };
}

/** @param {HTMLElement} badge */
function lineBadge(badge) {
  const scope = JSON.parse(badge.dataset.unread ?? "{}");
  return (/** @type {Summary[]} */ unread) => {
    const count = unread.filter((summary) => inScope(summary, scope)).length;
    badge.textContent = String(count || "");
    badge.title = t("{count} unread", { count });
  };
}

function listTools() {
  const { view, ...filters } = scopeOfPage();
  /** @type {string[]} */
  let ids = [];
  const href = siteUrl(`unread/?${new URLSearchParams(filters)}`).replace(/\?$/, "");
  const count = view ? element("span", { class: "muted" }) : element("a", { href });
  const attributes = { type: "button", "data-action": "read-all", onclick: () => markAllRead(ids) };
  const button = element("button", attributes, t("Mark all read"));
  find("[data-list-tools]")?.append(count, button);
  return (/** @type {Summary[]} */ unread) => {
    ids = unread.filter((summary) => inScope(summary, { ...filters, view })).map(({ id }) => id);
    count.textContent = t("{count} unread", { count: ids.length });
    count.hidden = ids.length === 0;
    button.hidden = ids.length === 0;
  };
}

/** @param {string[]} ids */
function markAllRead(ids) {
  touched.clear();
  const event = record("read-all", { articles: ids });
  toast(t("{count} marked read", { count: ids.length }), {
    name: "undo",
    label: t("Undo"),
    act: () => undo(event),
  });
}
