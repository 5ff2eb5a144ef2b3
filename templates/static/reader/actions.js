// Read and star, for a row of a list and for an article's page alike.

import { element } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf } from "../state/store.js";

/** @typedef {import("../state/fold.js").Subject} Subject */

/** Articles changed on this page. A view keeps them, so that a slip of the thumb can be taken back. */
export const touched = new Set();

/**
 * @param {HTMLElement} holder a row or an `<article>`
 * @returns {Subject}
 */
export function subjectOf({ dataset }) {
  return {
    id: dataset.entry ?? dataset.article ?? "",
    arrivedRead: "arrivedRead" in dataset,
    applied: dataset.applied?.split(" "),
  };
}

/** @param {Subject} subject */
export function toggleRead(subject) {
  touched.add(subject.id);
  record(stateOf(subject).read ? "unread" : "read", { article: subject.id });
}

/** @param {Subject} subject */
export function toggleStar(subject) {
  touched.add(subject.id);
  record(stateOf(subject).starred ? "unstar" : "star", { article: subject.id });
}

/**
 * @param {string} action
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(action, icon, label, onclick) {
  const attributes = { type: "button", class: `icon icon-${icon}`, "data-action": action, title: label };
  return element("button", { ...attributes, onclick }, element("span", {}, label));
}

/**
 * @param {Subject} subject
 * @returns {{buttons: HTMLButtonElement[], show: () => import("../state/fold.js").ArticleState}}
 */
export function stateButtons(subject) {
  const read = iconButton("read", "check", t("Read"), () => toggleRead(subject));
  const star = iconButton("star", "star", t("Star"), () => toggleStar(subject));
  function show() {
    const state = stateOf(subject);
    read.setAttribute("aria-pressed", String(state.read));
    star.setAttribute("aria-pressed", String(state.starred));
    return state;
  }
  return { buttons: [read, star], show };
}
