// A tap that leaves the page aborts the database's write, so events first go where writing is instant.

import { scope } from "./storage.js";

/** @typedef {import("./events.js").ReadingEvent} ReadingEvent */

const PREFIX = `${scope}unfiled/`;
// Another site of the same origin may fill the first. The second has its own quota, and lasts as long as the tab.
const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);

/** @param {ReadingEvent[]} events */
export function setAside(events) {
  if (!events[0]) return;
  for (const area of AREAS) {
    try {
      window[area].setItem(PREFIX + events[0].id, JSON.stringify(events));
      return;
    } catch {
      // Full or blocked. The journal reports it if the database fails too.
    }
  }
}

/** @returns {{events: ReadingEvent[], discard: () => void}[]} what this page or an earlier one set aside */
export function batchesSetAside() {
  return AREAS.flatMap((area) => {
    try {
      const storage = window[area];
      const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
      return keys.map((key) => ({
        events: JSON.parse(storage.getItem(key) ?? "[]"),
        discard: () => storage.removeItem(key),
      }));
    } catch {
      return [];
    }
  });
}
