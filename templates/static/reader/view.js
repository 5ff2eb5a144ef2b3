// The unread and starred lists, which only the browser can make.

import { loadCatalog, withDetails } from "../catalog.js";
import { element, find } from "../dom.js";
import { renderEntry } from "../entry.js";
import { t } from "../i18n.js";
import { subscribe } from "../state/store.js";
import { touched } from "./actions.js";
import { paintRows } from "./rows.js";
import { inScope, scopeOfPage } from "./scope.js";

/** @typedef {import("../catalog.js").Summary} Summary */

const PAGE_SIZE = 40;

/** @param {HTMLElement} holder */
export async function setUpView(holder) {
  const catalog = await loadCatalog().catch(() => null);
  if (!catalog) {
    holder.append(
      element("p", { class: "empty" }, t("The list could not be loaded. Try again when online.")),
    );
    return;
  }
  const scope = scopeOfPage();
  nameFilter(scope, catalog);
  /** @type {{limit: number, top: number}} */
  const place = { limit: PAGE_SIZE, top: 0, ...history.state };
  /** @type {string | undefined} */
  let shown;

  const paint = async () => {
    const members = catalog.filter((summary) => touched.has(summary.id) || inScope(summary, scope));
    const groups = fold(members);
    const visible = groups.slice(0, place.limit);
    const signature = [groups.length > place.limit, ...visible.flat().map(({ id }) => id)].join();
    if (signature === shown) {
      return;
    }
    shown = signature;
    const rows = await Promise.all(visible.map(renderGroup));
    if (signature === shown) {
      const list = rows.length ? element("ol", { class: "entries" }, rows) : emptyNote(scope.view);
      holder.replaceChildren(list, groups.length > place.limit ? more : "");
      paintRows();
    }
  };
  const showMore = async () => {
    const first = place.limit;
    place.limit += PAGE_SIZE;
    await paint();
    find(`:scope > ol > :nth-child(${first + 1}) a`, holder)?.focus({ preventScroll: true });
  };
  const button = element(
    "button",
    { type: "button", "data-action": "more", onclick: showMore },
    t("Show more"),
  );
  const more = element("p", { class: "pager" }, button);

  await paint();
  subscribe(paint);
  // The browser cannot restore the place itself: the rows come after it has tried.
  scrollTo(0, place.top);
  holder.addEventListener("click", () => history.replaceState({ ...place, top: scrollY }, ""));
}

/**
 * @param {Summary[]} members
 * @returns {Summary[][]} each article, followed by its near-duplicates
 */
function fold(members) {
  const groups = new Map(members.map((summary) => [summary.id, [summary]]));
  for (const summary of members) {
    const first = groups.get(summary.similarTo);
    if (first) {
      first.push(summary);
      groups.delete(summary.id);
    }
  }
  return [...groups.values()];
}

/** @param {Summary[]} group */
async function renderGroup(group) {
  const [first, ...others] = await withDetails(group);
  const row = renderEntry(first);
  if (others.length) {
    const label = element("summary", {}, t("{count} similar", { count: others.length }));
    const rows = others.map((other) => renderEntry({ ...other, excerpt: "" }));
    row.append(element("details", { class: "folded" }, label, element("ol", { class: "entries" }, rows)));
  }
  return row;
}

/** @param {string | undefined} view */
function emptyNote(view) {
  const text = view === "unread" ? t("You have read everything.") : t("Star an article to keep it here.");
  return element("p", { class: "empty" }, text);
}

/**
 * @param {import("./scope.js").Scope} scope
 * @param {Summary[]} catalog
 */
function nameFilter({ source, category, tag, month }, catalog) {
  const sourceName = source && (catalog.find(({ sourceKeys }) => sourceKeys[0] === source)?.source ?? source);
  for (const name of [sourceName, category, tag && `#${tag}`, month].filter(Boolean)) {
    find("[data-list] h1")?.append(" · ", element("bdi", {}, name));
  }
}
