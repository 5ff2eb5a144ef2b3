// An article that is opened from a search shows the place that the snippet came from.

import { find } from "../dom.js";
import { locate } from "../highlights/anchor.js";
import { bareText, paint, squeeze } from "../highlights/text.js";
import { scope } from "../state/storage.js";

// Not in the address, which stays the article's own for sharing and for the offline store.
const KEY = `${scope}found`;

/** @param {string} article its id @param {import("./snippet.js").Piece[]} snippet */
export function noteFound(article, snippet) {
  const lengths = snippet.map(({ text, marked }) => (marked ? text.length : 0));
  const longest = lengths.indexOf(Math.max(...lengths));
  if (!lengths[longest]) return;
  const bare = (/** @type {number} */ index) => squeeze(snippet[index]?.text ?? "");
  const quoted = { prefix: bare(longest - 1), quote: bare(longest), suffix: bare(longest + 1) };
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ article, quoted }));
  } catch {
    // Storage is blocked: the article opens at its top.
  }
}

/** @param {string} article its id @param {HTMLElement} body */
export function showFound(article, body) {
  const found = takeFound();
  const span = found?.article === article && locate(bareText(body), found.quoted);
  if (!span) return;
  paint(body, span, { "data-found": true });
  find("mark[data-found]", body)?.scrollIntoView({ block: "center" });
}

/** @returns {{article: string, quoted: import("../highlights/anchor.js").Quoted} | null} */
function takeFound() {
  try {
    const found = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return found;
  } catch {
    return null;
  }
}
