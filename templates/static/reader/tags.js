// Editing an article's tags on its page.

import { element, find, findAll } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf, subscribe } from "../state/store.js";

const SEPARATORS = /[,，、;；]/;
const LONGEST_INPUT = 200;

/**
 * @param {HTMLElement} article
 * @param {import("../state/fold.js").Subject} built
 */
export function setUpTags(article, built) {
  const holder = find("[data-tags]", article);
  if (!holder) {
    return;
  }
  // A new tag has no list to link to until the next build.
  const lists = new Map(
    findAll("a", holder).map((link) => [link.dataset.tag ?? "", link.getAttribute("href")]),
  );
  const subject = { ...built, tags: [...lists.keys()] };
  const label = t("Add a tag");
  const input = element("input", {
    name: "tag",
    placeholder: label,
    "aria-label": label,
    maxlength: LONGEST_INPUT,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "done",
  });

  /** @param {Event} event */
  const add = (event) => {
    event.preventDefault();
    for (const typed of input.value.split(SEPARATORS)) {
      const tag = typed
        .trim()
        .replace(/^#+\s*/, "")
        .replace(/\s+/g, " ");
      if (tag && !stateOf(subject).tags.includes(tag)) {
        record("tag", { article: subject.id, tag });
      }
    }
    input.value = "";
  };
  holder.after(element("form", { class: "tag-form", onsubmit: add }, input, element("button", {}, t("Add"))));

  /** @param {string} tag */
  const chip = (tag) => {
    const href = lists.get(tag);
    const onclick = () => record("untag", { article: subject.id, tag });
    return element(
      "span",
      { class: "chip", "data-tag": tag },
      element(href ? "a" : "span", { href }, `#${tag}`),
      element("button", { type: "button", "aria-label": t("Remove the tag {tag}", { tag }), onclick }, "×"),
    );
  };
  let shown = "";
  const paint = () => {
    const { tags } = stateOf(subject);
    if (JSON.stringify(tags) !== shown) {
      shown = JSON.stringify(tags);
      holder.replaceChildren(...tags.map(chip));
    }
  };
  paint();
  subscribe(paint);
}
