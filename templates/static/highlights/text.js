// Between an article's elements and its bare text, in which quotes are looked for.
// White space is left out of that text, so that another way of breaking lines moves no highlight.

import { element, findAll } from "../dom.js";

/** @typedef {import("./anchor.js").Span} Span */

const NOT_TEXT = "button, annotation, [aria-hidden='true'], [data-not-text]";
const CONTEXT_LENGTH = 32;

/** @param {string} text */
export function squeeze(text) {
  return text.replace(/\s+/g, "");
}

/** @param {HTMLElement} body */
export function bareText(body) {
  return squeeze(textNodes(body).reduce((text, node) => text + node.data, ""));
}

/** @param {HTMLElement} body @param {Range} range @returns {import("./anchor.js").Quoted | null} */
export function quoteOf(body, range) {
  let [before, inside, after] = ["", "", ""];
  for (const node of textNodes(body)) {
    if (range.intersectsNode(node)) {
      const start = node === range.startContainer ? range.startOffset : 0;
      const end = node === range.endContainer ? range.endOffset : node.length;
      before += node.data.slice(0, start);
      inside += node.data.slice(start, end);
      after += node.data.slice(end);
    } else if (range.comparePoint(node, 0) < 0) {
      before += node.data;
    } else {
      after += node.data;
    }
  }
  if (inside.trim() === "") return null;
  // By code point, so that no emoji is cut in half.
  const prefix = [...before.slice(-2 * CONTEXT_LENGTH)].slice(-CONTEXT_LENGTH).join("");
  const suffix = [...after.slice(0, 2 * CONTEXT_LENGTH + 2)].slice(0, CONTEXT_LENGTH).join("");
  return { quote: inside.trim(), prefix, suffix };
}

/** @param {HTMLElement} body @param {Span} span @param {Record<string, string | boolean>} attributes */
export function paint(body, { start, end }, attributes) {
  let passed = 0;
  for (const node of textNodes(body)) {
    const length = squeeze(node.data).length;
    const [from, to] = [start - passed, end - passed];
    passed += length;
    if (to <= 0) break;
    if (from >= length || !canHoldMark(node)) continue;
    if (to <= length) node.splitText(offsetOf(node.data, to - 1) + 1);
    const part = from >= 0 ? node.splitText(offsetOf(node.data, from)) : node;
    const mark = element("mark", attributes);
    part.replaceWith(mark);
    mark.append(part);
  }
}

/** @param {HTMLElement} body */
export function unpaint(body) {
  for (const mark of findAll("mark[data-highlight]", body)) mark.replaceWith(...mark.childNodes);
  body.normalize();
}

/** @param {HTMLElement} body */
function textNodes(body) {
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes.filter((node) => !node.parentElement?.closest(NOT_TEXT));
}

/** A mark would break a formula, and between blocks or table rows it would add an empty one.
 * @param {Text} node */
function canHoldMark(node) {
  if (!(node.parentElement instanceof HTMLElement)) return false;
  const isBetweenBlocks = node.data.trim() === "" && node.data.includes("\n");
  return !isBetweenBlocks || node.parentElement.closest("pre") !== null;
}

/** Where in `text` the character is that has this index once white space is left out.
 * @param {string} text @param {number} index */
function offsetOf(text, index) {
  return [...text.matchAll(/\S/g)][index].index;
}
