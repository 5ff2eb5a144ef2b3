// The articles that have been in the queue: those of the build, and those put there since.

import { loadCatalog, withDetails } from "../catalog.js";
import { siteUrl } from "../dom.js";
import { articlesWith, historyOf, stateOf } from "../state/store.js";
import { scored } from "./priority.js";

/** @typedef {import("./priority.js").Listed} Listed */

/** @type {Promise<Listed[]> | undefined} */
let built;

/** @param {number} now @returns {Promise<import("./priority.js").Ranked[]>} */
export async function scoredLinks(now) {
  built ??= fetch(siteUrl("queue/links.json"), { cache: "no-cache" }).then((response) => response.json());
  const listed = await built;
  return [...listed, ...(await savedSince(listed))].flatMap((link) => {
    const state = stateOf(link);
    return state.status ? [scored(link, state, historyOf(link), now)] : [];
  });
}

/** @param {Listed[]} listed @returns {Promise<Listed[]>} */
async function savedSince(listed) {
  const ids = new Set([...articlesWith("save"), ...articlesWith("status")]);
  for (const { id } of listed) ids.delete(id);
  if (ids.size === 0) return [];
  const catalog = await loadCatalog().catch(() => []);
  const summaries = await withDetails(catalog.filter(({ id }) => ids.has(id)));
  const weights = new Map(listed.map(({ site, weight }) => [site, weight]));
  return summaries.map(({ id, title, lang, url, minutes, tags, categories }) => {
    const site = siteOf(url);
    const topic = tags[0] ?? categories[0] ?? "";
    return {
      id,
      title,
      lang,
      url: url ?? null,
      minutes,
      saved: null,
      site,
      weight: weights.get(site) ?? 1,
      topic,
    };
  });
}

/** @param {string | undefined} url */
export function siteOf(url) {
  try {
    return new URL(url ?? "").hostname.replace(/^www\./, "");
  } catch {
    return "";
  }
}
