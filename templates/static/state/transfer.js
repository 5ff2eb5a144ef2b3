// Events as a file, for `feedkeep import` or for another device.

import { element } from "../dom.js";
import { parseLog, toLines } from "./events.js";
import { byRank, distinct } from "./fold.js";
import { addEvents, allEvents, ownEvents, unsyncedEvents } from "./journal.js";
import { recall, remember } from "./storage.js";

export const MAX_FILE_MEGABYTES = 64;

/** Own events that are neither in the archive nor in a downloaded file. */
export function unexportedEvents() {
  return unsyncedEvents(ownEvents().slice(recall("exported") ?? 0));
}

export function downloadEvents() {
  const events = [...distinct(allEvents()).values()].sort(byRank);
  const address = URL.createObjectURL(new Blob([toLines(events)], { type: "application/octet-stream" }));
  const day = new Date().toJSON().slice(0, 10);
  element("a", { href: address, download: `feedkeep-reading-${day}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  remember("exported", ownEvents().length);
}

/** @param {File} file @returns {Promise<{found: number, added: number, damaged: number[]}>} */
export async function loadEvents(file) {
  const { events, damaged } = parseLog(await textOf(file));
  const known = new Set(allEvents().map((event) => event.id));
  const added = [...distinct(events).values()].filter((event) => !known.has(event.id));
  // These are in a file already, so they need not count as waiting for one.
  if (unexportedEvents().length === 0) remember("exported", ownEvents().length + added.length);
  await addEvents(added);
  return { found: events.length, added: added.length, damaged };
}

/** Unlike `file.text()`, this follows the byte order mark of an editor that saved it as UTF-16.
 * @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
