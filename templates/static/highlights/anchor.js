// Finds a quote in a text that may have changed since. Both are given without white space.

/**
 * @typedef {{start: number, end: number}} Span
 * @typedef {{quote: string, prefix: string, suffix: string}} Quoted
 */

// A shorter quote could be anywhere, so it needs its context or to be the only one.
const TELLING_LENGTH = 20;
const TELLING_CONTEXT = 4;
// Below this, a quote with a few letters changed is just another word.
const SHORTEST_INEXACT = 12;
const MOST_CHANGE = 0.3;
const LONGEST_COMPARED = 600;
const SEEDS = 12;

/** @param {string} text @param {Quoted} quoted @returns {Span | null} */
export function locate(text, quoted) {
  if (quoted.quote === "") return null;
  return exactly(text, quoted) ?? byItsEnds(text, quoted) ?? roughly(text, quoted.quote);
}

/** @param {string} text @param {Quoted} quoted @returns {Span | null} */
function exactly(text, { quote, prefix, suffix }) {
  const places = occurrences(text, quote).map((start) => {
    const end = start + quote.length;
    return { start, end, context: sharedBefore(text, start, prefix) + sharedAfter(text, end, suffix) };
  });
  const [best] = places.sort((one, other) => other.context - one.context);
  if (!best) return null;
  const hasNoContext = prefix === "" && suffix === "";
  const isTelling = places.length === 1 || quote.length >= TELLING_LENGTH || best.context >= TELLING_CONTEXT;
  return isTelling || hasNoContext ? { start: best.start, end: best.end } : null;
}

/** Comparing a long quote whole would take seconds. @param {string} text @param {Quoted} quoted */
function byItsEnds(text, { quote, prefix, suffix }) {
  if (quote.length <= LONGEST_COMPARED) return null;
  const length = LONGEST_COMPARED / 3;
  const head = locate(text, { quote: quote.slice(0, length), prefix, suffix: "" });
  if (!head) return null;
  const rest = text.slice(head.end, head.start + 2 * quote.length);
  const tail = locate(rest, { quote: quote.slice(-length), prefix: "", suffix });
  return tail && { start: head.start, end: head.end + tail.end };
}

/** @param {string} text @param {string} quote @returns {Span | null} */
function roughly(text, quote) {
  if (quote.length < SHORTEST_INEXACT || quote.length > LONGEST_COMPARED) return null;
  const slack = Math.floor(quote.length * MOST_CHANGE);
  let best = null;
  for (const guess of likelyStarts(text, quote, slack)) {
    const from = Math.max(0, guess - 2 * slack);
    const match = closestPart(text.slice(from, guess + quote.length + 2 * slack), quote);
    if (match.edits <= slack && (!best || match.edits < best.edits)) {
      best = { edits: match.edits, start: from + match.start, end: from + match.end };
    }
  }
  return best && { start: best.start, end: best.end };
}

/** Where the most pieces of the quote agree that it starts.
 * @param {string} text @param {string} quote @param {number} slack */
function likelyStarts(text, quote, slack) {
  const size = Math.max(4, Math.floor(quote.length / SEEDS / 2));
  /** @type {Map<number, number>} */
  const votes = new Map();
  for (let offset = 0; offset + size <= quote.length; offset += size) {
    for (const found of occurrences(text, quote.slice(offset, offset + size))) {
      const start = Math.round((found - offset) / slack) * slack;
      votes.set(start, (votes.get(start) ?? 0) + 1);
    }
  }
  const ranked = [...votes].sort((one, other) => other[1] - one[1]);
  return ranked.slice(0, 8).map(([start]) => start);
}

/** The part of `text` that the fewest edits turn into `quote` (Sellers' algorithm).
 * @param {string} text @param {string} quote */
function closestPart(text, quote) {
  let column = Array.from({ length: quote.length + 1 }, (_, edits) => ({ edits, start: 0 }));
  let best = { edits: quote.length, start: 0, end: 0 };
  for (let end = 1; end <= text.length; end += 1) {
    const next = [{ edits: 0, start: end }];
    for (let row = 1; row <= quote.length; row += 1) {
      const diagonal = column[row - 1];
      const kept = { ...diagonal, edits: diagonal.edits + Number(quote[row - 1] !== text[end - 1]) };
      const skipped = next[row - 1].edits <= column[row].edits ? next[row - 1] : column[row];
      next.push(kept.edits <= skipped.edits + 1 ? kept : { ...skipped, edits: skipped.edits + 1 });
    }
    column = next;
    if (column[quote.length].edits < best.edits) best = { ...column[quote.length], end };
  }
  return best;
}

/** @param {string} text @param {string} part */
function occurrences(text, part) {
  const found = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}

/** @param {string} text @param {number} start @param {string} prefix */
function sharedBefore(text, start, prefix) {
  let length = 0;
  while (length < prefix.length && text[start - length - 1] === prefix.at(-length - 1)) length += 1;
  return length;
}

/** @param {string} text @param {number} end @param {string} suffix */
function sharedAfter(text, end, suffix) {
  let length = 0;
  while (length < suffix.length && text[end + length] === suffix[length]) length += 1;
  return length;
}
