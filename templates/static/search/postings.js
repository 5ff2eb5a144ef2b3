// Pagefind, as the index that tells where a token stands.

import { siteUrl } from "../dom.js";

/**
 * @typedef {object} Pagefind
 * @property {(path: string, options: object) => Promise<void>} mergeIndex
 * @property {(term: string) => Promise<void>} preload
 * @property {(term: string) => Promise<Answer>} search
 * @typedef {{results: {id: string, words: number[]}[], search_keywords?: string[]}} Answer
 */

// The folders are named after their content, so the entry files need no new `?ts=` on every visit.
const OPTIONS = { metaCacheTag: "1" };
const REMEMBERED_TOKENS = 64;

/** @type {unknown} */
let failure;
/** @type {Promise<Response> | undefined} */
let wasm;
const plainFetch = globalThis.fetch;

// Pagefind takes a chunk that failed to load for one without hits, so this worker's requests are watched.
globalThis.fetch = async (address, options) => {
  try {
    const isWasm = String(address).endsWith(".pagefind");
    wasm ??= isWasm ? plainFetch(address) : undefined;
    const response = isWasm && wasm ? (await wasm).clone() : await plainFetch(address, options);
    failure ??= response.ok ? undefined : new Error(`${address}: HTTP ${response.status}`);
    return response;
  } catch (error) {
    failure = error;
    throw error;
  }
};

export class Postings {
  /** @type {Map<string, number[]>} */
  #recent = new Map();

  /**
   * @param {Pagefind} stemmer has no shards, so that asking it loads nothing
   * @param {Pagefind} index
   * @param {import("./shards.js").Shards} shards
   */
  constructor(stemmer, index, shards) {
    this.stemmer = stemmer;
    this.index = index;
    this.shards = shards;
  }

  /**
   * @param {import("./shards.js").Manifest} manifest
   * @param {Promise<import("./shards.js").Shards>} shards
   */
  static async load(manifest, shards) {
    const { createInstance } = await import(siteUrl(`${manifest.runtime}pagefind.js`));
    /** @type {Pagefind} */
    const stemmer = createInstance(OPTIONS);
    // One after the other: both use the one WebAssembly instance that the first starts.
    await stemmer.search("start");
    /** @type {Pagefind} */
    const index = createInstance(OPTIONS);
    await index.search("");
    await Promise.all(manifest.shards.map(({ folder }) => index.mergeIndex(siteUrl(folder), OPTIONS)));
    return new Postings(stemmer, index, await shards);
  }

  /** @param {string} word */
  async stem(word) {
    if (!/^[a-z\d]+$/.test(word)) {
      return word;
    }
    return (await this.stemmer.search(word)).search_keywords?.[0] ?? word;
  }

  /**
   * @param {string} token a whole token, or the start of any number of them
   * @returns {Promise<number[]>}
   */
  async positions(token) {
    const positions = this.#recent.get(token) ?? (await this.#lookUp(token));
    this.#recent.delete(token);
    this.#recent.set(token, positions);
    if (this.#recent.size > REMEMBERED_TOKENS) {
      this.#recent.delete([...this.#recent.keys()][0]);
    }
    return positions;
  }

  /** @param {string} token */
  async #lookUp(token) {
    // Tokens with one start may fill several chunks, and Pagefind would load only the first.
    const further = this.shards.chunkStarts.filter((start) => start.startsWith(token));
    await this.index.preload([token, ...further].join(" "));
    const { results } = await this.index.search(token);
    if (failure) {
      throw failure;
    }
    return results.flatMap(({ id, words }) => {
      const start = this.shards.pageStarts.get(id);
      return start === undefined ? [] : words.map((word) => start + word);
    });
  }
}
