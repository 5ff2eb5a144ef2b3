import { element, find, findAll, siteUrl } from "../dom.js";
import { t } from "../i18n.js";
import { subjectOf, toggleRead, toggleStar } from "./actions.js";
import { openNeighbour, openNextUnread } from "./article.js";

const article = find("[data-article]");

/** @type {Record<string, [description: string, act: () => unknown]>} */
const KEYS = {
  j: [t("Next article"), () => move(1)],
  k: [t("Previous article"), () => move(-1)],
  n: [t("Next unread"), () => openNextUnread(article?.dataset.article)],
  o: [t("Open the article"), () => withCurrent((holder) => find(".entry-title a", holder)?.click())],
  v: [t("Open the original"), () => withCurrent(openOriginal)],
  m: [t("Mark read or unread"), () => withCurrent((holder) => toggleRead(subjectOf(holder)))],
  s: [t("Star or unstar"), () => withCurrent((holder) => toggleStar(subjectOf(holder)))],
  t: [t("Add a tag"), () => find(".tag-form input")?.focus()],
  u: [t("Back to the list"), () => press("back")],
  A: [t("Mark all read"), () => press("read-all")],
  z: [t("Undo"), () => press("undo")],
  "/": [t("Search"), search],
  "?": [t("Keyboard shortcuts"), showKeys],
};

export function setUpKeys() {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
    if (!isTyping && !isTaken && !find("dialog[open]") && Object.hasOwn(KEYS, event.key)) {
      event.preventDefault();
      KEYS[event.key][1]();
    }
  });
}

export function showKeys() {
  const lines = Object.entries(KEYS).flatMap(([key, [description]]) => [
    element("dt", {}, element("kbd", {}, key)),
    element("dd", {}, description),
  ]);
  const dialog = element(
    "dialog",
    { class: "keys", "aria-label": t("Keyboard shortcuts") },
    element("h2", {}, t("Keyboard shortcuts")),
    element("dl", {}, lines),
    element("form", { method: "dialog" }, element("button", {}, t("Close"))),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @returns {HTMLElement | null} */
function selectedRow() {
  return document.activeElement?.closest("[data-entry]") ?? null;
}

/** @param {(holder: HTMLElement) => unknown} act */
function withCurrent(act) {
  const holder = selectedRow() ?? article;
  if (holder) {
    act(holder);
  }
}

/** @param {number} step */
function move(step) {
  if (article) {
    openNeighbour(subjectOf(article).id, step);
    return;
  }
  const rows = findAll("[data-entry]").filter((row) => !row.closest("details:not([open])"));
  const selected = selectedRow();
  const firstInView = rows.find((row) => row.getBoundingClientRect().top >= 0);
  const next = selected ? rows[rows.indexOf(selected) + step] : firstInView;
  if (next) {
    find(".entry-title a", next)?.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  } else {
    find(step > 0 ? "a[rel=next], [data-action=more]" : "a[rel=prev]")?.click();
  }
}

/** @param {HTMLElement} holder */
function openOriginal(holder) {
  const address = find("[data-original]", holder)?.getAttribute("href");
  if (address) {
    window.open(address, "_blank", "noopener,noreferrer");
  }
}

/** @param {string} action */
function press(action) {
  find(`[data-action="${action}"]:not([hidden])`)?.click();
}

function search() {
  const box = find("input[type=search]");
  if (box) {
    box.focus();
  } else {
    location.assign(siteUrl("search/"));
  }
}
