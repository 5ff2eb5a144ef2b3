// What the reader types to connect to GitHub, in any of the ways that people write it.

import { t } from "../i18n.js";

export const GITHUB_API = "https://api.github.com";

/** @param {HTMLFormElement} form @returns {import("./github.js").Connection} */
export function readConnection(form) {
  const typed = (/** @type {string} */ name) => String(new FormData(form).get(name)).normalize("NFKC").trim();
  return {
    repository: repositoryIn(typed("repository")),
    token: tokenIn(typed("token")),
    branch: typed("branch"),
    api: apiIn(typed("api") || GITHUB_API),
  };
}

/** The repository that a GitHub Pages address comes from, or "". @param {URL} site */
export function guessRepository(site) {
  const owner = site.hostname.match(/^([^.]+)\.github\.io$/)?.[1];
  return owner ? `${owner}/${site.pathname.split("/")[1] || site.hostname}` : "";
}

/** @param {string} typed `owner/name`, or the address of its page or of a clone */
function repositoryIn(typed) {
  const path = typed.replace(/^(https?:\/\/[^/]+\/|git@[^:]+:|(www\.)?github\.com\/)/i, "");
  const [, owner, name] = path.match(/^([\w-]+)\s*\/\s*([\w.-]+?)(\.git)?([/?#].*)?$/) ?? [];
  if (!owner || !name) throw new Error(t("Write the repository as owner/name."));
  return `${owner}/${name}`;
}

/** @param {string} typed */
function tokenIn(typed) {
  if (!/^[!-~]+$/.test(typed)) throw new Error(t("That is not a token. Copy it from GitHub again."));
  return typed;
}

/** @param {string} typed */
function apiIn(typed) {
  const address = typed.includes("://") ? typed : `https://${typed}`;
  const isSafe = /^(https:\/\/[\w.-]+|http:\/\/(127\.0\.0\.1|localhost))(:\d+)?(\/[\w./-]*)?$/i.test(address);
  if (!isSafe) throw new Error(t("The API address must start with https://, since the token is sent to it."));
  return address.replace(/\/+$/, "");
}
