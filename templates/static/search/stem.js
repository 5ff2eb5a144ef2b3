// The Snowball English stemmer, which must give what the Python one gave when the index was built.
// While a word is worked on, `Y` stands for a `y` that is a consonant.

/** @param {string} pairs each as `written:shortened`, and a longer ending before a shorter */
function table(pairs) {
  return pairs.split(/\s+/).map((pair) => /** @type {[string, string]} */ (pair.split(":")));
}

const IRREGULAR = new Map(
  table(`skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl
    sky:sky news:news howe:howe atlas:atlas cosmos:cosmos bias:bias andes:andes`),
);
const COMPOUND_ENDINGS = table(`ization:ize ational:ate fulness:ful ousness:ous iveness:ive tional:tion
  biliti:ble lessli:less entli:ent ation:ate alism:al aliti:al ousli:ous iviti:ive fulli:ful ogist:og
  enci:ence anci:ance abli:able izer:ize ator:ate alli:al logi:log bli:ble li:`);
const SIMPLE_ENDINGS = table("ational:ate tional:tion alize:al icate:ic iciti:ic ative: ical:ic ness: ful:");
const LAST_ENDING = /(?:ement|ance|ence|able|ible|ment|ant|ent|ism|ate|iti|ous|ive|ize|ion|al|er|ic)$/;

const VOWEL = /[aeiouy]/;
const SYLLABLE = /[aeiouy][^aeiouy]/;
const ROOT_THAT_STAYS = /^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers)/;
const ENDS_SHORT = /(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;

/** @param {string} folded one word */
export function stem(folded) {
  if (folded.length < 3 || !/^[a-z\d]+$/.test(folded) || IRREGULAR.has(folded)) {
    return IRREGULAR.get(folded) ?? folded;
  }
  let word = folded.replace(/(^|[aeiouy])y/g, "$1Y");
  // An ending goes only if it starts after the first syllable, and some only after the second.
  const first = ROOT_THAT_STAYS.exec(word)?.[0].length ?? afterSyllable(word, 0);
  const second = afterSyllable(word, first);

  word = withoutTense(withoutPlural(word), first).replace(/(.[^aeiouy])[yY]$/, "$1i");
  word = shortenEnding(word, COMPOUND_ENDINGS, first, second);
  word = shortenEnding(word, SIMPLE_ENDINGS, first, second);
  return withoutLastLetter(withoutLastEnding(word, second), first, second).replaceAll("Y", "y");
}

/**
 * @param {string} word
 * @param {number} from
 */
function afterSyllable(word, from) {
  const found = word.slice(from).search(SYLLABLE);
  return found < 0 ? word.length : from + found + 2;
}

/** @param {string} word */
function withoutPlural(word) {
  if (word.endsWith("sses")) {
    return word.slice(0, -2);
  }
  if (/ie[ds]$/.test(word)) {
    return word.slice(0, word.length > 4 ? -2 : -1);
  }
  return /[aeiouy].*[^us]s$/.test(word) ? word.slice(0, -1) : word;
}

/**
 * @param {string} word
 * @param {number} first
 */
function withoutTense(word, first) {
  const { 1: root, 2: ending } = /^(.*?)(eedly|ingly|edly|eed|ing|ed)$/.exec(word) ?? ["", "", ""];
  if (ending.startsWith("eed")) {
    return root.length >= first && !/^(?:proc|exc|succ)$/.test(root) ? `${root}ee` : word;
  }
  if (/^[^aeiouy]ying$/.test(word)) {
    return `${word[0]}ie`;
  }
  if (!VOWEL.test(root) || /^(?:inn|out|cann|herr|earr|even)ing$/.test(word)) {
    return word;
  }
  if (/([bdfgmnprt])\1$/.test(root)) {
    return /^[aeo]..$/.test(root) ? root : root.slice(0, -1);
  }
  const isShort = root.length === first && ENDS_SHORT.test(root);
  return isShort || /(?:at|bl|iz)$/.test(root) ? `${root}e` : root;
}

/**
 * @param {string} word
 * @param {string[][]} endings
 * @param {number} first
 * @param {number} second
 */
function shortenEnding(word, endings, first, second) {
  const [ending, replacement] = endings.find(([ending]) => word.endsWith(ending)) ?? ["", ""];
  const root = word.slice(0, word.length - ending.length);
  const earliest = { ative: second, logi: first - 1 }[ending] ?? first;
  const stays = root.length < earliest || (ending === "li" && !/[cdeghkmnrt]$/.test(root));
  return stays ? word : root + replacement;
}

/**
 * @param {string} word
 * @param {number} second
 */
function withoutLastEnding(word, second) {
  const root = word.replace(LAST_ENDING, "");
  const stays = root.length < second || (word.endsWith("ion") && !/[st]$/.test(root));
  return stays ? word : root;
}

/**
 * @param {string} word
 * @param {number} first
 * @param {number} second
 */
function withoutLastLetter(word, first, second) {
  const root = word.slice(0, -1);
  const isSilent = root.length >= second || (root.length >= first && !ENDS_SHORT.test(root));
  return (word.endsWith("e") && isSilent) || (word.endsWith("ll") && root.length >= second) ? root : word;
}
