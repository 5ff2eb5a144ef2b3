// Unread counts, and marking a whole list read.

import { loadCatalog, loadSources } from "../catalog.js";
import { element, find, findAll, siteUrl } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf, subscribe, undo } from "../state/store.js";
import { touched } from "./actions.js";
import { inScope, scopeOfPage } from "./scope.js";
import { showSources } from "./sidebar.js";
import { toast } from "./toast.js";

/** @typedef {import("../catalog.js").Summary} Summary */

const MOST_IN_A_TAB = 999;

export async function setUpCounts() {
  // Offline without the catalog, the page is still good without counts.
  const catalog = await loadCatalog().catch(() => null);
  if (!catalog) {
    return;
  }
  const findUnread = () => catalog.filter((summary) => !stateOf(summary).read);
  const unreadAtFirst = findUnread();
  const keys = new Set(unreadAtFirst.flatMap((summary) => summary.sourceKeys));
  showSources((await loadSources()).filter(({ key }) => keys.has(key)));

  const painters = [tabBadge(), listTools(), paintLines];
  const paint = (/** @type {Summary[]} */ unread) => {
    for (const painter of painters) {
      painter(unread);
    }
  };
  paint(unreadAtFirst);
  subscribe(() => paint(findUnread()));
}

function tabBadge() {
  const badge = element("span", { class: "badge", "data-unread-total": true });
  find(".tabs .icon-unread")?.append(badge);
  return (/** @type {Summary[]} */ { length }) => {
    badge.textContent = length > MOST_IN_A_TAB ? `${MOST_IN_A_TAB}+` : String(length || "");
  };
}

/**
 * Articles of the same sources and categories count together, or each line would go through them all.
 * @param {Summary[]} unread
 */
function paintLines(unread) {
  /** @type {Map<string, {sample: Summary, size: number}>} */
  const groups = new Map();
  for (const sample of unread) {
    const name = `${sample.sourceKeys} ${sample.categories}`;
    groups.set(name, { sample, size: (groups.get(name)?.size ?? 0) + 1 });
  }
  for (const badge of findAll("[data-unread]")) {
    const scope = JSON.parse(badge.dataset.unread ?? "{}");
    const members = [...groups.values()].filter(({ sample }) => inScope(sample, scope));
    const count = members.reduce((sum, { size }) => sum + size, 0);
    badge.textContent = String(count || "");
    badge.title = t("{count} unread", { count });
  }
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
