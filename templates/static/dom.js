/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * Build an element. Strings become text, never markup. `onclick: listener` adds a listener,
 * `true` sets an empty attribute, and `false`, `null` and `undefined` set none.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name.replace(/^on/, "").toLowerCase(), value);
    } else if (isPresent(value)) {
      node.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children.flat().filter(isPresent)) {
    node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/** @param {unknown} value */
function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

/**
 * The absolute address of a path within the site, wherever the site is hosted.
 * @param {string} [path]
 * @returns {string}
 */
export function siteUrl(path = "") {
  return new URL(`../${path}`, import.meta.url).href;
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {HTMLElement | null}
 */
export function find(selector, parent = document) {
  return parent.querySelector(selector);
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {HTMLElement[]}
 */
export function findAll(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}
