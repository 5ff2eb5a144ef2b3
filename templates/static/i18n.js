import { strings } from "./strings.js";

/**
 * Translate English text, and fill in each `{name}`.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(text, values = {}) {
  const translated = Object.hasOwn(strings, text) ? strings[text] : text;
  return translated.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}
