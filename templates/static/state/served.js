// The archive's logs through `feedkeep serve`.

import { siteUrl } from "../dom.js";
import { decodeLog, toLines } from "./events.js";
import { request, SyncError } from "./remote.js";

/** @param {string} workspace @returns {import("./remote.js").Remote} */
export function servedRemote(workspace) {
  /** @param {string} path @param {RequestInit} [options] */
  async function call(path, options) {
    const headers = { "X-Feedkeep-Workspace": workspace };
    const reply = await request(siteUrl(`.feedkeep/${path}`), { ...options, headers });
    if (!reply.ok) throw new SyncError("failed", reply.text().slice(0, 200));
    return reply;
  }

  return {
    list: async () => JSON.parse((await call("logs")).text()),
    async read(listed) {
      const reply = await call(`logs/${encodeURIComponent(listed.name)}`);
      return { ...listed, text: decodeLog(reply.bytes) };
    },
    async write(events) {
      // Under the site's `no-referrer` policy, some browsers would send `Origin: null`.
      await call("events", { method: "POST", body: toLines(events), referrerPolicy: "same-origin" });
      return null;
    },
    gapBefore: () => 0,
  };
}
