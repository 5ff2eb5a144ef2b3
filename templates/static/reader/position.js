// Where the reader stopped, as a share of the text, so that it holds on a screen of another size.

import { find } from "../dom.js";
import { t } from "../i18n.js";
import { record, stateOf } from "../state/store.js";
import { toast } from "./toast.js";

// Each position is an event that is kept for good, so few are recorded.
const STEP_ON_LEAVING = 0.02;
const STEP_ON_PAUSING = 0.25;
const PAUSE_MS = 1500;
const FINISHED = 0.97;

/**
 * @param {HTMLElement} article
 * @param {import("../state/fold.js").Subject} subject
 */
export function keepPosition(article, subject) {
  const body = find("[data-article-body]", article);
  if (!body) {
    return;
  }
  resume(body, stateOf(subject).position);
  // Compared with this page's own last position: an idle tab must not undo another device's progress.
  let last = positionIn(body);
  let timer = 0;
  const save = (/** @type {number} */ step) => {
    const position = positionIn(body);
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

/** @param {HTMLElement} body */
function positionIn(body) {
  const { top, height } = body.getBoundingClientRect();
  const way = height - innerHeight;
  return way < innerHeight / 2 ? 0 : Number(Math.min(Math.max(-top / way, 0), 1).toFixed(3));
}

/**
 * @param {HTMLElement} body
 * @param {number} position
 */
function resume(body, position) {
  if (location.hash || scrollY > 0 || position < STEP_ON_LEAVING || position > FINISHED) {
    return;
  }
  const { top, height } = body.getBoundingClientRect();
  scrollTo(0, top + position * (height - innerHeight));
  toast(t("Back where you stopped"), { name: "top", label: t("To the top"), act: () => scrollTo(0, 0) });
}
