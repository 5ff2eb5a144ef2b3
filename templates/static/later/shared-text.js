// What was typed, pasted or shared: links, or a text to keep. It follows `urls_in` in feedkeep/urls.py.

const TYPED = '[^\\s<>"，。；！？、【】《》「」“”（）]';
const LINK = new RegExp(`https?://${TYPED}+`, "gi");
const HOST = "(?:[a-z\\d][a-z\\d-]*\\.)+[a-z]{2,24}";
const BARE_LINK = new RegExp(`^${HOST}(?::\\d+)?(?:[/?#]${TYPED}*)?$`, "i");
// An app shares a link with a title or a line of comment. More words than that are a text of their own.
const WORDS_AROUND_A_LINK = 200;

/** @param {string} text @param {string} mark */
function count(text, mark) {
  return text.split(mark).length - 1;
}

/** @param {string} link @returns {string} */
function withoutClosingPunctuation(link) {
  const isUnpaired = ["()", "[]"].some(
    ([opening, closing]) => link.endsWith(closing) && count(link, closing) > count(link, opening),
  );
  return isUnpaired || /[.,;:!?'…]$/.test(link) ? withoutClosingPunctuation(link.slice(0, -1)) : link;
}

/** @param {string} text @returns {{links: string[], isText: boolean}} */
export function readShared(text) {
  const words = text.trim().split(/\s+/);
  /** @type {string[]} */
  const found = text.match(LINK) ?? [];
  const isWhole = (/** @type {string} */ word) => found.includes(word) || BARE_LINK.test(word);
  if (words.every(isWhole)) {
    const links = words.map((word) => (found.includes(word) ? word : `https://${word}`));
    return { links: [...new Set(links)], isText: false };
  }
  const links = [...new Set(found.map(withoutClosingPunctuation))];
  const around = text.replace(LINK, "").length;
  return { links, isText: links.length === 0 || around > WORDS_AROUND_A_LINK };
}
