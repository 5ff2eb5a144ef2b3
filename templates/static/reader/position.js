// Where the reader stopped, as a share of the text. Unlike a share of the page's height, that holds on a
// screen of another size, and before the images have loaded.

import { find } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf } from "../state/store.js";
import { toast } from "./toast.js";

// Each position is an event that is kept for good, so few are recorded.
const STEP_ON_LEAVING = 0.02;
const STEP_ON_PAUSING = 0.25;
const PAUSE_MS = 1500;
const CHARACTERS_AN_IMAGE = 200;

/** @typedef {{block: Element, start: number, share: number}} Stretch */

/**
 * @param {HTMLElement} article
 * @param {import("../state/fold.js").Subject} subject
 */
export function keepPosition(article, subject) {
  const body = find("[data-article-body]", article);
  if (!body) {
    return;
  }
  const stretches = stretchesOf(body);
  resume(stretches, stateOf(subject).position);
  // Compared with this page's own last position: an idle tab must not undo another device's progress.
  let last = positionIn(body, stretches);
  let timer = 0;
  const save = (/** @type {number} */ step) => {
    const position = positionIn(body, stretches);
    if (Math.abs(position - last) >= step) {
      last = position;
      record("position", { article: subject.id, position });
    }
  };
  const saveAfterPause = () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS, STEP_ON_PAUSING);
  };
  addEventListener("scroll", saveAfterPause, { passive: true });
  addEventListener("pagehide", () => save(STEP_ON_LEAVING));
  document.addEventListener("visibilitychange", () => save(STEP_ON_LEAVING));
}

/**
 * @param {HTMLElement} body
 * @returns {Stretch[]}
 */
function stretchesOf(body) {
  const blocks = [...body.children];
  const lengths = blocks.map(
    (block) => 1 + block.textContent.length + CHARACTERS_AN_IMAGE * block.querySelectorAll("img").length,
  );
  const total = lengths.reduce((sum, length) => sum + length, 0);
  let end = 0;
  return blocks.map((block, number) => {
    const start = end;
    end += lengths[number] / total;
    return { block, start, share: end - start };
  });
}

/**
 * That of the screen's first line, or 1 once the reader has scrolled to the last.
 * @param {HTMLElement} body
 * @param {Stretch[]} stretches
 */
function positionIn(body, stretches) {
  if (scrollY > 0 && body.getBoundingClientRect().bottom <= innerHeight) {
    return 1;
  }
  const first = stretches.find(({ block }) => block.getBoundingClientRect().bottom > 0);
  if (!first) {
    return 0;
  }
  const { top, height } = first.block.getBoundingClientRect();
  const passed = top < 0 ? -top / height : 0;
  return Number((first.start + passed * first.share).toFixed(4));
}

/**
 * @param {Stretch[]} stretches
 * @param {number} position
 */
function resume(stretches, position) {
  const stretch = stretches.findLast(({ start }) => start <= position);
  if (!stretch || location.hash || scrollY > 0 || position < STEP_ON_LEAVING || position >= 1) {
    return;
  }
  const { top, height } = stretch.block.getBoundingClientRect();
  scrollTo(0, top + (height * (position - stretch.start)) / stretch.share);
  toast(t("Back where you stopped"), { name: "top", label: t("To the top"), act: () => scrollTo(0, 0) });
}
